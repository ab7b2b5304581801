package org.netverdict.ml.model;

import java.util.Arrays;

/** The middle of some values. */
public final class Median {
  private Median() {}

  /** Returns the middle value, the mean of the middle two, or NaN if there is none. */
  public static double of(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return sorted.length == 0
        ? Double.NaN
        : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
