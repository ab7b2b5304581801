package org.netverdict.connectors.flowexport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.netverdict.connectors.Read;
import org.netverdict.connectors.Samples;
import org.netverdict.core.UserError;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;

class FlowExportTest {
  private static final String NEW =
      "2024-03-01 10:00:00.250,2.000,6,2001:db8::1,4000,2001:db8::2,80,5,300,1\n";

  static Stream<String> layouts() {
    return Stream.of(
        "firstSeen,duration,proto,srcAddr,srcPort,dstAddr,dstPort,packets,bytes,flows\n"
            + NEW
            + "Summary\nflows,bytes,packets,avg_bps,avg_pps,avg_bpp\n1,300,5,1200,2,60\n",
        NEW,
        NEW.replace("2.000", "00:00:02.000"),
        "cnt,af,firstSeen,lastSeen,proto,srcAddr,srcPort,dstAddr,dstPort,srcAS,dstAS,input,output,flags,srcTos,packets,bytes\n"
            + "1,10,1709287200250,1709287202250,6,2001:db8::1,4000,2001:db8::2,80,0,0,1,2,18,0,5,300\n",
        "ts,te,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt,tr\n"
            + "2024-03-01 10:00:00.250,2024-03-01 10:00:02,  "
            + " 2.000,2001:db8::1,2001:db8::2,4000,80,TCP,...A..S.,5,300,5,300,1970-01-01"
            + " 00:00:00.000\n",
        Samples.NFDUMP_JSON,
        Samples.NFDUMP_JSON.replaceAll("[\\[\\]\n\t]", "").replace("\"t_", "\""));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void everyNfdumpLayoutGivesTheSameFlow(String text) {
    Read read = Read.of(text);
    Flow flow = read.only(FlowBatch.class).read(0, new Flow());
    assertThat(read.times()).containsExactly("2024-03-01T10:00:02.250Z");
    assertThat(
            List.of(
                flow.destination() + ":" + flow.destinationPort,
                flow.protocol,
                flow.startMillis,
                flow.packets,
                flow.bytes,
                flow.reversePackets))
        .containsExactly("2001:db8::2:80", 6, 1709287200250L, 5L, 300L, -1L);
    assertThat(flow.tcpFlags).isIn(-1, 0x12);
  }

  @Test
  void timesAreThoseOfTheMachineThatRanNfdump() {
    assertThat(Read.of(NEW).assumptions()).contains("--timezone");
    assertThat(Read.of(Samples.NFDUMP_JSON, "timezone=Europe/Prague").times())
        .containsExactly("2024-03-01T09:00:02.250Z");
  }

  @Test
  void anEmptyResultIsNoErrorButAnAbbreviatedNumberIs() {
    assertThat(Read.of("No matching flows\n").clean().events()).isEmpty();
    assertThat(Read.of(NEW + NEW.replace("300", "1.3 G")).rejections())
        .singleElement()
        .asString()
        .startsWith("in:2: \"1.3 G\" is not a number");
  }

  @Test
  void nfdumpsBinaryFileIsRefusedWithTheCommandThatExportsIt() {
    assertThatThrownBy(() -> Read.of(new byte[] {0x0c, (byte) 0xa5, 2, 0, 0, 0}))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("nfdump -r FILE -o csv");
  }

  @Test
  void argusTotalsAreSplitByDirectionAndFlowsComeByTheirEnds() {
    List<Flow> flows =
        Read.of(
                """
                StartTime,Dur,Proto,SrcAddr,Sport,Dir,DstAddr,Dport,State,TotPkts,TotBytes,SrcBytes,SrcPkts
                2024/03/01 10:00:00.000000,60.5,tcp,192.0.2.7,4000,   ->,10.0.0.5,80,S_RA,5,334,210,3
                2024/03/01 10:00:01.000000,0.0,icmp,192.0.2.7,0x0008,  <->,10.0.0.5,0x0f72,ECO,2,220,110,1
                2024/03/01 10:00:02.000000,0.0,llc,00:01:02:03:04:05,0,   ->,01:80:c2:00:00:00,0,INT,1,60,60,1
                """)
            .clean()
            .flows();
    assertThat(flows)
        .map(flow ->
            List.of(
                flow.destinationPort,
                flow.tcpFlags,
                flow.packets,
                flow.reversePackets,
                flow.reverseBytes))
        .containsExactly(List.of(-1, -1, 1L, 1L, 110L), List.of(80, 2, 3L, 2L, 124L));
  }
}
