package org.netverdict.ml.spot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.netverdict.core.event.TcpMetric.BACKLOG;
import static org.netverdict.core.event.TcpMetric.CONNECTIONS;
import static org.netverdict.core.event.TcpMetric.CWND_BYTES;
import static org.netverdict.core.event.TcpMetric.FIRST_HOP_LOSS;
import static org.netverdict.core.event.TcpMetric.FIRST_HOP_PROBES;
import static org.netverdict.core.event.TcpMetric.RTT_MS;
import static org.netverdict.core.event.TcpMetric.THROUGHPUT_MBPS;

import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.netverdict.core.Subject;
import org.netverdict.core.event.TcpMetric;
import org.netverdict.core.event.TcpSample;

class TransferTest {
  private final Transfer transfer = new Transfer();

  @Test
  void parallelConnectionsAddUpAndAnIdleOneCountsForNothing() {
    add(0, Map.of(THROUGHPUT_MBPS, 0.0, BACKLOG, 0.0, RTT_MS, 500.0, CWND_BYTES, 14_480.0));
    add(0, Map.of(THROUGHPUT_MBPS, 30.0, BACKLOG, 1.0, RTT_MS, 20.0, CWND_BYTES, 75_000.0));
    add(0, Map.of(THROUGHPUT_MBPS, 10.0, BACKLOG, 1.0, RTT_MS, 40.0, CWND_BYTES, 50_000.0));
    assertThat(transfer.readings).hasSize(1);
    assertThat(newest().get(THROUGHPUT_MBPS)).isEqualTo(40);
    assertThat(newest().get(CONNECTIONS)).isEqualTo(2);
    assertThat(newest().get(CWND_BYTES)).isEqualTo(125_000);
    assertThat(newest().get(RTT_MS)).isCloseTo(25, within(0.01));
  }

  @Test
  void aProbeLostInSlowStartFadesAndIsForgottenByTheNextTransfer() {
    add(0, probes(0.02));
    add(1, probes(0));
    add(2, probes(0));
    assertThat(newest().lostProbes).isCloseTo(2 * 25 / 36.0, within(1e-9));
    add(60, probes(0));
    assertThat(newest().lostProbes).isZero();
    assertThat(newest().probes).isEqualTo(100);
  }

  private static Map<TcpMetric, Double> probes(double loss) {
    return Map.of(THROUGHPUT_MBPS, 10.0, FIRST_HOP_PROBES, 100.0, FIRST_HOP_LOSS, loss);
  }

  private void add(int second, Map<TcpMetric, Double> metrics) {
    transfer.add(
        new TcpSample(
            Instant.ofEpochSecond(second),
            Subject.of("client"),
            Subject.of("server"),
            true,
            metrics,
            ""),
        new PathHistory());
  }

  private PathReading newest() {
    return transfer.readings.get(transfer.readings.size() - 1);
  }
}
