package org.netverdict.ml.ddos;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.netverdict.core.event.Flow;

class MatchSearchTest {
  private static String filter(
      FloodKind kind, IntFunction<MeasuredFlow> flows, UsualFlows.Example... usual) {
    FlowGroup group = TestFlows.group(kind, IntStream.range(0, 3000).mapToObj(flows));
    return new MatchSearch(group, 1, List.of(usual)).best().pcap(true);
  }

  private static UsualFlows.Example usual(int protocol, int sourcePort, int port, int bytes) {
    return new UsualFlows.Example(protocol, sourcePort, port, bytes, true, 0);
  }

  @Test
  void reflectionIsMatchedByItsSourcePortAndNotByTheVictimsService() {
    assertThat(
            filter(
                FloodKind.REFLECTION,
                i -> TestFlows.udp(i, 123, 27_015, 1, 468),
                usual(Flow.UDP, 50_000, 27_015, 90)))
        .isEqualTo("udp and src port 123");
  }

  @Test
  void theVictimsOwnLookUpsAreSpared() {
    assertThat(
            filter(
                FloodKind.REFLECTION,
                i -> TestFlows.udp(i, 53, 1024 + i, 1, 1200),
                usual(Flow.UDP, 53, 40_000, 120)))
        .isEqualTo("udp and ip[2:2] >= 1178 and ip[2:2] <= 1200 and src port 53");
  }

  @Test
  void laterFragmentsAreMatchedWithoutPorts() {
    assertThat(
            filter(
                FloodKind.REFLECTION,
                i -> TestFlows.udp(i, i % 3 == 0 ? 53 : 0, i % 3 == 0 ? 1024 + i : 0, 1, 1500)))
        .isEqualTo("udp and (src port 53 or ip[6:2] & 0x1fff != 0)");
  }

  @Test
  void bareSynsAreToldFromThoseOfClients() {
    IntFunction<MeasuredFlow> syn =
        i -> {
          MeasuredFlow measured = TestFlows.udp(i, 1024 + i, 443, 1, 40);
          measured.flow.protocol = Flow.TCP;
          measured.flow.tcpFlags = Flow.SYN;
          return measured;
        };
    assertThat(filter(FloodKind.SYN, syn, usual(Flow.TCP, 50_000, 443, 300)))
        .isEqualTo(
            "tcp[tcpflags] & (tcp-syn|tcp-ack) = tcp-syn and ip[2:2] <= 40 and dst port 443");
  }
}
