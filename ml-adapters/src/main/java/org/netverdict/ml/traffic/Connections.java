package org.netverdict.ml.traffic;

import java.util.Arrays;

/** The connections of one conversation: how many there were, and the times of the latest. */
final class Connections {
  private static final int KEPT = 32;
  private static final int FEWEST_GAPS = 6;
  private static final int PORT_BITS = 17;
  private static final int START_SHIFT = PORT_BITS + 1;
  private static final long FAILED = 1L << PORT_BITS;

  /** Connections this close are one call. The tighter and the looser reading are both tried. */
  private static final long[] CALL_MILLIS = {1_000, 15_000};

  /** The usual time between calls, and how alike those times are. */
  record Timing(double intervalSeconds, double regularity) {
    static final Timing NONE = new Timing(0, 0);
  }

  int count;
  int failures;

  /** Start, failure and source port, in order of start. */
  private long[] starts = new long[4];

  private int[] millis = new int[4];
  private int size;

  /**
   * Adds a record to the connection from that port which began at most so long before, and tells
   * whether there is one.
   */
  boolean extend(int port, long start, long end, boolean answered, long withinMillis) {
    for (int i = size - 1; i >= 0; i--) {
      long began = starts[i] >> START_SHIFT;
      if ((starts[i] & (FAILED - 1)) == port + 1 && Math.abs(start - began) <= withinMillis) {
        millis[i] = Math.clamp(end - began, millis[i], Integer.MAX_VALUE);
        if (answered && (starts[i] & FAILED) != 0) {
          starts[i] &= ~FAILED;
          failures--;
        }
        return true;
      }
    }
    return false;
  }

  void add(int port, long start, long end, boolean failed) {
    if (count < Integer.MAX_VALUE) {
      count++;
      failures += failed ? 1 : 0;
    }
    long entry = start << START_SHIFT | (failed ? FAILED : 0) | (port + 1);
    if (size == KEPT) {
      if (entry < starts[0]) {
        return;
      }
      size--;
      System.arraycopy(starts, 1, starts, 0, size);
      System.arraycopy(millis, 1, millis, 0, size);
    } else if (size == starts.length) {
      starts = Arrays.copyOf(starts, 2 * size);
      millis = Arrays.copyOf(millis, 2 * size);
    }
    int at = size++;
    for (; at > 0 && starts[at - 1] > entry; at--) {
      starts[at] = starts[at - 1];
      millis[at] = millis[at - 1];
    }
    starts[at] = entry;
    millis[at] = Math.clamp(end - start, 0, Integer.MAX_VALUE);
  }

  /** Reads the newest entry. The result means nothing. */
  long fetch() {
    return starts[size - 1] + millis[size - 1];
  }

  double meanSeconds() {
    return Arrays.stream(millis, 0, size).average().orElse(0) / 1000;
  }

  double perMinute() {
    return size < 2 ? 0 : (size - 1) * 60_000.0 / Math.max(1000, start(size - 1) - start(0));
  }

  Timing timing() {
    Timing best = Timing.NONE;
    for (long call : CALL_MILLIS) {
      Timing timing = timing(call);
      best = timing.regularity() > best.regularity() ? timing : best;
    }
    return best;
  }

  /** One less the mean distance of a gap from the median gap, as a share of it and at most one. */
  private Timing timing(long callMillis) {
    long[] gaps = new long[size];
    int found = 0;
    long call = start(0);
    for (int i = 1; i < size; i++) {
      if (start(i) - start(i - 1) > callMillis) {
        gaps[found++] = start(i) - call;
        call = start(i);
      }
    }
    if (found < FEWEST_GAPS) {
      return Timing.NONE;
    }
    Arrays.sort(gaps, 0, found);
    double median = (double) gaps[found / 2];
    double off = 0;
    for (int i = 0; i < found; i++) {
      off += Math.min(1, Math.abs((double) gaps[i] - median) / median);
    }
    return new Timing(median / 1000, 1 - off / found);
  }

  private long start(int index) {
    return starts[index] >> START_SHIFT;
  }
}
