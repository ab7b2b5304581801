package org.netverdict.connectors.zeek;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.connectors.Read;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.IdsAlert;

class ZeekFormatTest {
  private static final String HEADER =
      "#separator \\x09\n"
          + tabs(
              "#path conn\n#fields ts uid id.orig_h id.orig_p id.resp_h id.resp_p proto service"
                  + " duration orig_bytes resp_bytes conn_state history orig_pkts orig_ip_bytes"
                  + " resp_pkts resp_ip_bytes tunnel_parents\n");
  private static final String WEB =
      tabs(
          "1709287200.250000 C1 10.0.0.7 40000 192.0.2.9 443 tcp ssl 1.500000 500 900 SF ShADadFf 8"
              + " 920 6 1220 (empty)\n");

  private static String tabs(String text) {
    return text.replace(' ', '\t');
  }

  @Test
  void aConnectionIsOneFlowOfBothDirectionsDatedByItsEnd() {
    Read read = Read.of(HEADER + WEB + "#close\t2024-03-01-11-00-00\n").clean();

    Flow flow = read.flows().getFirst();
    assertThat(read.format()).isEqualTo("zeek");
    assertThat(read.times()).containsExactly("2024-03-01T10:00:01.750Z");
    assertThat(List.of(flow.packets, flow.bytes, flow.reversePackets, flow.reverseBytes))
        .containsExactly(8L, 920L, 6L, 1220L);
    assertThat(flow.tcpFlags).isEqualTo(Flow.SYN | Flow.ACK | Flow.PSH | Flow.FIN);
    assertThat(flow.destinationPort).isEqualTo(443);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1709287200.25", "1709287200250", "\"2024-03-01T10:00:00.250000Z\""})
  void jsonGivesTheSameWithEachKindOfTime(String time) {
    String json =
        """
        {"ts":%s,"uid":"C1","id.orig_h":"10.0.0.7","id.orig_p":40000,"id.resp_h":"192.0.2.9",\
        "id.resp_p":443,"proto":"tcp","duration":1.5,"conn_state":"SF","history":"ShADadFf",\
        "orig_pkts":8,"orig_ip_bytes":920,"resp_pkts":6,"resp_ip_bytes":1220}
        """
            .formatted(time);

    List<String> expected = Read.of(HEADER + WEB).described();
    assertThat(Read.of(json).clean().described()).isEqualTo(expected);
    assertThat(Read.of(json.replace("id.", "id_")).clean().described()).isEqualTo(expected);
  }

  @Test
  void aRefusalAndAPingKeepTheirMeaning() {
    List<Flow> flows =
        Read.of(
                HEADER
                    + tabs("45000.5 C2 10.0.0.7 40000 10.0.0.5 23 tcp - - - - REJ - 1 60 1 40 -\n")
                    + tabs("45001.5 C3 fd00::7 128 fd00::5 129 icmp - - - - OTH - 1 104 0 0 -\n"))
            .clean()
            .flows();

    assertThat(flows)
        .extracting(f -> f.startMillis, f -> f.protocol, f -> f.tcpFlags, f -> f.icmpType)
        .containsExactly(
            tuple(45_000_500L, Flow.TCP, Flow.SYN, -1), tuple(45_001_500L, Flow.ICMPV6, -1, 128));
    assertThat(flows.getFirst().reverseTcpFlags).isEqualTo(Flow.RST);
  }

  @Test
  void aNoticeIsAnAlertFromItsCulprit() {
    Read read =
        Read.of(
                """
                {"ts":1709287200.0,"note":"Scan::Port_Scan","src":"192.0.2.9","dst":"10.0.0.5"}
                {"ts":1709287201.0,"id.orig_h":"10.0.0.7","id.orig_p":40000,"id.resp_h":"192.0.2.9",\
                "id.resp_p":443,"proto":"tcp","note":"SSL::Invalid_Server_Cert","src":"10.0.0.7"}
                {"ts":1709287202.0,"note":"CaptureLoss::Too_Much_Loss"}
                """)
            .clean();

    assertThat(read.all(IdsAlert.class))
        .extracting(alert -> alert.signature().name(), Read::brief)
        .containsExactly(
            tuple("Zeek Scan::Port_Scan", "0:0:0  192.0.2.9 -1 10.0.0.5 -1"),
            tuple("Zeek SSL::Invalid_Server_Cert", "0:0:0 tcp 10.0.0.7 40000 192.0.2.9 443"));
    assertThat(read.reading().skipped()).containsEntry("Zeek notice about no host", 1L);
  }

  @Test
  void otherLogsAreCountedAndACutRecordCostsOnlyItself() {
    Read read =
        Read.of(
            tabs("#fields ts uid id.orig_h query\n1709287200.0 C1 10.0.0.7 a.example\n")
                + HEADER
                + WEB.substring(0, 50)
                + "\n"
                + WEB);

    assertThat(read.flows()).hasSize(1);
    assertThat(read.rejections()).singleElement().asString().contains("and the header 18");
    assertThat(read.reading().skipped()).containsEntry("record of another Zeek log", 1L);
  }

  @Test
  void aLiveInputKeepsItsHeaderFromOneMessageToTheNext() {
    assertThat(Read.live("zeek", Read.MODIFIED, HEADER, WEB, WEB).clean().flows()).hasSize(2);
  }
}
