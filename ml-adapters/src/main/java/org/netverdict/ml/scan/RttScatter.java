package org.netverdict.ml.scan;

import java.util.Arrays;
import org.netverdict.ml.model.Median;

/**
 * Estimates the standard deviation of healthy round-trip times, in milliseconds. A fault only ever
 * makes a terminal slower, so each estimate is taken from the quick side.
 */
final class RttScatter {
  /** A drop counts as at most this many median drops, so that a few odd ones change little. */
  private static final double LARGEST_DROP = 4;

  private RttScatter() {}

  /**
   * From how much quicker terminals were than in their previous healthy scans. Chance moves a time
   * down as often and as far as up, however skewed it is, while a growing queue moves it only up.
   */
  static double ofDrops(double[] drops) {
    if (drops.length == 0) {
      return 0;
    }
    double most = LARGEST_DROP * Median.of(drops);
    double squares = 0;
    for (double drop : drops) {
      squares += Math.min(drop, most) * Math.min(drop, most);
    }
    return Math.sqrt(squares / drops.length / 2);
  }

  /**
   * From the crowd of quick terminals, which ends at the first one that stands clear of it. The
   * crowd holds at least a quarter of them.
   *
   * @param usualMs the round-trip time that sets the least gap
   */
  static double ofCrowd(double[] times, double usualMs, ScanThresholds thresholds) {
    double[] sorted = times.clone();
    Arrays.sort(sorted);
    int least = sorted.length < 4 ? 1 : Math.max(2, (sorted.length + 3) / 4);
    double mean = 0;
    double squares = 0;
    double scatter = 0;
    for (int i = 0; i < sorted.length; i++) {
      double excess = sorted[i] - mean;
      if (i >= least
          && sorted[i] - sorted[i - 1] > thresholds.noise(usualMs, 0)
          && excess > thresholds.noise(usualMs, scatter)) {
        break;
      }
      mean += excess / (i + 1);
      squares += excess * (sorted[i] - mean);
      scatter = i == 0 ? 0 : widened(Math.sqrt(squares / i), i);
    }
    return scatter;
  }

  /** Allows for an estimate from few differences being too small by chance. */
  static double widened(double scatter, int differences) {
    return scatter * (1 + 1.0 / Math.max(1, differences));
  }
}
