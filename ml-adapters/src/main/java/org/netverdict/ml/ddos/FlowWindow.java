package org.netverdict.ml.ddos;

import java.util.ArrayList;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Ten seconds of the traffic to one target. Mergeable. */
final class FlowWindow {
  static final int SECONDS = 10;
  static final int MILLIS = SECONDS * 1000;

  private static final int MOST_COUNTS = 64;
  private static final int FLOWS_WHEN_SHRUNK = 16;

  final ArrayList<FlowCounts> counts = new ArrayList<>(2);

  /** The second of the latest export that added to this. */
  long exported = Long.MIN_VALUE;

  /** The step in which a flow last added to this. */
  long touched;

  boolean attacked;
  boolean learnt;

  FlowCounts counts(FloodKind kind, int exporter) {
    for (int i = 0; i < counts.size(); i++) {
      FlowCounts known = counts.get(i);
      if (known.kind == kind && (known.exporter == exporter || counts.size() >= MOST_COUNTS)) {
        return known;
      }
    }
    FlowCounts added = new FlowCounts();
    added.kind = kind;
    added.exporter = exporter;
    counts.add(added);
    return added;
  }

  void merge(FlowWindow other) {
    other.counts.forEach(part -> counts(part.kind, part.exporter).merge(part));
    exported = Math.max(exported, other.exported);
  }

  /** Returns what all exporters saw of one kind, each packet counted once. */
  @Nullable FlowCounts seen(FloodKind kind) {
    FlowCounts seen = null;
    for (FlowCounts part : counts) {
      if (part.kind == kind) {
        seen = seen == null ? part : seen.union(part);
      }
    }
    return seen;
  }

  /** Returns the packets of the kinds that pass a test, as the exporters counted them. */
  double packets(Predicate<FloodKind> wanted) {
    double sum = 0;
    for (FlowCounts part : counts) {
      sum += wanted.test(part.kind) ? part.packets : 0;
    }
    return sum;
  }

  /** Keeps the counts, but few of the sampled flows. */
  void shrink() {
    counts.forEach(part -> part.sample.shrink(FLOWS_WHEN_SHRUNK));
  }
}
