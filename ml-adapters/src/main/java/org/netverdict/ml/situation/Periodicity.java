package org.netverdict.ml.situation;

/**
 * The period of a series of hourly counts.
 *
 * @param regularity the autocorrelation at that lag. It is not centred, so that a steady stream,
 *     whose period is an hour or less, scores 1 rather than nothing.
 */
record Periodicity(int hours, double regularity) {
  private static final int LONGEST_HOURS = 24;

  /** A longer period must be this much better, because multiples of the true one score as well. */
  private static final double MARGIN = 0.01;

  /** Finds the best period of which the counts show two in full and the start of a third. */
  static Periodicity of(int[] counts) {
    Periodicity best = new Periodicity(0, 0);
    for (int lag = 1; lag <= LONGEST_HOURS && 2 * lag < counts.length; lag++) {
      double product = 0;
      double early = 0;
      double late = 0;
      for (int hour = lag; hour < counts.length; hour++) {
        product += (double) counts[hour] * counts[hour - lag];
        early += (double) counts[hour - lag] * counts[hour - lag];
        late += (double) counts[hour] * counts[hour];
      }
      double regularity = product == 0 ? 0 : product / Math.sqrt(early * late);
      if (regularity > best.regularity + MARGIN) {
        best = new Periodicity(lag, regularity);
      }
    }
    return best;
  }
}
