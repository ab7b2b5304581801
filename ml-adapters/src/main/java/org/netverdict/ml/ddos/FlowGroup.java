package org.netverdict.ml.ddos;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.netverdict.core.Address;

/** The traffic of one kind in one window: how much of it there is, and a sample of its flows. */
final class FlowGroup {
  /** From fewer sampled flows than this, nothing is concluded about those left out. */
  private static final int LEAST_TO_EXTRAPOLATE = 8;

  /** A shorter time says more about the exporter's clock than about the traffic. */
  private static final int SHORTEST_MILLIS = 10;

  private static final int LEAST_SAMPLES_IN_A_BURST = 200;
  private static final double DENSE_SHARE = 0.9;

  /** A burst from fewer sources is one program's, and counts as if it had lasted a second. */
  private static final int SOURCES_OF_A_BURST = 48;

  final FloodKind kind;
  final List<SampledFlow> flows;
  final double packets;
  final double samples;

  private final FlowCounts counts;
  private final double share;
  private final double scale;

  /** In milliseconds of the window. */
  private int first;

  private int last;
  private double packetsInSpan;

  /** Takes some or all of the sampled flows of the counts. */
  FlowGroup(FloodKind kind, FlowCounts counts, List<SampledFlow> flows) {
    this.kind = kind;
    this.counts = counts;
    this.flows = flows;
    double all = counts.sample.weight();
    double weight = SampledFlow.weight(flows);
    boolean guess = flows.size() < LEAST_TO_EXTRAPOLATE && weight < all / 2;
    share = (guess ? flows.stream().mapToDouble(SampledFlow::packets).sum() : weight) / all;
    scale = counts.packets / all;
    packets = counts.packets * share;
    samples = counts.samples * share;
    findSpan(weight);
  }

  /** Returns packets per second over the time that the traffic covers, however short. */
  double rate() {
    int millis = last - first;
    boolean timed = millis >= SHORTEST_MILLIS && samples >= LEAST_SAMPLES_IN_A_BURST;
    return packetsInSpan * 1000 / (timed ? millis : Math.max(1000, millis));
  }

  /** Returns the rate by which it is set beside floors and baselines. */
  double sustainedRate() {
    return last - first < 1000 && sources() < SOURCES_OF_A_BURST ? packets : rate();
  }

  int firstMillis() {
    return first;
  }

  int lastMillis() {
    return last;
  }

  double packetBytes() {
    return flows.stream().mapToDouble(flow -> flow.weight() * flow.bytes()).sum()
        / SampledFlow.weight(flows);
  }

  double sources() {
    double seen = flows.stream().map(SampledFlow::source).distinct().count();
    // Where the sample repeats its sources, it has seen about all of them.
    boolean exhaustive = counts.sample.isComplete() || 4 * seen <= flows.size();
    return exhaustive ? seen : Math.max(seen, Math.rint(counts.sources() * share));
  }

  /** Returns how many packets the exporter saw for each source, destination and port. */
  double repeats() {
    return counts.samples / Math.max(1, counts.probes());
  }

  /** Tells whether the sample could lack a flow that matters, as one of few that came too early. */
  boolean mayLackFlows() {
    return counts.sample.isComplete() && flows.size() < 32 && scale > 1.05;
  }

  double share(Predicate<SampledFlow> test) {
    return SampledFlow.share(flows, test);
  }

  /** Returns the share that each home host surely sends. */
  SequencedMap<Address, Double> homeSenders() {
    Map<Address, Double> leftOut = counts.sample.leftOutByHomeHost();
    SequencedMap<Address, Double> senders = new TreeMap<>();
    Map<Address, List<SampledFlow>> bySource =
        flows.stream()
            .filter(flow -> flow.is(SampledFlow.FROM_HOME))
            .collect(Collectors.groupingBy(SampledFlow::source));
    if (share > 0.9) {
      leftOut.forEach((host, weight) -> senders.put(host, weight / packets));
    }
    bySource.forEach((host, own) -> {
      double sure =
          senders.getOrDefault(host, 0.0)
              + own.stream().mapToDouble(SampledFlow::packets).sum() / packets;
      double estimate = SampledFlow.weight(own) / SampledFlow.weight(flows);
      senders.put(
          host, own.size() >= LEAST_TO_EXTRAPOLATE || counts.sample.isComplete() ? estimate : sure);
    });
    return senders;
  }

  /**
   * Takes the time from the first packet to the last, unless the middle four fifths are so much
   * denser that a few other flows must have stretched it.
   */
  private void findSpan(double weight) {
    boolean whole = share > 0.99;
    first = whole ? counts.first : flows.stream().mapToInt(SampledFlow::from).min().orElseThrow();
    last = whole ? counts.last : flows.stream().mapToInt(SampledFlow::to).max().orElseThrow();
    packetsInSpan = packets;
    int from = firstTenth(SampledFlow::from, weight);
    int to = -firstTenth(flow -> -flow.to(), weight);
    double inner =
        share(flow -> flow.from() >= from && flow.to() <= to) * Math.min(packets, weight);
    if (to > from && inner * (last - first) > 1.6 * packets * (to - from)) {
      // The sampled flows near the ends of the dense part show where it really ends.
      int margin = (to - from) / 4;
      List<SampledFlow> dense =
          flows.stream()
              .filter(flow -> flow.from() >= from - margin && flow.to() <= to + margin)
              .toList();
      if (SampledFlow.weight(dense) >= DENSE_SHARE * weight) {
        first = dense.stream().mapToInt(SampledFlow::from).min().orElseThrow();
        last = dense.stream().mapToInt(SampledFlow::to).max().orElseThrow();
        packetsInSpan = packets * SampledFlow.weight(dense) / weight;
      }
    }
  }

  private int firstTenth(ToIntFunction<SampledFlow> time, double weight) {
    double passed = 0;
    for (SampledFlow flow : flows.stream().sorted(Comparator.comparingInt(time)).toList()) {
      passed += flow.weight();
      if (passed >= weight / 10) {
        return time.applyAsInt(flow);
      }
    }
    return 0;
  }
}
