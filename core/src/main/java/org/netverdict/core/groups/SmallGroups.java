package org.netverdict.core.groups;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/**
 * The recent alerts of groups that are too small for any rule, chained by the hash of their group.
 * Such an alert costs one counter, where a window would cost a dozen objects. Nothing here is
 * saved: it is made again from the recent alerts.
 */
final class SmallGroups {
  private static final int BUCKETS = 1 << 17;

  /**
   * A bucket is its latest alert's number, its period, and its counts in that and the one before.
   */
  private static final int ROW = 4;

  private final int span;
  private final double floor;
  private final int[] buckets = new int[BUCKETS * ROW];
  private final int[] gapToPrevious = new int[RecentAlerts.MOST];
  private final BitSet asleep = new BitSet(RecentAlerts.MOST);
  private final BitSet withWindow = new BitSet(BUCKETS);

  /**
   * Takes the fewest alerts with which a rule can match, and the longest span in which it counts.
   */
  SmallGroups(double floor, int span) {
    this.floor = floor;
    this.span = span;
  }

  int span() {
    return span;
  }

  /** Counts an alert, and tells whether its group may have reached the floor. A no is certain. */
  boolean count(GroupKey key, long second) {
    int row = bucketOf(key) * ROW;
    int period = (int) (second / span);
    if (period > buckets[row + 1]) {
      buckets[row + 3] = period == buckets[row + 1] + 1 ? buckets[row + 2] : 0;
      buckets[row + 2] = 0;
      buckets[row + 1] = period;
    }
    buckets[row + 2]++;
    return buckets[row + 2] + buckets[row + 3] >= floor;
  }

  void noteWindow(GroupKey key) {
    withWindow.set(bucketOf(key));
  }

  boolean mayHaveWindow(GroupKey key) {
    return withWindow.get(bucketOf(key));
  }

  void add(GroupKey key, long number) {
    int row = bucketOf(key) * ROW;
    gapToPrevious[slotOf(number)] = (int) number + 1 - buckets[row];
    buckets[row] = (int) number + 1;
    asleep.set(slotOf(number));
  }

  boolean has(long number) {
    return asleep.get(slotOf(number));
  }

  void remove(long number) {
    asleep.clear(slotOf(number));
  }

  /** Returns the numbers of the alerts that may be the group's, the oldest first. */
  Deque<Long> candidates(GroupKey key, RecentAlerts recent) {
    Deque<Long> numbers = new ArrayDeque<>();
    long number = recent.end();
    int gap = (int) number + 1 - buckets[bucketOf(key) * ROW];
    while (gap > 0 && number - gap >= recent.first()) {
      number -= gap;
      if (has(number)) {
        numbers.addFirst(number);
      }
      gap = gapToPrevious[slotOf(number)];
    }
    return numbers;
  }

  private static int bucketOf(GroupKey key) {
    return key.hashCode() & (BUCKETS - 1);
  }

  private static int slotOf(long number) {
    return (int) number & (RecentAlerts.MOST - 1);
  }
}
