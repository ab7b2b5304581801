package org.netverdict.ml.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.netverdict.ml.traffic.Metered.WHOLE;
import static org.netverdict.ml.traffic.Metered.flow;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.facts.Conversation;
import org.netverdict.core.facts.FanOut;
import org.netverdict.core.facts.HostTraffic;

class FlowMeterTest {
  private static final String SERVER = "192.0.2.9:443";

  /** Forty calls a minute apart, each direction in a record of its own. */
  private static List<Flow> calls(int flags) {
    List<Flow> flows = new ArrayList<>();
    for (int call = 0; call < 40; call++) {
      String client = "10.0.0.7:" + (40_000 + call);
      flows.add(flow(60 * call, SERVER, client, flags, 6, 2000));
      flows.add(flow(60 * call, client, SERVER, flags, 8, 1000));
    }
    return flows;
  }

  private static Conversation only(List<Flow> flows) {
    List<Conversation> all = Metered.of(flows).latest(Conversation.class);
    assertThat(all).hasSize(1);
    return all.getFirst();
  }

  @ParameterizedTest
  @ValueSource(ints = {WHOLE, -1})
  void bothDirectionsJoinUnderTheClientInAnyOrder(int flags) {
    List<Flow> flows = calls(flags);
    Conversation ordered = only(flows);
    Collections.shuffle(flows, new Random(3));

    assertThat(ordered.subject()).hasToString("10.0.0.7");
    assertThat(ordered.evidence())
        .containsAllEntriesOf(
            Map.of(
                "connections",
                40,
                "failures",
                0,
                "bytes_out",
                40_000L,
                "bytes_in",
                80_000L,
                "interval_s",
                60.0,
                "regularity",
                1.0))
        .isEqualTo(only(flows).evidence());
  }

  @Test
  void aSecondExporterAddsNoConnections() {
    List<Flow> twice = calls(WHOLE).stream().flatMap(flow -> Stream.of(flow, flow)).toList();
    assertThat(only(twice).connections()).isEqualTo(40);
  }

  @Test
  void callsAtRandomAreNotRegular() {
    Random random = new Random(1);
    double second = 0;
    List<Flow> flows = new ArrayList<>();
    for (int call = 0; call < 40; call++) {
      second += 60 * random.nextExponential();
      flows.add(flow(second, "10.0.0.7:" + (40_000 + call), SERVER, WHOLE, 8, 1000));
    }
    assertThat(only(flows).regularity()).isBetween(0.2, 0.6);
  }

  @Test
  void aSynSentAgainIsOneAttemptAndNoFailureOnceItIsAnswered() {
    Conversation conversation =
        only(
            List.of(
                flow(0, "10.0.0.7:40000", SERVER, Flow.SYN, 3, 194),
                flow(31, "10.0.0.7:40000", SERVER, Flow.SYN, 1, 60),
                flow(200, "10.0.0.7:40001", SERVER, Flow.SYN, 1, 60),
                flow(201, "10.0.0.7:40001", SERVER, Flow.ACK | Flow.PSH, 5, 900)));

    assertThat(List.of(conversation.connections(), conversation.failures())).containsExactly(2, 1);
  }

  @Test
  void theLastHourTakesItsShareOfALongSampledFlow() {
    Flow long4Hours = flow(0, "10.0.0.7:40000", SERVER, WHOLE, 100, 40_000);
    long4Hours.endMillis += 4 * 3_600_000;
    long4Hours.samplingRate = 100;
    Conversation conversation = only(List.of(long4Hours));

    assertThat(conversation.sampled()).isTrue();
    assertThat(conversation.bytesOut()).isEqualTo(4_000_000);
    assertThat(conversation.bytesLastHour()).isBetween(999_900L, 1_000_100L);
  }

  @Test
  void aStrayFutureStampDoesNotBlindTheConversation() {
    List<Flow> flows = calls(WHOLE);
    flows.addFirst(flow(400 * 86_400, "10.0.0.7:39999", SERVER, WHOLE, 8, 1000));
    Conversation conversation = only(flows);

    assertThat(conversation.connections()).isEqualTo(40);
    assertThat(conversation.time()).isEqualTo(conversation.lastSeen());
  }

  @Test
  void aDestinationsHostsAreCountedOnceWhateverTheirPorts() {
    List<Flow> flows = new ArrayList<>();
    for (int host = 1; host <= 5; host++) {
      flows.add(flow(0, "10.0.1." + host + ":40000", "192.0.2.9:80", WHOLE, 8, 1000));
      flows.add(flow(0, "10.0.1." + host + ":40001", SERVER, WHOLE, 8, 1000));
    }
    flows.add(flow(0, "10.0.0.7:40000", "192.0.2.10:443", WHOLE, 8, 1000));

    assertThat(Metered.of(flows).latest(Conversation.class))
        .extracting(Conversation::homeHosts, Conversation::networkHosts, Conversation::sourcePeers)
        .containsOnly(tuple(5, 6, 1), tuple(1, 6, 1));
  }

  @Test
  void datagramsWhoseRepliesAreExportedLaterHaveNotFailed() {
    List<Flow> flows = new ArrayList<>();
    for (int host = 1; host <= 50; host++) {
      flows.add(flow(0, "10.0.0.7:40000", "10.0.1." + host + ":161", -1, 1, 80));
    }
    for (int host = 1; host <= 40; host++) {
      flows.add(flow(15, "10.0.1." + host + ":161", "10.0.0.7:40000", -1, 1, 200));
    }
    flows.forEach(flow -> flow.protocol = Flow.UDP);

    assertThat(Metered.of(flows).all(FanOut.class))
        .extracting(FanOut::failedTargets, FanOut::answeredTargets, FanOut::repliesSeen)
        .containsExactly(tuple(10, 40, true));
  }

  @Test
  void aServiceIsNewOnlyOnAHostThatHasBeenKnownForADay() {
    Metered metered =
        Metered.of(
            List.of(
                flow(0, "10.0.0.7:40000", "10.0.0.5:22", WHOLE, 8, 1000),
                flow(90_000, "10.0.0.7:40001", "10.0.0.5:23", Flow.SYN, 1, 60),
                flow(90_001, "10.0.0.7:40002", "10.0.0.5:4444", WHOLE, 8, 1000)));

    assertThat(metered.all(HostTraffic.class))
        .filteredOn(host -> host.address().toString().equals("10.0.0.5"))
        .extracting(HostTraffic::services, HostTraffic::newServices)
        .containsExactly(tuple(List.of(22), List.of()), tuple(List.of(22, 4444), List.of(4444)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"from strangers", "from home addresses", "as replies to the host"})
  void forgedConversationsDisplaceNoneOfAHomeHost(String kind) {
    Metered metered = new Metered(30);
    List<Flow> calls = calls(WHOLE);
    calls.subList(0, 40).forEach(metered::add);
    Flow forged = flow(1150, "1.0.0.0:40000", "10.0.0.7:80", Flow.SYN, 1, 60);
    if (kind.startsWith("as replies")) {
      forged = flow(1150, "1.0.0.0:80", "10.0.0.7:40000", Flow.SYN | Flow.ACK, 1, 60);
    }
    int first = kind.startsWith("from home") ? (10 << 24) + 256 : 11 << 24;
    for (int second = 0; second < 400; second++) {
      FlowBatch batch = new FlowBatch(Instant.ofEpochMilli(forged.endMillis), "router", 2000);
      for (int i = 0; i < 2000; i++) {
        forged.sourceLow = Address.v4Low(first++);
        batch.add(forged);
      }
      metered.add(batch);
      forged.startMillis = forged.endMillis += 1000;
    }
    calls.subList(40, 80).forEach(metered::add);

    assertThat(metered.state.evictions().get("traffic/callers")).isGreaterThan(100_000);
    assertThat(metered.finish().latest(Conversation.class))
        .extracting(Conversation::connections, Conversation::bytesIn)
        .containsExactly(tuple(40, 80_000L));
  }
}
