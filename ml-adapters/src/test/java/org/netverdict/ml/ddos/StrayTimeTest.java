package org.netverdict.ml.ddos;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StrayTimeTest {
  private static final long NOW = 1_800_000_000L;
  private static final long TEN_YEARS = 315_360_000L;

  @Test
  void oneFutureRateLeavesTheWeekAsItWas() {
    HourlyMeans means = new HourlyMeans();
    means.learn(NOW, 700);
    means.learn(NOW + TEN_YEARS, 5);
    means.learn(NOW + 7200, 900);
    assertThat(means.at(NOW + 86_400)).isEqualTo(700);
    assertThat(means.at(NOW + 86_400 + 7200)).isEqualTo(900);
  }

  @Test
  void lateAndFutureReportsDoNotBreakThePresentSpan() {
    Coverage coverage = new Coverage();
    coverage.add(NOW, 900);
    assertThat(coverage.add(NOW - 3600, 900).since).isEqualTo(NOW - 3600);
    coverage.add(NOW + TEN_YEARS, 900);
    assertThat(coverage.add(NOW + 600, 900).since).isEqualTo(NOW);
    assertThat(coverage.add(NOW + 2000, 900).since).isEqualTo(NOW + 2000);
  }
}
