package org.netverdict.ml.ddos;

import java.util.Arrays;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What one step's flows add to the windows of one target, and what else was known of it then. */
final class PartialWindows {
  /** A longer flow fills only its last ten minutes, at its true rate. */
  static final int MOST_WINDOWS_OF_A_FLOW = 60;

  /** By index: the epoch second over {@link FlowWindow#SECONDS}. */
  final TreeMap<Long, FlowWindow> windows = new TreeMap<>();

  /** The target's mean rate by kind before these flows. */
  float[] usual = {};

  /** Whether the exporter had been sending long enough for {@link #usual} to mean something. */
  boolean usualIsKnown;

  /** Examples of the host's traffic, as {@link UsualFlows} packs them. */
  long[] usualFlows = {};

  long longestFlowMillis;

  /** Whether an answer to any of these flows would have been seen. */
  boolean twoWay = true;

  float connections;
  float suspectTcp;

  /** The address that a NAT device translated into the target's, as a low half; or 0. */
  long publicLow;

  /** The step until which this waits for the answers to its flows; 0 if it has not waited. */
  long heldUntil;

  /** The collectors whose means are in {@link #usual}, where theirs are being merged. */
  private Set<Integer> collectors = Set.of();

  private transient @Nullable FlowWindow latest;
  private transient long latestIndex;

  /** Takes a part of some traffic, and the milliseconds of its window between which it lies. */
  interface Spread {
    void add(FlowWindow window, double share, int from, int to);
  }

  /** Spreads traffic evenly over the windows that it covers. */
  void spread(long startMillis, long endMillis, long exported, Spread spread) {
    long last = Math.floorDiv(endMillis - 1, FlowWindow.MILLIS);
    long first =
        Math.max(Math.floorDiv(startMillis, FlowWindow.MILLIS), last - MOST_WINDOWS_OF_A_FLOW + 1);
    for (long index = first; index <= last; index++) {
      long opens = index * FlowWindow.MILLIS;
      int from = (int) Math.max(0, startMillis - opens);
      int to = (int) Math.min(FlowWindow.MILLIS, endMillis - opens);
      FlowWindow window = window(index);
      window.exported = Math.max(window.exported, exported);
      spread.add(window, (to - from) / (double) (endMillis - startMillis), from, to);
    }
  }

  /** Takes over a collector's windows. */
  void merge(PartialWindows other, int collector) {
    other.windows.forEach((index, part) -> window(index).merge(part));
    collectors = new TreeSet<>(collectors);
    if (collectors.add(collector)) {
      usualIsKnown = other.usualIsKnown && (usualIsKnown || usual.length == 0);
      usual = Arrays.copyOf(usual, FloodKind.ALL.size());
      for (int kind = 0; kind < other.usual.length; kind++) {
        usual[kind] += other.usual[kind];
      }
      connections += other.connections;
      suspectTcp += other.suspectTcp;
    }
    usualFlows = other.usualFlows.length > usualFlows.length ? other.usualFlows : usualFlows;
    longestFlowMillis = Math.max(longestFlowMillis, other.longestFlowMillis);
    twoWay &= other.twoWay;
    publicLow = Math.max(publicLow, other.publicLow);
  }

  /** Tells whether this came from collectors, which have completed it. */
  boolean isCollected() {
    return !collectors.isEmpty();
  }

  private FlowWindow window(long index) {
    if (latest == null || latestIndex != index) {
      latest = windows.computeIfAbsent(index, _ -> new FlowWindow());
      latestIndex = index;
    }
    return latest;
  }
}
