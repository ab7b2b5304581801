package org.netverdict.ml.situation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.core.facts.AlertStream;

class PeriodicStreamsTest {
  private static final Predicate<AlertStream> REGULAR =
      stream -> stream.hours() >= 6 && stream.regularity() >= 0.8;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 24})
  void findsThePeriodOfHourlyCounts(int period) {
    int[] counts = IntStream.range(0, 96).map(hour -> hour % period == 0 ? 12 : 0).toArray();

    assertThat(Periodicity.of(counts)).isEqualTo(new Periodicity(period, 1));
  }

  @Test
  void scatteredBurstsHaveNoPeriod() {
    Random random = new Random(1);
    int[] counts =
        IntStream.range(0, 96)
            .map(hour -> random.nextInt(6) == 0 ? random.nextInt(50) : 0)
            .toArray();

    assertThat(Periodicity.of(counts).regularity()).isLessThan(0.6);
  }

  @Test
  void aBurstInAPeriodicStreamIsNotPeriodic() {
    PeriodicStreams streams = new PeriodicStreams();
    for (int hour = 0; hour < 10; hour++) {
      assertThat(streams.count(1, hour, 1, REGULAR)).isEqualTo(hour >= 6);
    }

    assertThat(streams.count(1, 9, 1, REGULAR)).isTrue();
    assertThat(streams.count(1, 9, 1, REGULAR)).isFalse();
  }

  @Test
  void anAlertOffItsScheduleIsNotPeriodic() {
    PeriodicStreams streams = new PeriodicStreams();
    for (int hour = 0; hour < 40; hour += 4) {
      streams.count(1, hour, 1, REGULAR);
    }

    assertThat(streams.count(1, 40, 1, REGULAR)).isTrue();
    assertThat(streams.count(1, 42, 1, REGULAR)).isFalse();
  }

  @Test
  void aFrequentTripleOutlastsACrowdOfStrangers() {
    PeriodicStreams streams = new PeriodicStreams();
    boolean periodic = false;
    long stranger = 2;
    for (int tick = 0; tick < 12 * 12; tick++) {
      periodic = streams.count(1, tick / 12, 1, REGULAR);
      for (int i = 0; i < 3; i++) {
        streams.count(stranger++, tick / 12, 1, REGULAR);
      }
    }

    assertThat(periodic).isTrue();
  }
}
