package org.netverdict.ml.situation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.netverdict.core.facts.AlertStream;

/**
 * One host's most frequent triples of signature, source and destination, with their hourly counts.
 * Shares are of the host's own alerts, so no other host's traffic changes what is periodic here.
 */
final class Streams {
  private static final int CAPACITY = 6;
  private static final int MOST_HOURS = 96;
  private static final int HOURS_A_DAY = 24;
  private static final int[] NO_HOURS = {};

  /** An hour with more than this many times the usual peak is a burst, not the period. */
  private static final int BURST = 2;

  /** One triple. The host is one of its ends. */
  static final class Triple {
    long key;
    long hour;
    double recent;
    int thisHour;
    int peak;
    int[] hours = NO_HOURS;
    boolean periodic;

    boolean isPeriodicNow() {
      return periodic && thisHour <= BURST * peak;
    }
  }

  private List<Triple> triples = new ArrayList<>(CAPACITY);
  private double recent;
  private long day;

  /**
   * Counts an alert. The first in each hour has its triple measured and put to the test.
   *
   * @param key the signature's hash in the high half, and that of peer and direction in the low
   */
  Triple count(long key, long hour, Predicate<AlertStream> test) {
    age(Math.floorDiv(hour, HOURS_A_DAY));
    Triple triple = find(key, hour);
    if (hour > triple.hour) {
      closeHours(triple, hour);
      Periodicity period = Periodicity.of(triple.hours);
      triple.periodic = period.hours() > 0 && test.test(measure(triple, period));
    }
    triple.thisHour++;
    triple.recent++;
    recent++;
    return triple;
  }

  /** Halves the counts each day, so that shares are those of about the last day. */
  private void age(long today) {
    if (today > day) {
      double kept = Math.pow(0.5, (double) (today - day));
      recent *= kept;
      triples.forEach(triple -> triple.recent *= kept);
      day = today;
    }
  }

  private Triple find(long key, long hour) {
    int rarest = 0;
    for (int i = 0; i < triples.size(); i++) {
      Triple triple = triples.get(i);
      if (triple.key == key) {
        return triple;
      }
      if (triple.recent < triples.get(rarest).recent) {
        rarest = i;
      }
    }
    Triple fresh = new Triple();
    fresh.key = key;
    fresh.hour = hour;
    if (triples.size() < CAPACITY) {
      triples.add(fresh);
    } else {
      triples.set(rarest, fresh);
    }
    return fresh;
  }

  private static void closeHours(Triple triple, long hour) {
    int before = triple.hours.length;
    int passed = (int) Math.min(hour - triple.hour, MOST_HOURS + 1);
    int[] all = Arrays.copyOf(triple.hours, before + passed);
    all[before] = triple.thisHour;
    triple.hours = Arrays.copyOfRange(all, Math.max(0, all.length - MOST_HOURS), all.length);
    triple.peak = Arrays.stream(triple.hours).max().orElse(0);
    triple.thisHour = 0;
    triple.hour = hour;
  }

  private AlertStream measure(Triple triple, Periodicity period) {
    double ofSignature = 0;
    for (Triple other : triples) {
      ofSignature += other.key >> 32 == triple.key >> 32 ? other.recent : 0;
    }
    return new AlertStream(
        ofSignature / recent,
        triple.recent / ofSignature,
        triple.hours.length,
        period.hours(),
        period.regularity());
  }
}
