package org.netverdict.ml.ddos;

import org.jspecify.annotations.Nullable;

/**
 * What one rate of one subject usually is, learnt from intervals that were no attack.
 *
 * <p>The level follows the last minutes, but counts only up to a multiple of the daily and weekly
 * rhythm or, before there is one, of an anchor that rises slowly. A slow ramp therefore leaves the
 * baseline behind.
 */
public final class Baseline {
  /** A rise that went on for hours, which is expected at the same time on the following days. */
  record LastingRise(long start, long end, double rate) {
    boolean explains(long second) {
      long sinceStart = second - start + 3600;
      return sinceStart >= DAY
          && sinceStart < 8 * DAY
          && sinceStart % DAY <= end - start + 2 * 3600;
    }
  }

  /** With this many intervals learnt, the subject has a history. */
  public static final int SETTLED = 30;

  private static final long DAY = 86_400;

  /** How far back the hourly means reach. */
  static final long REMEMBERED_SECONDS = 8 * DAY;

  private static final double LEVEL_SECONDS = 600;
  private static final double LEVEL_INTERVALS = 12;
  private static final double SPREAD_INTERVALS = 200;
  private static final double BURST_INTERVALS = 600;
  private static final double LEAST_SPREAD = 0.05;

  /** Differences far below the floor mean nothing: this share of it is added to both sides. */
  private static final double SOFTENING = 0.1;

  private int samples;
  private float level;
  private float anchor;
  private float variance;
  private float burst = 1;
  private int sinceBurst;
  private @Nullable HourlyMeans rhythm;
  private @Nullable LastingRise lastingRise;

  /** Returns the baseline of a subject that is known to have been at this rate. */
  static Baseline settledAt(double rate) {
    Baseline baseline = new Baseline();
    baseline.samples = SETTLED;
    baseline.level = (float) rate;
    baseline.anchor = (float) rate;
    return baseline;
  }

  /** Returns how far a rate is above another, ignoring what is small beside the floor. */
  static double ratio(double rate, double usual, double floor) {
    return (rate + SOFTENING * floor) / (usual + SOFTENING * floor);
  }

  double expected(long second, double floor, FloodThresholds thresholds) {
    double seasonal = rhythm == null ? -1 : rhythm.at(second);
    if (lastingRise != null && lastingRise.explains(second)) {
      seasonal = Math.max(seasonal, lastingRise.rate());
    }
    double reference = seasonal < 0 ? anchor : seasonal;
    return Math.max(seasonal, Math.min(level, thresholds.growth * (reference + SOFTENING * floor)));
  }

  void learn(long second, double seconds, double rate, double floor, FloodThresholds thresholds) {
    double soft = SOFTENING * floor;
    double rise = samples == 0 ? 1 : ratio(rate, level, floor);
    samples = Math.min(samples + 1, 1_000_000);
    boolean settled = samples > SETTLED;
    learnSpread(rise, settled ? thresholds.growth : Double.MAX_VALUE);
    double clipped = settled ? Math.min(rate, thresholds.growth * (level + soft)) : rate;
    double pace = Math.max(1.0 / samples, Math.min(1 / LEVEL_INTERVALS, seconds / LEVEL_SECONDS));
    level += (float) (pace * (clipped - level));
    double most = Math.pow(2, seconds / thresholds.doublingSeconds);
    double move = Math.max(1 / most, Math.min(most, ratio(level, anchor, floor)));
    anchor = settled ? (float) Math.max(0, (anchor + soft) * move - soft) : level;
    if (rhythm == null && settled && level >= soft) {
      rhythm = new HourlyMeans();
    }
    if (rhythm != null) {
      rhythm.learn(second, rate);
    }
  }

  /** Learns that the rate was about this, and too low to be watched, between two times. */
  void learnQuiet(long from, long to, double rate) {
    level = (float) Math.min(level, rate);
    for (long second = Math.max(from, to - REMEMBERED_SECONDS);
        rhythm != null && second < to;
        second += 3600) {
      rhythm.learn(second, level);
    }
  }

  void expectDaily(LastingRise rise) {
    lastingRise = rise;
  }

  int samples() {
    return samples;
  }

  /** Returns the highest multiple of its level that the rate reaches from time to time. */
  double burst() {
    return burst;
  }

  /** Returns the usual distance of the rate from its level, on a logarithmic scale. */
  double spread() {
    return LEAST_SPREAD + Math.sqrt(variance);
  }

  /** Once settled, only modest bursts are learnt, or each missed attack would hide a larger one. */
  private void learnSpread(double rise, double mostRise) {
    double logRise = Math.log(Math.min(rise, Math.max(burst, mostRise)));
    variance += (float) ((logRise * logRise - variance) / Math.min(samples, SPREAD_INTERVALS));
    sinceBurst = rise >= 0.7 * burst ? 0 : sinceBurst + 1;
    burst = (float) Math.max(burst, Math.min(rise, mostRise));
    if (sinceBurst > BURST_INTERVALS) {
      burst = (float) Math.sqrt(burst);
      sinceBurst = 0;
    }
  }
}
