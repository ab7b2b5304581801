package org.netverdict.ml.ddos;

import java.util.Arrays;

/** A rate's mean in each hour of the last eight days. */
final class HourlyMeans {
  private static final int DAY = 24;
  private static final int WEEK = 7 * DAY;
  private static final int HOURS = WEEK + DAY;
  private static final float UNKNOWN = -1;

  private final float[] means = new float[HOURS];
  private long hour;
  private int samples;

  /** Whether the last rate was over a day from the present hour, and so was passed over. */
  private boolean jumped;

  HourlyMeans() {
    Arrays.fill(means, UNKNOWN);
  }

  void learn(long second, double rate) {
    long now = Math.floorDiv(second, 3600);
    // One wrong stamp must not wipe the week, so time jumps only when a second rate confirms it.
    jumped = hour != 0 && Math.abs(now - hour) > DAY && !jumped;
    if (jumped) {
      return;
    }
    if (now < hour && now >= hour - DAY) {
      means[slot(now)] = means[slot(now)] == UNKNOWN ? (float) rate : means[slot(now)];
      return;
    }
    samples = now < hour ? 0 : samples;
    for (long next = Math.max(hour + 1, now - HOURS); next <= now; next++) {
      means[slot(next)] = UNKNOWN;
      samples = 0;
    }
    hour = now;
    float before = Math.max(0, means[slot(now)]);
    means[slot(now)] = (float) (before + (rate - before) / ++samples);
  }

  /**
   * Returns the rate around this hour a week ago; failing that, the highest around this hour on any
   * day since; failing that, a negative number.
   */
  double at(long second) {
    long now = Math.floorDiv(second, 3600);
    double usual = around(now - WEEK);
    if (usual < 0) {
      for (int back = DAY; back < WEEK; back += DAY) {
        usual = Math.max(usual, around(now - back));
      }
    }
    return usual;
  }

  /** Takes the neighbouring hours too, for days that start early and for clocks that change. */
  private double around(long centre) {
    float highest = UNKNOWN;
    for (long then = centre - 1; then <= centre + 1; then++) {
      if (then <= hour && then > hour - HOURS) {
        highest = Math.max(highest, means[slot(then)]);
      }
    }
    return highest;
  }

  private static int slot(long hour) {
    return Math.floorMod(hour, HOURS);
  }
}
