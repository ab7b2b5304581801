package org.netverdict.connectors.nmap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.netverdict.connectors.Samples.NMAP;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.netverdict.connectors.Read;
import org.netverdict.core.UserError;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.HostScan.Status;
import org.netverdict.core.event.PortRange;
import org.netverdict.core.event.PortRange.Response;

class NmapXmlTest {
  private static final String SYN = "<scaninfo type='syn' protocol='tcp' services='1-30'/>";
  private static final String UDP = "<scaninfo type='udp' protocol='udp' services='1-30'/>";

  @Test
  void hostsShareTheEndOfTheirRunAndHintsAreNoHosts() {
    List<HostScan> hosts = Read.of(NMAP).clean().all(HostScan.class);
    assertThat(hosts)
        .map(host ->
            host.host() + " " + host.status() + " " + host.time() + " " + host.timing().meanMs())
        .containsExactly(
            "10.0.0.1 UP 2023-11-14T22:13:29Z 1.5", "10.0.0.2 DOWN 2023-11-14T22:13:29Z NaN");
    assertThat(hosts.get(0).timing().jitter()).isNaN();
    assertThat(hosts.get(0).scope())
        .isEqualTo(new HostScan.Scope("nmap 10.0.0.0/30", 1, 3, 4, true));
    assertThat(ports(hosts.get(0)))
        .containsExactly("tcp 1+21 CLOSED", "tcp 22+1 OPEN", "tcp 23+8 CLOSED");
  }

  @ParameterizedTest
  @CsvSource({
    "syn,tcp,closed,reset,CLOSED",
    "connect,tcp,closed,conn-refused,CLOSED",
    "udp,udp,closed,port-unreach,CLOSED",
    "udp,udp,open,udp-response,OPEN",
    "syn,tcp,filtered,no-response,SILENT",
    "syn,tcp,filtered,admin-prohibited,ADMIN_PROHIBITED",
    "udp,udp,filtered,host-prohibited,HOST_PROHIBITED",
    "syn,tcp,filtered,host-unreach,HOST_UNREACHABLE",
    "syn,tcp,filtered,port-unreach,OTHER",
    "syn,tcp,filtered,net-unreach,OTHER",
    "ack,tcp,unfiltered,reset,OTHER",
    "xmas,tcp,open|filtered,no-response,OTHER",
    "syn,tcp,open,'',OPEN"
  })
  void theClassComesFromTechniqueProtocolAndReason(
      String type, String protocol, String state, String reason, Response expected) {
    HostScan host =
        host(
            "<scaninfo type='%s' protocol='%s' services='1'/>".formatted(type, protocol),
            "<ports><port protocol='%s' portid='1'><state state='%s' reason='%s'/></port></ports>"
                .formatted(protocol, state, reason));
    assertThat(host.ports()).map(PortRange::response).containsExactly(expected);
    assertThat(host.techniques()).containsExactly(type);
  }

  @Test
  void anAnswerFromAnotherDeviceDescribesThePath() {
    assertThat(
            host(
                    SYN,
                    "<ports><port protocol='tcp' portid='1'><state state='filtered'"
                        + " reason='host-unreach' reason_ip='10.0.0.254'/></port></ports>")
                .ports())
        .allMatch(PortRange::fromPath)
        .hasSize(1);
  }

  @Test
  void oldFoldedPortsGetNumbersOnlyWhereThatIsCertain() {
    String open = "<port protocol='tcp' portid='1'><state state='open' reason='syn-ack'/></port>";
    assertThat(
            ports(
                host(
                    SYN + UDP,
                    "<ports>"
                        + fold("closed", "resets", 29)
                        + fold("open|filtered", "no-responses", 30)
                        + open
                        + "</ports>")))
        .containsExactly("tcp 1+1 OPEN", "tcp 2+29 CLOSED", "udp 1+30 SILENT");
    assertThat(
            ports(host(SYN + UDP, "<ports>" + fold("filtered", "host-unreaches", 60) + "</ports>")))
        .containsExactly("tcp 1+30 HOST_UNREACHABLE", "udp 1+30 HOST_UNREACHABLE");
    assertThat(
            ports(
                host(
                    SYN,
                    "<ports>"
                        + fold("closed", "resets", 20)
                        + fold("filtered", "no-responses", 10)
                        + "</ports>")))
        .containsExactly("tcp -1+20 CLOSED", "tcp -1+10 SILENT");
    assertThat(ports(host(SYN, "<ports><extraports state='closed' count='30'/></ports>")))
        .containsExactly("tcp 1+30 CLOSED");
  }

  @Test
  void timeOutsAndSkippedDiscoveryAreTold() {
    assertThat(host(SYN, "").status()).isEqualTo(Status.TIMED_OUT);
    assertThat(host("", "").status()).isEqualTo(Status.UP);
    assertThat(first(NMAP.replace("endtime=", "timedout=\"true\" endtime=")).status())
        .isEqualTo(Status.TIMED_OUT);
    assertThat(first(NMAP.replace("arp-response", "user-set")).status())
        .isEqualTo(Status.ASSUMED_UP);
    assertThat(first(NMAP.replace("nmap 10", "nmap -&#45;open 10")).complete()).isFalse();
    assertThat(
            first(NMAP.replace("10.0.0.1\" addrtype=\"ipv4", "2001:db8::1\" addrtype=\"ipv6"))
                .host())
        .hasToString("2001:db8::1");
  }

  @Test
  void aFileCutAnywhereKeepsItsFinishedHostsAndTheRunAppendedToIt() {
    int firstHostEnd = NMAP.indexOf("</host>") + "</host>".length();
    for (int cut = firstHostEnd; cut < NMAP.indexOf("<runstats>"); cut++) {
      Read read = Read.of(NMAP.substring(0, cut) + NMAP.replace("17000000", "17000001"));
      List<HostScan> hosts = read.all(HostScan.class);
      assertThat(hosts.get(0).scope().finished()).isFalse();
      assertThat(hosts.get(0).time()).isEqualTo("2023-11-14T22:13:22Z");
      assertThat(hosts.stream().filter(host -> host.scope().finished())).hasSize(2);
      assertThat(read.assumptions()).contains("incomplete");
    }
  }

  @Test
  void aResumedRunHasEachHostOnce() {
    String host = NMAP.substring(NMAP.indexOf("<host start"), NMAP.indexOf("<host><status"));
    assertThat(Read.of(NMAP.replace(host, host + host)).clean().events()).hasSize(2);
  }

  @Test
  void aDamagedHostAndAFailedRunAreReportedWithTheirLines() {
    Read read =
        Read.of(
            NMAP.replace("portid=\"22\"", "portid=\"22")
                .replace("exit=\"success\"", "exit=\"error\" errormsg=\"no route\""));
    assertThat(read.events()).hasSize(1);
    assertThat(read.rejections()).hasSize(2).endsWith("in:14: Nmap failed with \"no route\"");
    assertThat(read.rejections().get(0)).startsWith("in:7: damaged XML");
  }

  @Test
  void noEntityOrDtdIsResolved(@TempDir Path folder) throws IOException {
    Path secret = Files.writeString(folder.resolve("secret"), "classified");
    String doctype =
        "<!DOCTYPE nmaprun SYSTEM '"
            + secret.toUri()
            + "' [<!ENTITY outer SYSTEM '"
            + secret.toUri()
            + "'><!ENTITY inner 'up'>]>";
    Read read =
        Read.of(
            NMAP.replace("<!DOCTYPE nmaprun>", doctype)
                .replace("<ports>", "&outer;<ports>")
                .replace("\"down\" reason", "\"&inner;\" reason"));
    assertThat(read.events()).isEmpty();
    assertThat(read.rejections())
        .hasSize(2)
        .allMatch(reason -> reason.contains("entity") && !reason.contains("classified"));
  }

  @Test
  void masscanResultsAreMergedByAddress() {
    String results =
        Stream.of("tcp' portid='443", "tcp' portid='80", "icmp' portid='0", "tcp' portid='80")
            .map(port ->
                "<host endtime='1700000001'><address addr='2001:db8::1'"
                    + " addrtype='ipv4'/><ports><port protocol='"
                    + port
                    + "'><state state='open' reason='syn-ack'/></port></ports></host>\r\n")
            .collect(Collectors.joining());
    HostScan host =
        Read.of("<nmaprun scanner='masscan' start='1700000000'>" + results + "</nmaprun>")
            .only(HostScan.class);
    assertThat(ports(host)).containsExactly("tcp 80+1 OPEN", "tcp 443+1 OPEN");
    assertThat(host.complete()).isFalse();
  }

  @Test
  void nmapsOtherReportsAreRefusedWithTheRemedy() {
    assertThatThrownBy(() -> Read.of("Nmap scan report for 10.0.0.1\nHost is up.\n"))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("nmap -oX");
  }

  private static String fold(String state, String reason, int count) {
    return "<extraports state='%s' count='%d'><extrareasons reason='%s' count='%d'/></extraports>"
        .formatted(state, count, reason, count);
  }

  private static HostScan host(String plan, String content) {
    return first(
        "<nmaprun start='1700000000'>"
            + plan
            + "<host><status state='up'/><address addr='10.0.0.1' addrtype='ipv4'/>"
            + content
            + "</host></nmaprun>");
  }

  private static HostScan first(String xml) {
    return Read.of(xml).clean().all(HostScan.class).get(0);
  }

  static List<String> ports(HostScan host) {
    return host.ports().stream()
        .map(range ->
            range.protocol() + " " + range.first() + "+" + range.count() + " " + range.response())
        .toList();
  }
}
