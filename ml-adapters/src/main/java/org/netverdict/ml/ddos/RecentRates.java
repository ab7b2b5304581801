package org.netverdict.ml.ddos;

import java.time.Instant;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The last few values of a rate, by the index of their interval. It grows as they come. */
final class RecentRates {
  static final int LENGTH = 24;

  private float[] values = {};
  private long newest;

  /** Records a value. Intervals skipped on the way get the filler. */
  void put(long index, double value, double filler) {
    if (values.length == 0 || index <= newest - LENGTH) {
      values = new float[1];
      newest = index;
    } else if (index > newest) {
      int shift = (int) Math.min(LENGTH, index - newest);
      int kept = Math.min(values.length, LENGTH - shift);
      float[] next = kept + shift == values.length ? values : new float[kept + shift];
      System.arraycopy(values, values.length - kept, next, 0, kept);
      Arrays.fill(next, kept, next.length, (float) filler);
      values = next;
      newest = index;
    }
    int at = values.length - 1 - (int) (newest - index);
    if (at >= 0) {
      values[at] = (float) value;
    }
  }

  /** Returns the end of the interval in which traffic ends. */
  static Instant endOfInterval(long end, double intervalSeconds) {
    long step = (long) Math.ceil(intervalSeconds);
    return Instant.ofEpochSecond(Math.ceilDiv(end, step) * step);
  }

  RecentRates copy() {
    RecentRates copy = new RecentRates();
    copy.values = values.clone();
    copy.newest = newest;
    return copy;
  }

  /** Returns the values up to an interval, the oldest first. */
  double[] upTo(long index) {
    int count = (int) Math.max(0, values.length - Math.max(0, newest - index));
    return IntStream.range(0, count).mapToDouble(i -> values[i]).toArray();
  }
}
