package org.netverdict.connectors.sensor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.connectors.Samples.ECS;
import static org.netverdict.connectors.Samples.EVE;
import static org.netverdict.connectors.Samples.EVE_FLOW;
import static org.netverdict.connectors.Samples.FAST;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.connectors.Read;
import org.netverdict.connectors.Samples;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import tools.jackson.databind.ObjectMapper;

class SensorLogTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String MESSAGE =
      "[1:7:2] Ping *NIX [Classification: Misc] [Priority: 3] {ICMP} 192.0.2.7 -> 10.0.0.5";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Sep  5 16:05:26 ids snort: ",
        "<33>Sep  5 16:05:26 snort[912]: ",
        "Sep 05 16:05:26 ids auth.alert snort[9]: ",
        "2024-09-05T18:05:26.000000+02:00 ids snort[9]: ",
        "<33>1 2024-09-05T16:05:26Z ids snort 9 - - ",
        "<33>1 2024-09-05T16:05:26Z ids snort 9 - [meta a=\"\\]\"][b c=\"d\"] \ufeff",
        "Sep  5 16:05:26 ids suricata[4]: [Drop] "
      })
  void everySyslogHeaderGivesTheSameAlert(String header) {
    IdsAlert alert = Read.of(header + MESSAGE).only(IdsAlert.class);
    assertThat(alert.time()).isEqualTo("2024-09-05T16:05:26Z");
    assertThat(alert.signature()).isEqualTo(new Signature(1, 7, 2, "Ping *NIX", "Misc", 3));
    assertThat(Read.brief(alert)).endsWith("icmp 192.0.2.7 -1 10.0.0.5 -1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[1:7:2] \"Probe\" [Priority: 1] <eth0> {TCP} ::1:1 -> ::2:2",
        "[1:7:2] \"Probe\" <eth0> {TCP} ::1:1 -> ::2:2",
        "[1:7:2] <eth0> Probe [Priority: 1]: {TCP} ::1:1 -> ::2:2"
      })
  void quotesAndTheInterfaceAreNotPartOfASyslogMessage(String message) {
    assertThat(
            Read.of("Sep  5 16:05:26 ids snort: " + message)
                .only(IdsAlert.class)
                .signature()
                .name())
        .isEqualTo("Probe");
  }

  @Test
  void textCopiedFromATerminalOrAWebPageGivesTheSameEvents() {
    String syslog =
        "Sep  5 16:05:26 dev snort: [1:7:2] Probe [Priority: 3] {UDP} 10.0.0.1:5 -> 10.0.0.2:6";
    for (String text : List.of(Samples.FAST, Samples.FULL, syslog, Samples.TRACE)) {
      List<Event> events = Read.of(text).events();
      assertThat(events).isNotEmpty();
      String coloured = text.replaceAll("(?m)^(.+)$", "\u001b[01;32m\u001b[K$1\u001b[m");
      assertThat(Read.of(coloured).events()).usingRecursiveComparison().isEqualTo(events);
      assertThat(Read.of(text.replace(' ', '\u00a0')).events())
          .usingRecursiveComparison()
          .isEqualTo(events);
    }
  }

  @Test
  void otherProgramsLinesAreCountedAndRepeatsAreExpanded() {
    Read read =
        Read.of(
                Stream.of(
                        "sshd[1]: Accepted key",
                        "kernel: [12.5] eth0 up",
                        "app: {\"broken",
                        "snort: (arp) bare message",
                        "snort: message repeated 3 times: [ " + MESSAGE + "]",
                        "suricata: " + EVE.strip(),
                        "snort: " + FAST.strip())
                    .map(line -> "Sep  5 16:05:26 ids " + line + "\n")
                    .collect(Collectors.joining()))
            .clean();
    assertThat(read.events()).hasSize(5);
    assertThat(read.reading().skipped())
        .containsOnlyKeys(
            "sshd syslog line", "kernel syslog line", "app syslog line", "snort syslog line");
  }

  @Test
  void oneShortLineCannotStandForEndlessAlerts() {
    Read read =
        Read.of("Sep  5 16:05:26 ids snort: message repeated 999999999 times: [ " + MESSAGE + "]");
    assertThat(read.events()).isEmpty();
    assertThat(read.rejections()).singleElement().asString().contains("limit of 10,000");
  }

  @Test
  void eveGivesAlertsWithTheirOffsetsAndCountsOtherTypes() {
    Read read =
        Read.of(
            "{\"timestamp\":\"2024-03-01T10:00:00.000000+0000\",\"event_type\":\"stats\",\"stats\":{\"flow\":{}}}\n"
                + EVE);
    IdsAlert alert = read.only(IdsAlert.class);
    assertThat(alert.time()).isEqualTo("2024-03-01T08:00:00.000123Z");
    assertThat(alert.signature()).isEqualTo(new Signature(1, 7, 2, "Probe {a}", "Misc", 1));
    assertThat(alert.blocked()).isFalse();
    assertThat(read.reading().skipped()).containsEntry("EVE stats record", 1L);
    assertThat(Read.of(EVE.replace("allowed", "blocked")).only(IdsAlert.class).blocked()).isTrue();
  }

  @Test
  void anEveFlowIsPlacedByItsStartAndEndNotByWhenItWasLogged() {
    Read read = Read.of(EVE_FLOW).clean();
    Flow flow = read.flows().get(0);
    assertThat(read.times()).containsExactly("2024-03-01T10:05:00Z");
    assertThat(
            List.of(
                flow.startMillis,
                flow.endMillis - flow.startMillis,
                flow.packets,
                flow.reversePackets))
        .containsExactly(1709287200000L, 4000L, 3L, 2L);
    assertThat(flow.tcpFlags).isEqualTo(2);
    assertThat(Read.of(EVE_FLOW.replace("TCP", "ICMP")).flows().get(0).destinationPort)
        .isEqualTo(-1);
  }

  @Test
  void jsonMayBePrettyOrAnArrayAndACutRecordCostsOnlyItself() throws IOException {
    String pretty = JSON.readTree(EVE).toPrettyString() + "\n";
    assertThat(Read.of(pretty + pretty).clean().events()).hasSize(2);
    assertThat(
            Read.of("[" + String.join(",", Collections.nCopies(3000, EVE.strip())) + "]")
                .clean()
                .events())
        .hasSize(3000);
    for (String cut :
        List.of(
            EVE.substring(0, 70) + "\n",
            EVE.substring(0, 70),
            pretty.substring(0, pretty.indexOf("\"alert\" :")) + "\n")) {
      Read read = Read.of(EVE + cut + EVE);
      assertThat(read.events()).hasSize(2);
      assertThat(read.rejections()).singleElement().asString().startsWith("in:2:");
    }
  }

  @Test
  void wholeNumbersMayHaveAPointButAGarbledProtocolIsNotTakenForOneWithoutPorts() {
    assertThat(Read.of(EVE.replace(":22,", ":22.0,").replace("\"TCP\"", "6.0")).clean().events())
        .isEqualTo(Read.of(EVE).events());
    assertThat(Read.of(EVE.replace("TCP", "TCP?")).rejections())
        .containsExactly("in:1: \"TCP?\" is not a protocol");
  }

  @Test
  void deepNestingIsRefusedAndBytesThatAreNotTextAreTolerated() {
    assertThat(Read.of(EVE + "{\"a\":" + "[".repeat(100_000) + "}\n").rejections())
        .singleElement()
        .asString()
        .contains("200 levels");
    byte[] latin = EVE.getBytes(UTF_8);
    latin[EVE.indexOf("Probe")] = (byte) 0xe9;
    assertThat(Read.of(latin).only(IdsAlert.class).signature().name()).endsWith("robe {a}");
  }

  @Test
  void shippersMayWrapAnyLine() throws IOException {
    String body =
        JSON.writeValueAsString(
            List.of(
                Map.of(
                    "@timestamp",
                    "2030-01-01T00:00:00Z",
                    "message",
                    FAST,
                    "host",
                    Map.of("name", "ids")),
                Map.of("event", Map.of("original", EVE.strip())),
                Map.of("timestamp", "2024-09-05T16:05:26Z", "appname", "snort", "message", MESSAGE),
                Map.of(
                    "timestamp",
                    "2024-09-05T16:05:26Z",
                    "appname",
                    "sshd",
                    "message",
                    "Accepted key")));
    assertThat(Read.live("snort", Read.MODIFIED, body).clean().times())
        .containsExactly(
            "2024-09-04T21:45:37.536335Z", "2024-03-01T08:00:00.000123Z", "2024-09-05T16:05:26Z");
  }

  @Test
  void ecsAlertsReadTheSameNestedFlatOrFromASearch() {
    IdsAlert alert = Read.of(ECS).only(IdsAlert.class);
    assertThat(Read.brief(alert)).isEqualTo("3:7:2 tcp 192.0.2.7 4000 10.0.0.5 22");
    assertThat(alert.signature().name()).isEqualTo("Probe");
    assertThat(alert.blocked()).isTrue();
    String flat =
        ECS.replace(
            "\"source\":{\"ip\":\"192.0.2.7\",\"port\":4000}",
            "\"source.ip\":[\"192.0.2.7\"],\"source.port\":\"4000\"");
    String hit = "{\"_id\":\"a\",\"_source\":" + ECS.strip() + "}";
    assertThat(Read.of(flat + hit + "\n" + ECS.replace("description", "name")).clean().events())
        .containsExactly(alert, alert, alert);
  }

  @Test
  void aSavedSearchResponseGivesItsHits() {
    String hit = "{\"_id\":\"a\",\"_source\":" + ECS.strip() + "}";
    assertThat(
            Read.of(
                    "{\"took\":3,\"hits\":{\"total\":{\"value\":2},\"hits\":["
                        + hit
                        + ","
                        + hit
                        + "]}}")
                .clean()
                .events())
        .hasSize(2);
  }

  @Test
  void ecsFlowsKeepTheirSamplingAndOtherDocumentsAreNoFlows() {
    String flow =
        "{\"@timestamp\":\"2024-03-01T10:00:09Z\",\"event\":{\"kind\":\"event\",\"action\":\"netflow_flow\",\"start\":\"2024-03-01T10:00:00Z\",\"end\":\"2024-03-01T10:00:02Z\"},\"source\":{\"ip\":\"192.0.2.7\",\"packets\":3,\"bytes\":180},\"destination\":{\"ip\":\"10.0.0.5\"},\"network\":{\"iana_number\":\"6\",\"packets\":3},\"netflow\":{\"tcp_control_bits\":2,\"sampling_interval\":100}}\n";
    String http =
        flow.replace("\"netflow\":", "\"suricata\":{\"eve\":{\"event_type\":\"http\"}},\"x\":");
    String verdict = ECS.replace("\"kind\"", "\"dataset\":\"netverdict.verdict\",\"kind\"");
    Read read = Read.of(flow + http + verdict);
    Flow only = read.only(FlowBatch.class).read(0, new Flow());
    assertThat(
            List.of(
                only.scaled(only.packets), only.endMillis - only.startMillis, (long) only.tcpFlags))
        .containsExactly(300L, 2000L, 2L);
  }
}
