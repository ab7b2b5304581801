package org.netverdict.ml.ddos;

import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.Flow;

/** One kind of traffic to one target in one window, as one exporter saw it. Mergeable. */
final class FlowCounts {
  private static final int SAMPLED_FLOWS = 128;

  /** Answered traffic is most of all, and is seldom a flood. */
  private static final int FEW_SAMPLED_FLOWS = 32;

  private static final int SOURCES = 0;
  private static final int FLOWS = HyperLogLog.LONGS;
  private static final int PROBES = 2 * HyperLogLog.LONGS;

  /**
   * Two exporters saw the same packets if, together, they saw less than this many times more flows.
   */
  private static final double SAME_FLOWS = 1.25;

  /** The hashes of a flow, worked out once for all its windows. */
  static final class Hashes {
    long source;
    long probe;
    long flow;
    long chance;

    void take(MeasuredFlow measured) {
      Flow one = measured.flow;
      source = FloodTarget.hash(one.sourceHigh, one.sourceLow);
      probe = FloodTarget.hash(source + one.destinationPort, one.destinationLow);
      flow = FloodTarget.hash(probe, one.sourcePort);
      chance = FloodTarget.hash(flow, measured.endMillis);
    }
  }

  FloodKind kind = FloodKind.UDP;
  int exporter;

  /** After sampling; for a connection flood, the connections. */
  double packets;

  double samples;

  /** In milliseconds of the window. */
  int first = FlowWindow.MILLIS;

  int last;
  FlowSample sample = new FlowSample();
  private final long[] sketches = new long[3 * HyperLogLog.LONGS];

  /** Adds packets of which nothing else is known. */
  void add(double count, int samplingRate, int from, int to) {
    packets += count;
    samples += count / samplingRate;
    first = Math.min(first, from);
    last = Math.max(last, to);
  }

  /** Adds the packets of a flow that fall between two times. */
  void add(MeasuredFlow flow, Hashes hashes, int marks, double count, int from, int to) {
    add(count, flow.flow.samplingRate, from, to);
    HyperLogLog.add(sketches, SOURCES, hashes.source);
    HyperLogLog.add(sketches, FLOWS, hashes.flow);
    HyperLogLog.add(sketches, PROBES, hashes.probe);
    sample.offer(flow, marks, (float) count, from, to, hashes.chance, room());
  }

  void merge(FlowCounts other) {
    kind = other.kind;
    packets += other.packets;
    samples += other.samples;
    first = Math.min(first, other.first);
    last = Math.max(last, other.last);
    HyperLogLog.merge(sketches, other.sketches);
    sample.merge(other.sample, room());
  }

  /** Returns what two exporters saw together: the sum, unless they saw the same flows. */
  FlowCounts union(FlowCounts other) {
    FlowCounts sum = new FlowCounts();
    sum.merge(this);
    sum.merge(other);
    FlowCounts larger = packets >= other.packets ? this : other;
    boolean same =
        HyperLogLog.count(sum.sketches, FLOWS)
            < SAME_FLOWS * HyperLogLog.count(larger.sketches, FLOWS);
    return same ? larger : sum;
  }

  /** Takes out the flows that are marked as answered, and returns them; null if there are none. */
  @Nullable FlowCounts splitAnswered() {
    FlowCounts answered = new FlowCounts();
    answered.sample = sample.split(SampledFlow.ANSWERED);
    if (answered.sample.isEmpty()) {
      return null;
    }
    double share = answered.sample.weight() / (answered.sample.weight() + sample.weight());
    answered.kind = FloodKind.ANSWERED;
    answered.add(packets * share, 1, first, last);
    answered.samples = samples * share;
    HyperLogLog.merge(answered.sketches, sketches);
    packets -= answered.packets;
    samples -= answered.samples;
    return answered;
  }

  double sources() {
    return HyperLogLog.count(sketches, SOURCES);
  }

  /** Returns how many different combinations of source, destination and its port there are. */
  double probes() {
    return HyperLogLog.count(sketches, PROBES);
  }

  int room() {
    return kind == FloodKind.ANSWERED ? FEW_SAMPLED_FLOWS : SAMPLED_FLOWS;
  }
}
