package org.netverdict.ml.traffic;

/** A conversation's bytes each way in the five-minute slots of its latest hour. */
final class HourlyBytes {
  static final long SLOT_MILLIS = 300_000;
  private static final long HOUR_MILLIS = 3_600_000;
  private static final int SLOTS = 13;

  private final long[] bytes = new long[2 * SLOTS];
  private long latest = Long.MIN_VALUE / 2;

  /** Spreads a record evenly over its time. */
  void add(long start, long end, long out, long in) {
    long last = Math.floorDiv(end, SLOT_MILLIS);
    for (long slot = Math.max(latest + 1, last - SLOTS + 1); slot <= last; slot++) {
      bytes[at(slot)] = 0;
      bytes[at(slot) + 1] = 0;
    }
    latest = Math.max(latest, last);
    long first = Math.floorDiv(start, SLOT_MILLIS);
    for (long slot = Math.max(first, latest - SLOTS + 1); slot <= last; slot++) {
      long inSlot = Math.min(end, (slot + 1) * SLOT_MILLIS) - Math.max(start, slot * SLOT_MILLIS);
      double share = first == last ? 1 : (double) inSlot / (double) (end - start);
      bytes[at(slot)] += Math.round((double) out * share);
      bytes[at(slot) + 1] += Math.round((double) in * share);
    }
  }

  /** Returns the bytes one way in the hour up to a time in the latest slot. */
  long sum(boolean out, long until) {
    int side = out ? 0 : 1;
    long oldest = latest - SLOTS + 1;
    long covered = Math.clamp((oldest + 1) * SLOT_MILLIS - (until - HOUR_MILLIS), 0, SLOT_MILLIS);
    long sum = Math.round((double) bytes[at(oldest) + side] * (double) covered / SLOT_MILLIS);
    for (long slot = oldest + 1; slot <= latest; slot++) {
      sum += bytes[at(slot) + side];
    }
    return sum;
  }

  private static int at(long slot) {
    return 2 * Math.floorMod(slot, SLOTS);
  }
}
