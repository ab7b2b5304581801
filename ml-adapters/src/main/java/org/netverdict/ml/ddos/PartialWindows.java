package org.netverdict.ml.ddos;

import java.util.Arrays;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.Flow;

/** What one step's flows add to the windows of one target. */
final class PartialWindows {
  /** A longer flow fills only its last ten minutes, at its true rate. */
  static final int MOST_WINDOWS_OF_A_FLOW = 60;

  private static final int ALWAYS_NAMED = 256;
  private static final int NAMED_ONE_IN = 8;

  /** By index: the epoch second over {@link Window#SECONDS}. */
  final TreeMap<Long, Window> windows = new TreeMap<>();

  final Mentions mentions = new Mentions();

  /** The target's mean rate by kind before these flows, then that of all its traffic. */
  float[] usual = new float[0];

  /** Whether the exporter had been sending long enough for {@link #usual} to mean something. */
  boolean usualIsKnown;

  long longestFlowMillis;

  /** The collectors whose means are in {@link #usual}, where theirs are being merged. */
  private Set<Integer> collectors = Set.of();

  private long flows;
  private double packets;

  private transient @Nullable Window latest;
  private transient long latestIndex;

  /** Spreads a flow over the windows that it covers, and returns how many of them are new. */
  int add(Target target, Flow flow, Tally.Reading reading, int exporter, boolean fromHome) {
    int before = windows.size();
    long last = Math.floorDiv(reading.endMillis - 1, Window.MILLIS);
    long first = last;
    if (reading.kind != Kind.CONNECTED) {
      first =
          Math.max(
              Math.floorDiv(reading.startMillis, Window.MILLIS), last - MOST_WINDOWS_OF_A_FLOW + 1);
      longestFlowMillis = Math.max(longestFlowMillis, reading.endMillis - reading.startMillis);
      // Past the first few, small flows are sampled: shares need no more, and each costs cache
      // misses.
      boolean small =
          ++flows > ALWAYS_NAMED
              && mentions.has(reading.kind)
              && reading.packets * ALWAYS_NAMED < 4 * packets;
      packets += reading.packets;
      if (!small || Target.hash(flows, reading.flowHash) % NAMED_ONE_IN == 0) {
        mentions.add(
            flow,
            reading.kind,
            target.network(),
            reading.packets * (small ? NAMED_ONE_IN : 1),
            fromHome);
      }
    }
    double perMilli = 1.0 / (reading.endMillis - reading.startMillis);
    for (long index = first; index <= last; index++) {
      long from = Math.max(reading.startMillis, index * Window.MILLIS);
      long to = Math.min(reading.endMillis, (index + 1) * Window.MILLIS);
      window(index).tally(reading.kind, exporter).add(reading, (to - from) * perMilli, from, to);
    }
    return windows.size() - before;
  }

  /**
   * Counts the completed connections that came just before a flow brought the target under watch.
   */
  void addConnections(Tally.Reading flow, int exporter, int count) {
    if (count > 0 && flow.endMillis / 1000 >= flow.exportedMillis / 1000 - Window.SECONDS) {
      window(Math.floorDiv(flow.endMillis - 1, Window.MILLIS))
              .tally(Kind.CONNECTED, exporter)
              .records +=
          count;
    }
  }

  /** Takes over a collector's windows, and returns how many of them are new. */
  int merge(PartialWindows other, int collector) {
    int before = windows.size();
    other.windows.forEach((index, part) -> window(index).merge(part));
    @Nullable Parties[] parties = mentions.counted();
    for (int kind = 0; kind < parties.length; kind++) {
      Parties known = parties[kind];
      Parties added = other.mentions.counted()[kind];
      if (known == null) {
        parties[kind] = added;
      } else if (added != null) {
        known.merge(added);
      }
    }
    collectors = new TreeSet<>(collectors);
    if (collectors.add(collector)) {
      usualIsKnown = other.usualIsKnown && (usualIsKnown || usual.length == 0);
      usual = Arrays.copyOf(usual, other.usual.length);
      for (int kind = 0; kind < usual.length; kind++) {
        usual[kind] += other.usual[kind];
      }
    }
    longestFlowMillis = Math.max(longestFlowMillis, other.longestFlowMillis);
    return windows.size() - before;
  }

  private Window window(long index) {
    if (latest == null || latestIndex != index) {
      latest = windows.computeIfAbsent(index, unused -> new Window());
      latestIndex = index;
    }
    return latest;
  }
}
