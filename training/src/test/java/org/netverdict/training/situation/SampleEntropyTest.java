package org.netverdict.training.situation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.core.Statistics;
import weka.core.Utils;

class SampleEntropyTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void agreesWithTheDefinition(int scale) {
    double[] series = alertTypes(1500);

    assertThat(SampleEntropy.atScale(series, scale))
        .isCloseTo(byDefinition(series, scale), within(1e-12));
  }

  @Test
  void theEstimateForALongSeriesIsWithinTwoPercent() {
    double[] series = alertTypes(12_000);
    double exact = byDefinition(series, 1);

    assertThat(SampleEntropy.atScale(series, 1)).isCloseTo(exact, within(0.02 * exact));
  }

  /** Costa, Goldberger and Peng (2005), appendix A; 2.185 at scale 1. */
  @ParameterizedTest
  @ValueSource(ints = {1, 4, 20})
  void aMillionValuesOfWhiteNoiseHaveThePublishedEntropy(int scale) {
    Random random = new Random(3);
    double[] noise = new double[1_000_000];
    Arrays.setAll(noise, i -> random.nextGaussian());
    double published =
        -Math.log(2 * Statistics.normalProbability(0.2 * Math.sqrt(scale / 2.0)) - 1);

    assertThat(SampleEntropy.atScale(noise, scale)).isCloseTo(published, within(0.03));
  }

  @Test
  void aRepeatingSeriesHasNoneAndATooShortOneNoValue() {
    assertThat(SampleEntropy.atScale(IntStream.range(0, 300).mapToDouble(i -> i % 3).toArray(), 1))
        .isZero();
    assertThat(SampleEntropy.atScale(new double[] {1, 2, 3}, 2)).isNaN();
  }

  /** Makes runs of one signature, as sensors do. */
  private static double[] alertTypes(int length) {
    Random random = new Random(5);
    double[] series = new double[length];
    for (int i = 1; i < length; i++) {
      series[i] = random.nextInt(3) == 0 ? random.nextInt(40) : series[i - 1];
    }
    return series;
  }

  private static double byDefinition(double[] series, int scale) {
    double tolerance = 0.2 * Math.sqrt(Utils.variance(series));
    double[] means = new double[series.length / scale];
    Arrays.setAll(
        means, i -> Arrays.stream(series, i * scale, (i + 1) * scale).average().orElseThrow());
    return -Math.log((double) matches(means, 3, tolerance) / matches(means, 2, tolerance));
  }

  private static long matches(double[] series, int length, double tolerance) {
    long matches = 0;
    for (int i = 0; i < series.length - 2; i++) {
      for (int j = 0; j < i; j++) {
        int same = 0;
        while (same < length && Math.abs(series[i + same] - series[j + same]) <= tolerance) {
          same++;
        }
        matches += same == length ? 1 : 0;
      }
    }
    return matches;
  }
}
