package org.netverdict.ml.ddos;

import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** Ten seconds of the traffic to one target. Mergeable. */
final class Window {
  static final int SECONDS = 10;
  static final int MILLIS = SECONDS * 1000;
  private static final int MOST_TALLIES = 64;

  private final ArrayList<Tally> tallies = new ArrayList<>(2);

  /** The step in which a flow last added to this. */
  long touched;

  boolean attacked;

  Tally tally(Kind kind, int exporter) {
    for (int i = 0; i < tallies.size(); i++) {
      Tally tally = tallies.get(i);
      if (tally.kind == kind && (tally.exporter == exporter || tallies.size() >= MOST_TALLIES)) {
        return tally;
      }
    }
    Tally tally = new Tally();
    tally.kind = kind;
    tally.exporter = exporter;
    tallies.add(tally);
    return tally;
  }

  void merge(Window other) {
    other.tallies.forEach(part -> tally(part.kind, part.exporter).merge(part));
  }

  /** Returns what all exporters saw of one kind, each packet counted once. */
  @Nullable Tally seen(Kind kind) {
    Tally seen = null;
    for (Tally tally : tallies) {
      if (tally.kind == kind) {
        seen = seen == null ? tally : seen.union(tally);
      }
    }
    return seen;
  }

  /** Returns a kind's packets per second over the whole window. */
  double meanRate(Kind kind) {
    Tally seen = seen(kind);
    return seen == null ? 0 : seen.packets / SECONDS;
  }

  double records(Kind kind) {
    Tally seen = seen(kind);
    return seen == null ? 0 : seen.records;
  }
}
