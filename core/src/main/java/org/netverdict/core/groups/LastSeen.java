package org.netverdict.core.groups;

import java.util.Arrays;

/**
 * When each peer or port of a group was last seen. A tally counts each once, in that second, and so
 * has the distinct values of every span.
 */
final class LastSeen {
  /** Past this, the longest unseen are forgotten, and distinct counts stop rising. */
  private static final int MOST = 12_000;

  /** Open addressing. A slot is a value above its second, which is never 0. */
  private long[] slots = new long[2];

  private int size;

  int bytes() {
    return slots.length * Long.BYTES;
  }

  /** Notes a value, and returns the second in which it was last seen before, or 0. */
  int see(int value, int second, SpanCounts tally, int measure) {
    int slot = slotOf(value);
    int before = (int) slots[slot];
    if (before < second) {
      if (before > tally.now() - SpanCounts.HOUR_SECONDS - 60 && before > 0) {
        tally.remove(before, measure);
      }
      tally.add(second, measure);
      slots[slot] = (long) value << 32 | second;
      if (before == 0 && ++size * 4 > slots.length * 3) {
        forget(tally.now() - SpanCounts.HOUR_SECONDS - 60, tally, measure);
      }
    }
    return before;
  }

  /** Forgets what was last seen up to and with a second, and makes room. */
  void forget(int second, SpanCounts tally, int measure) {
    long[] old = slots;
    int live = 0;
    for (int i = 0; i < old.length; i++) {
      if ((int) old[i] > Math.max(0, second)) {
        old[live++] = Long.rotateLeft(old[i], 32);
      }
    }
    size = Math.min(live, MOST);
    if (live > size) {
      Arrays.sort(old, 0, live);
    }
    slots = new long[Integer.highestOneBit(Math.max(1, size * 3 / 2)) * 2];
    for (int i = 0; i < live; i++) {
      if (i < live - size) {
        tally.remove((int) (old[i] >> 32), measure);
      } else {
        slots[slotOf((int) old[i])] = Long.rotateLeft(old[i], 32);
      }
    }
  }

  private int slotOf(int value) {
    int mask = slots.length - 1;
    int slot = (int) ((value * 0x9E3779B97F4A7C15L) >>> 40) & mask;
    while (slots[slot] != 0 && (int) (slots[slot] >> 32) != value) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
