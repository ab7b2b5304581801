package org.netverdict.training.situation;

import java.util.SplittableRandom;
import weka.core.Utils;

/**
 * Sample entropy (Richman and Moorman, 2000) with m = 2, at several scales (Costa et al., 2002).
 */
final class SampleEntropy {
  static final int FIRST_SCALE = 2;
  static final int LAST_SCALE = 20;
  private static final double TOLERANCE = 0.2;

  /** Up to this many pairs of templates all are compared; beyond it, a random sample this large. */
  private static final long MOST_PAIRS = 20_000_000;

  /** Sampled pairs come in runs of neighbours, which keeps memory reads cheap. */
  private static final int RUN = 16;

  private final double[] series;
  private final double tolerance;
  private long shortMatches;
  private long longMatches;

  private SampleEntropy(double[] series, double tolerance) {
    this.series = series;
    this.tolerance = tolerance;
  }

  /**
   * Returns the entropy of the means of runs of {@code scale} values, or NaN if no templates match.
   * The tolerance is a fifth of the original series' standard deviation at every scale.
   */
  static double atScale(double[] series, int scale) {
    double[] coarse = new double[series.length / scale];
    for (int i = 0; i < coarse.length * scale; i++) {
      coarse[i / scale] += series[i];
    }
    double deviation = series.length < 2 ? 0 : Math.sqrt(Utils.variance(series));
    return new SampleEntropy(coarse, TOLERANCE * deviation * scale).entropy();
  }

  private double entropy() {
    int templates = series.length - 2;
    if ((long) templates * (templates - 1) / 2 <= MOST_PAIRS) {
      for (int i = 0; i < templates; i++) {
        for (int j = i + 1; j < templates; j++) {
          compare(i, j);
        }
      }
    } else {
      SplittableRandom random = new SplittableRandom(1);
      for (long pairs = 0; pairs < MOST_PAIRS; pairs += RUN) {
        int first = random.nextInt(templates);
        int second = random.nextInt(templates);
        for (int i = 0; i < RUN && first != second; i++) {
          compare((first + i) % templates, (second + i) % templates);
        }
      }
    }
    return longMatches == 0 ? Double.NaN : Math.log((double) shortMatches / longMatches);
  }

  private void compare(int i, int j) {
    if (near(i, j) && near(i + 1, j + 1)) {
      shortMatches++;
      longMatches += near(i + 2, j + 2) ? 1 : 0;
    }
  }

  private boolean near(int i, int j) {
    return Math.abs(series[i] - series[j]) <= tolerance;
  }
}
