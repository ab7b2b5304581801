package org.netverdict.ml.ddos;

/**
 * Which networks have lately had suspect TCP traffic, roughly: it may also say yes for others.
 * Completed connections are most of all flows, and matter only as a measure for such traffic, so
 * this spares them the look-ups.
 */
final class SuspectTcpNetworks {
  private static final int SLOTS = 1024;
  private static final int SECONDS = 30;

  private final long[] marked = new long[SLOTS];

  void mark(long high, long networkLow, long second) {
    marked[slot(high, networkLow)] = second;
  }

  boolean covers(long high, long networkLow, long second) {
    return Math.abs(second - marked[slot(high, networkLow)]) <= SECONDS;
  }

  private static int slot(long high, long networkLow) {
    return (int) FloodTarget.hash(high, networkLow) & (SLOTS - 1);
  }
}
