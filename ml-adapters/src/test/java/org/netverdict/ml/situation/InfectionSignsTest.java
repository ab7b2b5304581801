package org.netverdict.ml.situation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.netverdict.core.event.Signature;
import org.netverdict.core.facts.HostSituation;

class InfectionSignsTest {
  private static final long HOUR = 3600;

  private final InfectionSigns signs = new InfectionSigns();

  @Test
  void oneSignMultipliesTheOddsAndHalvesBackInADay() {
    add("lookup", 0, 1, 1.2);

    double expected = 1.5 / (1.5 + 0.99);
    assertThat(signs.probability(0)).isCloseTo(expected, within(1e-9));
    assertThat(signs.probability(24 * HOUR)).isCloseTo((expected + 0.01) / 2, within(1e-9));
  }

  @Test
  void aBurstCountsOnceAndAMonthOfOneSignStopsAtItsLimit() {
    for (int i = 0; i < 100; i++) {
      add("oddity", i, 0.15, 0.3);
    }
    assertThat(signs.probability(100)).isLessThan(0.022);

    for (long second = 600; second <= 720 * HOUR; second += 600) {
      add("oddity", second, 0.15, 0.3);
    }
    assertThat(signs.probability(720 * HOUR)).isBetween(0.043, 0.044);
  }

  @Test
  void kindsAddUpAndTheWeightiestIsNamedFirst() {
    add("adware", 0, 0.5, 0.6);
    add("lookup", HOUR, 1, 1.2);
    add("agent", 2 * HOUR, 0.5, 0.6);

    assertThat(signs.probability(2 * HOUR)).isGreaterThan(0.99);
    assertThat(signs.strongestFirst().getFirst().observation()).isEqualTo("lookup");
  }

  private void add(String kind, long second, double weight, double most) {
    Signature signature = new Signature(1, 1, 1, kind, "", 1);
    signs.add(
        new HostSituation.Cause(
            signature,
            null,
            443,
            1,
            Instant.ofEpochSecond(second),
            kind,
            "",
            weight,
            List.of(),
            true),
        1,
        most);
  }
}
