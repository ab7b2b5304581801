package org.netverdict.ml.situation;

import java.util.Arrays;
import java.util.function.Predicate;
import org.netverdict.core.facts.AlertStream;

/**
 * One host's most frequent triples of signature, source and destination, with their hourly counts.
 * Shares are of the host's own alerts, so no other host's traffic changes what is periodic here.
 */
final class PeriodicStreams {
  private static final int CAPACITY = 6;
  private static final int MOST_HOURS = 96;
  private static final int HOURS_A_DAY = 24;

  /** An hour with more than this many times the usual peak is a burst, not the period. */
  private static final int BURST = 2;

  // A triple's fields. All triples share one array, because most come once and are replaced.
  private static final int KEY = 0;
  private static final int RECENT = 1;
  private static final int HOUR = 2;
  private static final int THIS_HOUR = 3;
  private static final int PERIODIC_UP_TO = 4;
  private static final int WIDTH = 5;

  private long[] triples = new long[CAPACITY * WIDTH];
  private int[][] closedHours = new int[CAPACITY][0];
  private int withHistory;
  private long recent;
  private long day;

  PeriodicStreams copy() {
    PeriodicStreams copy = new PeriodicStreams();
    copy.triples = triples.clone();
    copy.closedHours = closedHours.clone();
    copy.withHistory = withHistory;
    copy.recent = recent;
    copy.day = day;
    return copy;
  }

  /**
   * Counts alike alerts, and tells whether they are part of a periodic stream. The first alert in
   * each hour has its triple measured and put to the test, if the period has led one to expect it.
   *
   * @param key the signature's hash in the high half, and that of peer and direction in the low
   */
  boolean count(long key, long hour, int times, Predicate<AlertStream> test) {
    age(Math.floorDiv(hour, HOURS_A_DAY));
    int at = find(key, hour);
    if (hour > triples[at + HOUR]) {
      int[] counts = closeHours(at, hour);
      Periodicity period = Periodicity.of(counts);
      boolean isDue = period.hours() > 0 && counts[counts.length - period.hours()] > 0;
      boolean periodic = isDue && test.test(measure(at, counts.length, period));
      triples[at + PERIODIC_UP_TO] =
          periodic ? (long) BURST * Arrays.stream(counts).max().orElse(0) : 0;
    }
    recent += times;
    triples[at + RECENT] += times;
    triples[at + THIS_HOUR] += times;
    return triples[at + THIS_HOUR] <= triples[at + PERIODIC_UP_TO];
  }

  /** Halves the counts each day, so that shares are those of about the last day. */
  private void age(long today) {
    if (today > day) {
      double kept = Math.pow(0.5, (double) (today - day));
      recent = Math.round(recent * kept);
      for (int at = 0; at < triples.length; at += WIDTH) {
        triples[at + RECENT] = Math.round(triples[at + RECENT] * kept);
      }
      day = today;
    }
  }

  private int find(long key, long hour) {
    int rarest = 0;
    for (int at = 0; at < triples.length; at += WIDTH) {
      if (triples[at + KEY] == key && triples[at + RECENT] > 0) {
        return at;
      }
      if (triples[at + RECENT] < triples[rarest + RECENT]) {
        rarest = at;
      }
    }
    Arrays.fill(triples, rarest, rarest + WIDTH, 0);
    triples[rarest + KEY] = key;
    triples[rarest + HOUR] = hour;
    withHistory &= ~(1 << (rarest / WIDTH));
    return rarest;
  }

  private int[] closeHours(int at, long hour) {
    int slot = at / WIDTH;
    int[] before = (withHistory & (1 << slot)) == 0 ? new int[0] : closedHours[slot];
    int[] all =
        Arrays.copyOf(
            before, before.length + (int) Math.min(hour - triples[at + HOUR], MOST_HOURS + 1));
    all[before.length] = (int) triples[at + THIS_HOUR];
    closedHours[slot] = Arrays.copyOfRange(all, Math.max(0, all.length - MOST_HOURS), all.length);
    withHistory |= 1 << slot;
    triples[at + THIS_HOUR] = 0;
    triples[at + HOUR] = hour;
    return closedHours[slot];
  }

  private AlertStream measure(int at, int hours, Periodicity period) {
    double ofSignature = 0;
    for (int other = 0; other < triples.length; other += WIDTH) {
      if (triples[other + KEY] >> 32 == triples[at + KEY] >> 32) {
        ofSignature += (double) triples[other + RECENT];
      }
    }
    return new AlertStream(
        ofSignature / recent,
        triples[at + RECENT] / ofSignature,
        hours,
        period.hours(),
        period.regularity());
  }
}
