package org.netverdict.ml.traffic;

import org.netverdict.core.Address;

/**
 * How many home hosts call each address and each network. It is counted from the conversations when
 * a finding needs it, so a flow pays nothing for it.
 */
final class Popularity {
  private static final int MOST_SLOTS = 1 << 22;
  private static final int MOST_PROBES = 32;

  /** A site with more conversations is counted again only after some time or much change. */
  private static final int ALWAYS_EXACT_ROWS = 2_048;

  private static final long STALE_SECONDS = 120;
  private static final int COUNT_BITS = 16;
  private static final int TAG_BITS = 20;
  private static final int PRINT_SHIFT = COUNT_BITS + TAG_BITS;
  private static final long COUNT_MASK = (1 << COUNT_BITS) - 1;

  private final Callers callers;

  /** Each holds part of a hash, the last host that was counted, and the count. */
  private long[] slots = new long[1];

  private long countedChanges = -1;
  private long countedSecond;
  private int countedRows;

  Popularity(Callers callers) {
    this.callers = callers;
  }

  /** Brings the counts, and each home host's number of outside peers, near enough up to date. */
  void refresh(long second) {
    long changes = callers.changes() - countedChanges;
    if (changes == 0
        || (countedRows > ALWAYS_EXACT_ROWS
            && changes < countedRows / 8
            && Math.abs(second - countedSecond) < STALE_SECONDS)) {
      return;
    }
    countedChanges = callers.changes();
    countedSecond = second;
    countedRows = callers.home().stream().mapToInt(caller -> caller.table.size()).sum();
    slots = new long[Math.min(MOST_SLOTS, 8 * Integer.highestOneBit(countedRows + 1))];
    int tag = 0;
    for (Caller caller : callers.home()) {
      tag = (tag + 1) & ((1 << TAG_BITS) - 1);
      caller.outsidePeers = 0;
      ConversationTable table = caller.table;
      for (int row = 0; row < table.size(); row++) {
        count(ofNetwork(table.high(row), table.low(row)), tag);
        if (count(Hashes.of(table.high(row), table.low(row)), tag)
            && !table.has(row, ConversationTable.TO_HOME)
            && !Ports.isInfrastructure(table.port(row))) {
          caller.outsidePeers++;
        }
      }
    }
  }

  int hostsCalling(Address address) {
    return countOf(Hashes.of(address.high(), address.low()));
  }

  int hostsCallingNetwork(Address address) {
    return countOf(ofNetwork(address.high(), address.low()));
  }

  private int countOf(long hash) {
    int slot = slot(hash);
    return slot < 0 ? 0 : (int) (slots[slot] & COUNT_MASK);
  }

  /** Counts a host, and tells whether it had not been counted there. */
  private boolean count(long hash, int tag) {
    int slot = slot(hash);
    long marked = (hash >>> PRINT_SHIFT) << TAG_BITS | tag;
    if (slot < 0 || slots[slot] >>> COUNT_BITS == marked) {
      return slot < 0;
    }
    slots[slot] = marked << COUNT_BITS | Math.min(COUNT_MASK, (slots[slot] & COUNT_MASK) + 1);
    return true;
  }

  private int slot(long hash) {
    for (int probe = 0; probe < MOST_PROBES; probe++) {
      int slot = ((int) hash + probe) & (slots.length - 1);
      if (slots[slot] == 0 || (slots[slot] ^ hash) >>> PRINT_SHIFT == 0) {
        return slot;
      }
    }
    return -1;
  }

  private static long ofNetwork(long high, long low) {
    return high == 0 ? Hashes.of(1, low >>> 8) : Hashes.of(high >>> 16, 1);
  }
}
