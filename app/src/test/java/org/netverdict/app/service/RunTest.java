package org.netverdict.app.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.app.service.Alerts.append;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.Cli;
import org.netverdict.app.LocalServer;
import tools.jackson.databind.JsonNode;

/** The real service, fed by real programs, and the commands that look at it. */
class RunTest {
  @TempDir Path folder;

  private Cli command(Object... words) {
    List<Object> all = new ArrayList<>(List.of(words));
    all.addAll(List.of("--config", folder.resolve("netverdict.yaml")));
    return Cli.run(all.toArray());
  }

  private String verdicts() throws IOException {
    Path file = folder.resolve("verdicts.ndjson");
    return Files.exists(file) ? Files.readString(file) : "";
  }

  @Test
  void rsyslogSoftflowdAndAnIndexFeedIt() throws Exception {
    int syslog = LocalServer.freePort();
    int flows = LocalServer.freePort();
    LocalServer elasticsearch = LocalServer.elasticsearch();
    elasticsearch.call(
        "POST",
        "/shipped/_doc?refresh",
        "{\"event\":{\"ingested\":\"2025-03-01T10:00:00Z\"},\"message\":\"%s\"}"
            .formatted(Alerts.line(Alerts.LONG_AGO, 1, "10.0.0.2").strip()));
    append(folder.resolve("snort.log"), Alerts.line(Alerts.LONG_AGO, 1, "10.0.0.1"));
    Files.writeString(
        folder.resolve("rsyslog.conf"),
        """
        global(workDirectory="%s")
        module(load="imfile")
        input(type="imfile" file="%<s/snort.log" tag="snort:")
        action(type="omfwd" target="127.0.0.1" port="%d" protocol="tcp" tcp_framing="octet-counted")
        """
            .formatted(folder, syslog));
    Files.write(folder.resolve("packets.pcap"), capture(25));
    int port =
        Running.configure(
            folder,
            """
            inputs:
              syslog: {tcp: %d}
              flows: {udp: %d}
              index: {elasticsearch: "%s", index: shipped}
            outputs: {local: {file: verdicts.ndjson}}
            """
                .formatted(syslog, flows, elasticsearch.url()));
    String rsyslogd = Programs.find("rsyslogd");
    try (Running service = new Running(folder, port).ready()) {
      Programs.run(
          folder,
          Programs.find("softflowd") + " -d -a -r packets.pcap -v 9 -c none -n 127.0.0.1:" + flows);
      Process rsyslog =
          new ProcessBuilder(rsyslogd, "-n", "-iNONE", "-f", folder + "/rsyslog.conf").start();
      try {
        Await.until("both hosts are judged", () -> verdicts().contains("\"10.0.0.1\""));
        Await.until("both hosts are judged", () -> verdicts().contains("\"10.0.0.2\""));
      } finally {
        rsyslog.destroyForcibly().waitFor();
      }
      Await.until("all flows are in", () -> service.metric("events_total{input=\"flows\"}") == 25);
      assertThat(service.metric("rejected_total")).isZero();
    }
    try (Running again = new Running(folder, port).ready()) {
      elasticsearch.call(
          "POST",
          "/shipped/_doc?refresh",
          "{\"event\":{\"ingested\":\"2025-03-01T10:00:01Z\"},\"message\":\"%s\"}"
              .formatted(Alerts.line(Alerts.LONG_AGO.plusSeconds(5), 1, "10.0.0.3").strip()));
      Await.until("the new document is judged", () -> verdicts().contains("\"10.0.0.3\""));
      assertThat(again.metric("events_total{input=\"index\"}")).isOne();
    }
  }

  @Test
  void itReportsOnItselfAndStopsCleanly() throws Exception {
    Files.writeString(
        folder.resolve("routes.yaml"),
        """
        - from:
            uri: direct:verdicts
            steps:
              - to: "file:routed?fileName=${header.outcome}.json"
        """);
    int port =
        Running.configure(
            folder,
            """
            rules: rules
            inputs:
              ids: {file: alert.log, silent_after: 1s}
              paris: {file: paris.log}
            outputs:
              local: {file: verdicts.ndjson}
              own: {routes: routes.yaml, analyses: [health]}
            """);
    Path rule = Files.createDirectory(folder.resolve("rules")).resolve("own.drl");
    Files.writeString(
        rule,
        """
        rule "Divides by zero"
        when $alerts : AlertGroup(destination within "10.0.0.5/32")
        then verdicts.raise("never", $alerts).evidence("n", 1 / ($alerts.destinationPort() - 80));
        end
        """);
    assertThat(command("status").err()).contains("no service is running");
    append(folder.resolve("alert.log"), Alerts.line(Instant.now(), 1));
    append(folder.resolve("alert.log"), Alerts.line(Instant.now(), 2, "10.0.0.555").repeat(10));
    append(
        folder.resolve("paris.log"), Alerts.line(Instant.now().plusSeconds(3600), 3, "10.0.0.6"));
    try (Running service = new Running(folder, port).ready()) {
      for (String outcome : List.of("silent", "clock_ahead", "rejects", "rule_fault")) {
        Await.until(outcome, () -> Files.exists(folder.resolve("routed/" + outcome + ".json")));
      }
      Await.until("it shows", () -> command("status").out().matches("(?s).*\nids +1 .* 10 .*"));
      assertThat(service.get("/health").body()).contains("\"ok\"");
      assertThat(command("run").err()).contains("is in use by another netverdict process");
      assertThat(command("dead-letters", "list").out().lines())
          .hasSize(10)
          .allMatch(line -> line.contains("input ids") && line.contains("10.0.0.555"));
      Await.until("both are judged", () -> verdicts().contains("\"10.0.0.6\""));
      assertThat(verdicts()).contains("10.0.0.5 is under attack");
      append(rule, "rule");
      Await.until("it is refused", () -> verdicts().contains("reload_failed"));
      Files.delete(rule);
      Await.until("it is mended", () -> verdicts().contains("reload trouble with rules is over"));
      assertThat(service.stop()).isZero();
    }
    assertThat(Running.verdicts(folder.resolve("verdicts.ndjson")))
        .allMatch(one -> Instant.parse(one.get("@timestamp").asString()).isBefore(Instant.now()));
    assertThat(command("dead-letters", "replay"))
        .satisfies(replay -> assertThat(replay.out()).contains("10 failed again"))
        .extracting(Cli::status)
        .isEqualTo(1);
  }

  @Test
  void theSampleIncidentInADropFolderGivesTheVerdictsOfAnalyzeThroughAKill() throws Exception {
    Path samples = Cli.ROOT.resolve("sample-events");
    Path file = folder.resolve("verdicts.ndjson");
    int port =
        Running.configure(
            folder,
            "inputs: {all: {directory: '%s'}}\noutputs: {local: {file: verdicts.ndjson}}"
                .formatted(samples));
    try (Running service = new Running(folder, port).ready()) {
      Await.until("it has saved some work", () -> service.metric("checkpoints_total") > 1);
    }
    List<JsonNode> expected = Cli.run("analyze", samples, "--out", "-").documents();
    try (Running service = new Running(folder, port).ready()) {
      Await.until("all are there", () -> Running.verdicts(file).size() >= expected.size());
      assertThat(service.stop()).isZero();
    }
    assertThat(Running.verdicts(file)).hasSizeGreaterThan(5).isEqualTo(expected);
  }

  /** Returns a capture of UDP packets from as many ports. */
  private static byte[] capture(int packets) {
    ByteBuffer out = ByteBuffer.allocate(24 + 58 * packets);
    out.putInt(0xa1b2c3d4).putInt(0x00020004).putLong(0).putInt(65535).putInt(1);
    for (int packet = 0; packet < packets; packet++) {
      out.putInt((int) Alerts.LONG_AGO.getEpochSecond()).putInt(packet).putInt(42).putInt(42);
      out.put(new byte[12]).putShort((short) 0x0800);
      out.putInt(0x4500001c).putInt(0).putInt(0x40110000).putInt(0x0a000001).putInt(0x0a000002);
      out.putShort((short) (2000 + packet)).putShort((short) 53).putInt(0x00080000);
    }
    return out.array();
  }
}
