package org.netverdict.ml.health;

import java.util.Arrays;

/** A count over about the last five minutes. */
final class RecentCount {
  private static final int SLOT_SECONDS = 30;

  private final long[] slots = new long[10];
  private long newest;

  /** Adds to the count, and returns it. */
  long add(long second, long count) {
    long slot = second / SLOT_SECONDS;
    for (long stale = Math.max(newest, slot - slots.length) + 1; stale <= slot; stale++) {
      slots[Math.floorMod(stale, slots.length)] = 0;
    }
    newest = slot;
    slots[Math.floorMod(slot, slots.length)] += count;
    return Arrays.stream(slots).sum();
  }
}
