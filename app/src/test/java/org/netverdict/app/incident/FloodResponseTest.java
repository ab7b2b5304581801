package org.netverdict.app.incident;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.netverdict.app.incident.TestSite.id;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.service.Await;
import org.netverdict.app.service.Programs;
import org.netverdict.app.service.Running;

/** Real packets, softflowd, nftables and two GoBGP peers, in two namespaces with no route out. */
class FloodResponseTest {
  private static final String BGP =
      """
      [global.config]
      as = %d
      router-id = "%s"
      [[neighbors]]
      [neighbors.config]
      neighbor-address = "%s"
      peer-as = %d
      [neighbors.timers.config]
      connect-retry = 1
      [[neighbors.afi-safis]]
      [neighbors.afi-safis.config]
      afi-safi-name = "ipv4-flowspec"
      [[neighbors.afi-safis]]
      [neighbors.afi-safis.config]
      afi-safi-name = "ipv4-unicast"
      """;

  /** At most 10,000 packets a second, for three minutes. */
  private static final String FLOOD =
      """
      import socket, time
      s = socket.socket(type=socket.SOCK_DGRAM); s.bind(("198.51.100.66", 123))
      end = time.time() + 180
      while time.time() < end:
          for _ in range(200): s.sendto(bytes(440), ("10.0.0.5", 9999))
          time.sleep(0.02)
      """;

  private static final String ECHO =
      """
      import socket
      s = socket.socket(type=socket.SOCK_DGRAM); s.bind(("10.0.0.5", 5353)); s.settimeout(400)
      while True: s.sendto(*s.recvfrom(99))
      """;

  private static final String CLIENT =
      """
      import socket, sys
      s = socket.socket(type=socket.SOCK_DGRAM); s.bind((sys.argv[1], 0)); s.settimeout(2)
      s.sendto(b"hello", ("10.0.0.5", 5353)); print(s.recv(99).decode())
      """;

  private static final String SOFTFLOWD =
      "softflowd -d -i wan -n 127.0.0.1:2055 -v 9 -t maxlife=1 -t expint=1 -p flows.pid -c"
          + " flows.ctl";

  @TempDir Path folder;

  private final List<Process> started = new ArrayList<>();
  private String edge;
  private String outside;

  @BeforeEach
  void makeTheNetwork() throws Exception {
    Stream.of("nft", "gobgpd", "gobgp", "softflowd", "ip", "nsenter", "python3")
        .forEach(Programs::find);
    assumeTrue(
        new ProcessBuilder(Programs.find("unshare"), "-n", "true").start().waitFor() == 0
            || System.getenv("CI") != null,
        "needs network namespaces");
    edge = namespace();
    outside = namespace();
    sh(
        edge,
        "ip link add wan type veth peer name lan netns "
            + outside
            + "; ip addr add 10.0.0.5/24 dev wan; ip link set wan up; ip link set lo up; ip route"
            + " add 198.51.100.0/24 dev wan");
    sh(
        outside,
        "for a in 10.0.0.1/24 198.51.100.66/32 198.51.100.7/32; do ip addr add $a dev lan; done; ip"
            + " link set lan up; ip link set lo up");
    Files.writeString(
        folder.resolve("edge.toml"), BGP.formatted(65001, "10.0.0.5", "10.0.0.1", 65002));
    Files.writeString(
        folder.resolve("outside.toml"), BGP.formatted(65002, "10.0.0.1", "10.0.0.5", 65001));
    spawn(edge, "gobgpd", "-f", "edge.toml", "--api-hosts", "127.0.0.1:50051", "--pprof-disable");
    spawn(
        outside,
        "gobgpd",
        "-f",
        "outside.toml",
        "--api-hosts",
        "127.0.0.1:50051",
        "--pprof-disable");
    spawn(edge, "python3", "-c", ECHO);
    Files.writeString(folder.resolve("client.py"), CLIENT);
  }

  @AfterEach
  void removeTheNetwork() {
    started.reversed().forEach(process -> process.destroyForcibly().onExit().join());
  }

  @Test
  void aFloodIsFilteredAndAnnouncedThenWithdrawnWithAKillInBetween() throws Exception {
    TestSite site = configure();
    Process flood;
    try (Running _ = site.start("nsenter", "-n", "-t", edge)) {
      spawn(edge, SOFTFLOWD.split(" ", -1));
      flood = spawn(outside, "python3", "-c", FLOOD);
      String local = id(site.action("firewall", "filter", "proposed"));
      assertThat(site.action("198.51.100.66", "refused").get("reason").asString())
          .contains("forged");
      assertThat(floodPacketsInASecond()).isPositive();
      site.run("actions", "approve", local);
      site.run("actions", "approve", id(site.action("upstream", "filter", "proposed")));
      site.action(local, "active", "false");
      Await.until(
          "the peer has the filter",
          () -> announced("ipv4-flowspec").contains("[destination: 10.0.0.5/32]"));
      assertThat(floodPacketsInASecond()).isZero();
      assertThat(sh(outside, "python3 client.py 198.51.100.7")).contains("hello");
    }
    sh(
        edge,
        "nft delete table inet netverdict; gobgp global rib -a ipv4-flowspec add match source"
            + " 192.0.2.9/32 then discard large-community 4230000000:1:7; gobgp global rib -a"
            + " ipv4-flowspec add match source 192.0.2.10/32 then discard");
    try (Running _ = site.start("nsenter", "-n", "-t", edge)) {
      Await.until("the filter is back", () -> floodPacketsInASecond() == 0);
      Await.until(
          "the stray rule is gone",
          () ->
              announced("ipv4-flowspec").contains("192.0.2.10")
                  && !announced("ipv4-flowspec").contains("192.0.2.9/"));
      assertThat(announced("ipv4-flowspec")).containsOnlyOnce("10.0.0.5/32");
      flood.destroyForcibly();

      site.compromise(Instant.now(), "198.51.100.7", "10.0.0.9");
      site.action("198.51.100.7", "firewall", "active", "false");
      assertThat(sh(outside, "python3 client.py 198.51.100.7 || true")).contains("timed out");
      Await.until(
          "the peer has the block",
          () ->
              announced("ipv4").contains("198.51.100.7/32")
                  && announced("ipv4-flowspec").contains("[source: 198.51.100.7/32]"));
      site.run(
          "incidents",
          "close",
          id(site.incident("compromised")),
          "--as",
          "resolved",
          "--reason",
          "reinstalled");

      site.action("firewall", "filter", "undone", "false");
      Await.until(
          "all is withdrawn",
          () ->
              !(announced("ipv4")
                      + announced("ipv4-flowspec")
                      + sh(edge, "nft list table inet netverdict"))
                  .matches("(?s).*(10.0.0.5|198.51.100.7).*"));
      assertThat(announced("ipv4-flowspec")).contains("192.0.2.10");
      assertThat(sh(outside, "python3 client.py 198.51.100.7")).contains("hello");
    }
  }

  /**
   * Nothing listens on the flood's port, so the kernel counts each packet that gets past the
   * firewall.
   */
  private long floodPacketsInASecond() throws Exception {
    List<Long> counts =
        sh(
                edge,
                "for wait in 1 0; do awk '/^Udp: [0-9]/ {print $3}' /proc/net/snmp; sleep $wait;"
                    + " done")
            .lines()
            .map(Long::valueOf)
            .toList();
    return counts.getLast() - counts.getFirst();
  }

  private TestSite configure() throws IOException {
    TestSite site =
        TestSite.of(
            folder,
            """
            inputs: {flows: {udp: 2055}, ids: {file: alerts.log, timezone: UTC}}
            responders:
              firewall: {nftables: netverdict}
              upstream: {flowspec: 127.0.0.1}
              routers: {blackhole: 127.0.0.1, communities: [65535:666]}
            """,
            """
            - name: Filter
              when: {analysis: ddos, outcome: attack}
              steps: [{filter: flood, with: firewall}, {filter: flood, with: upstream}, {block: attackers, with: firewall, automatic: true}]
            - name: Block
              when: {outcome: compromised}
              steps:
                - {block: attackers, with: firewall, automatic: true, for: 30d}
                - {block: attackers, with: upstream, automatic: true}
                - {block: attackers, with: routers, automatic: true}
            """);
    Files.writeString(folder.resolve("rules/thresholds.yaml"), "ddos: {end_after_s: 10}");
    return site;
  }

  private String announced(String family) throws Exception {
    return sh(outside, "gobgp global rib -a " + family);
  }

  /** Returns the id of a process that holds a new namespace. Nothing enters before that is so. */
  private String namespace() throws Exception {
    Process holder =
        new ProcessBuilder("unshare", "-n", "sh", "-c", "echo; exec sleep 600").start();
    started.add(holder);
    assertThat(holder.getInputStream().read()).isEqualTo('\n');
    return Long.toString(holder.pid());
  }

  private ProcessBuilder inside(String namespace, String... command) {
    return new ProcessBuilder(
            Stream.concat(Stream.of("nsenter", "-n", "-t", namespace), Stream.of(command)).toList())
        .directory(folder.toFile())
        .redirectErrorStream(true);
  }

  private Process spawn(String namespace, String... command) throws IOException {
    started.add(inside(namespace, command).redirectOutput(ProcessBuilder.Redirect.DISCARD).start());
    return started.getLast();
  }

  private String sh(String namespace, String script) throws Exception {
    Process process = inside(namespace, "sh", "-ec", script).start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(said).isZero();
    return said;
  }
}
