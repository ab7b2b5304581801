package org.netverdict.ml.ddos;

import org.netverdict.core.event.Flow;

/**
 * Finds the sources that open many connections to one port of one host, in a table small enough for
 * the CPU's cache. Sources that share a cell wear each other down, so a count is never too high.
 */
final class ConnectionCounter {
  private static final int CELLS = 1 << 13;
  private static final int BUSY = 20;
  private static final int COUNT = 0xff;
  private static final int SECOND = 0xff00;
  private static final int TAG = 0xffff_0000;

  private int[] cells = {};

  /** Counts a connection, and tells whether its source has lately opened many. */
  boolean isBusy(Flow flow, long second) {
    if (cells.length == 0) {
      cells = new int[CELLS];
    }
    long hash =
        FloodTarget.hash(
            flow.sourceLow + flow.sourceHigh,
            flow.destinationLow + flow.destinationHigh + ((long) flow.destinationPort << 48));
    int at = (int) hash & (CELLS - 1);
    int cell = cells[at];
    int now = (int) second << 8 & SECOND;
    int elapsed = (now - (cell & SECOND) & SECOND) >> 8;
    int count = (cell & COUNT) >> Math.min(8, elapsed);
    int tag = (int) (hash >>> 32) & TAG;
    if ((cell & TAG) != tag && count > 0) {
      cells[at] = (cell & TAG) | now | (count - 1);
      return false;
    }
    cells[at] = tag | now | Math.min(COUNT, count + 1);
    return count >= BUSY;
  }
}
