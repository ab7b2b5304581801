package org.netverdict.ml.ddos;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.netverdict.core.event.Flow;
import org.netverdict.core.state.State;

class PeerTableTest {
  private static final long NOW = 1_800_000_000L;

  private final PeerTable peers = new PeerTable(State.inMemory());

  private MeasuredFlow send(int source, int packets, boolean back, long second) {
    MeasuredFlow measured = TestFlows.udp(source, 4000, 80, packets, 100);
    Flow flow = measured.flow;
    if (back) {
      flow.reverse();
    }
    peers.record(
        measured,
        PeerTable.hash(flow.sourceHigh, flow.sourceLow, flow.destinationHigh, flow.destinationLow),
        second);
    return measured;
  }

  @Test
  void answersCountOnlyInProportion() {
    send(1, 100, true, NOW);
    send(1, 2000, false, NOW);
    assertThat(peers.isAnswered()).isTrue();
    send(1, 100_000, false, NOW + 1);
    assertThat(peers.isAnswered()).isFalse();
    assertThat(peers.isContacted()).isTrue();
    send(2, 5, false, NOW + 1);
    assertThat(peers.isContacted()).isFalse();
  }

  @Test
  void aPeerBecomesKnownByQuietMinutesAndNotByFlooding() {
    for (int minute = 0; minute < 5; minute++) {
      send(1, 10, false, NOW + 60 * minute);
      assertThat(peers.isKnown()).isEqualTo(minute >= 2);
      send(2, 10, false, NOW + 60 * minute);
      assertThat(peers.isKnown()).isFalse();
      peers.markPressed();
    }
  }

  @Test
  void aHeavyPairOutlastsAMillionForgedSources() {
    send(0, 500, true, NOW);
    Flow transfer = send(0, 5000, false, NOW).flow;
    IntStream.rangeClosed(1, 1_000_000).forEach(source -> send(source, 1, false, NOW + 1));
    assertThat(peers.seek(transfer) && peers.isAnswered()).isTrue();
  }
}
