package org.netverdict.ml.ddos;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.Flow;

/**
 * The {@link Parties} of one target by kind, and the flows yet to be counted in them. Counted one
 * by one among those of other targets, each flow would miss the CPU's cache several times.
 */
final class Mentions {
  private static final int WIDTH = 6;
  private static final int FEWEST = 8;
  private static final int MOST = 128;
  private static final int FROM_HOME = 1 << 8;
  private static final int TO_NETWORK = 1 << 9;

  private final @Nullable Parties[] parties = new Parties[Kind.SUSPECT.size()];
  private long[] waiting = {};
  private int end;
  private int kindsAdded;

  boolean has(Kind kind) {
    return (kindsAdded & (1 << kind.slot())) != 0 || parties[kind.slot()] != null;
  }

  void add(Flow flow, Kind kind, boolean toNetwork, double packets, boolean fromHome) {
    if (end == MOST * WIDTH) {
      countWaiting();
    } else if (end == waiting.length) {
      waiting = Arrays.copyOf(waiting, Math.max(FEWEST * WIDTH, 4 * end));
    }
    kindsAdded |= 1 << kind.slot();
    int marks = kind.slot() | (fromHome ? FROM_HOME : 0) | (toNetwork ? TO_NETWORK : 0);
    waiting[end++] = flow.sourceHigh;
    waiting[end++] = flow.sourceLow;
    waiting[end++] = flow.destinationHigh;
    waiting[end++] = flow.destinationLow;
    waiting[end++] = Double.doubleToRawLongBits(packets);
    waiting[end++] = (flow.sourcePort + 1L) << 40 | (flow.destinationPort + 1L) << 16 | marks;
  }

  /** Returns the parties by the slot of their kind, with every flow counted. */
  @Nullable Parties[] counted() {
    if (end > 0) {
      countWaiting();
      waiting = new long[0];
    }
    return parties;
  }

  private void countWaiting() {
    Flow flow = new Flow();
    for (int at = 0; at < end; at += WIDTH) {
      long rest = waiting[at + 5];
      flow.sourceHigh = waiting[at];
      flow.sourceLow = waiting[at + 1];
      flow.destinationHigh = waiting[at + 2];
      flow.destinationLow = waiting[at + 3];
      flow.sourcePort = (int) (rest >>> 40) - 1;
      flow.destinationPort = (int) (rest >>> 16 & 0xff_ffff) - 1;
      Kind kind = Kind.SUSPECT.get((byte) rest);
      boolean toNetwork = (rest & TO_NETWORK) != 0;
      Parties known = parties[kind.slot()];
      if (known == null) {
        known = Parties.of(kind, toNetwork);
        parties[kind.slot()] = known;
      }
      known.add(
          flow, kind, toNetwork, Double.longBitsToDouble(waiting[at + 4]), (rest & FROM_HOME) != 0);
    }
    end = 0;
  }
}
