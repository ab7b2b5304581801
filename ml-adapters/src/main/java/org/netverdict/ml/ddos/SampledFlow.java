package org.netverdict.ml.ddos;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;

/**
 * A flow's part in one window, as a {@link FlowSample} gives it.
 *
 * @param targetLow the low half of its destination, whose high half is the target's
 * @param detail the TCP flags or the ICMP type, or -1
 * @param marks some of the constants of this class
 * @param packets its own packets in the window, or connections
 * @param weight those that it stands for, with the flows that were not sampled
 * @param from its start, in milliseconds of the window
 * @param bytes the mean size of its packets
 */
record SampledFlow(
    Address source,
    long targetLow,
    int protocol,
    int sourcePort,
    int destinationPort,
    int detail,
    int marks,
    double packets,
    double weight,
    int from,
    int to,
    int bytes) {
  static final int FROM_HOME = 1;

  /** It has one packet or two. */
  static final int LONE = 2;

  /** Its packets differ in size. */
  static final int VARIED = 4;

  /** It runs at the pace of a call or a game. */
  static final int PACED = 8;

  static final int ANSWERED = 16;
  static final int LOPSIDED = 32;
  static final int CONTACTED = 64;
  static final int KNOWN = 128;

  /** Tells whether it has any of the marks. */
  boolean is(int mark) {
    return (marks & mark) != 0;
  }

  /** Tells a fragment after the first, which has no ports. Exporters write 0 for both. */
  boolean isLaterFragment() {
    return Flow.UDP == protocol && sourcePort <= 0 && destinationPort <= 0;
  }

  static double weight(Collection<SampledFlow> flows) {
    double sum = 0;
    for (SampledFlow flow : flows) {
      sum += flow.weight;
    }
    return sum;
  }

  /** Returns the share of the flows' weight that passes a test; 0 if there are none. */
  static double share(Collection<SampledFlow> flows, Predicate<SampledFlow> test) {
    double passed = 0;
    for (SampledFlow flow : flows) {
      passed += test.test(flow) ? flow.weight : 0;
    }
    return passed == 0 ? 0 : passed / weight(flows);
  }

  /** Returns each value's share of the weight, the largest first. */
  static <K extends Comparable<K>> SequencedMap<K, Double> shares(
      Collection<SampledFlow> flows, Function<SampledFlow, K> value) {
    double total = weight(flows);
    Map<K, Double> sums = new TreeMap<>();
    flows.forEach(flow -> sums.merge(value.apply(flow), flow.weight / total, Double::sum));
    SequencedMap<K, Double> sorted = new LinkedHashMap<>();
    sums.entrySet().stream()
        .sorted(Map.Entry.<K, Double>comparingByValue().reversed())
        .forEach(entry -> sorted.put(entry.getKey(), entry.getValue()));
    return sorted;
  }
}
