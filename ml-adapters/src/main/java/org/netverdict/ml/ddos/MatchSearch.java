package org.netverdict.ml.ddos;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;

/** Looks for the match that covers one kind of a flood and hits the least of the usual traffic. */
final class MatchSearch {
  private enum Term {
    SOURCE_PORTS,
    PORTS,
    LENGTHS,
    SOURCES
  }

  /** A sample can flatter a match by a few per cent, and nine tenths of the flood must be met. */
  private static final double LEAST_COVERED = 0.95;

  private static final double COVERED_BY_A_TERM = 0.985;
  private static final int MOST_SOURCE_PORTS = 12;
  private static final int MOST_LISTED = 5;

  /** Some exporters count the Ethernet frame, with its tag and its padding. */
  private static final int FRAMING_BYTES = 22;

  private static final int SHORTEST_FRAME = 64;
  private static final int FRAGMENTED_BYTES = 1400;

  private final FlowGroup group;
  private final List<UsualFlows.Example> usual;
  private final double floodShare;
  private final List<SampledFlow> withPorts;
  private final List<Integer> protocols;
  private final List<TcpFlagTest> flags;
  private final List<Integer> sourcePorts;
  private final List<Integer> ports;
  private final List<Address> sources;

  /**
   * Prepares the search.
   *
   * @param floodShare the share of the group that is over its baseline
   */
  MatchSearch(FlowGroup group, double floodShare, List<UsualFlows.Example> usual) {
    this.group = group;
    this.usual = usual;
    this.floodShare = floodShare;
    withPorts =
        group.flows.stream()
            .filter(flow -> flow.protocol() == Flow.TCP || flow.protocol() == Flow.UDP)
            .filter(flow -> flow.destinationPort() >= 0 && !flow.isLaterFragment())
            .toList();
    protocols = covering(group.flows, SampledFlow::protocol, MOST_LISTED);
    flags = group.kind == FloodKind.SYN || group.kind == FloodKind.TCP ? flags(group) : List.of();
    boolean whole = !group.mayLackFlows();
    sourcePorts =
        whole || group.kind == FloodKind.REFLECTION
            ? covering(
                withPorts,
                SampledFlow::sourcePort,
                group.kind == FloodKind.REFLECTION ? MOST_SOURCE_PORTS : 2)
            : List.of();
    ports = covering(withPorts, SampledFlow::destinationPort, MOST_LISTED);
    sources = whole ? covering(group.flows, SampledFlow::source, MOST_LISTED) : List.of();
  }

  /** Of matches that hit as few usual flows, returns the one that suits the kind best. */
  PacketMatch best() {
    Set<Term> suitable = suitable();
    PacketMatch best = match(Set.of());
    double leastCost = Double.MAX_VALUE;
    for (int chosen = 0; chosen < 1 << Term.values().length; chosen++) {
      Set<Term> terms = EnumSet.noneOf(Term.class);
      int oddTerms = 0;
      for (int i = 0; i < Term.values().length; i++) {
        Term term = Term.values()[i];
        if ((chosen >> i & 1) != 0) {
          terms.add(term);
        }
        oddTerms += terms.contains(term) == suitable.contains(term) ? 0 : 1;
      }
      PacketMatch match = match(terms);
      double cost = 10.0 * usual.stream().filter(match::hits).count() + oddTerms;
      if (cost < leastCost && (terms.isEmpty() || covered(match) >= LEAST_COVERED)) {
        leastCost = cost;
        best = match;
      }
    }
    return best;
  }

  /** Returns the share of the flood that a match covers. */
  double covered(PacketMatch match) {
    return Math.min(1, group.share(flow -> match.matches(group.kind, flow)) / floodShare);
  }

  /**
   * Returns the terms that an attacker of this kind cannot easily change, or that spare clients.
   */
  private Set<Term> suitable() {
    return switch (group.kind) {
      case REFLECTION -> EnumSet.of(Term.SOURCE_PORTS, Term.SOURCES);
      case SYN, CONNECTION, ICMP, IP -> EnumSet.of(Term.PORTS, Term.SOURCES);
      case TCP -> EnumSet.of(Term.SOURCE_PORTS, Term.PORTS, Term.SOURCES);
      case UDP, ANSWERED ->
          sources.isEmpty()
              ? EnumSet.of(Term.SOURCE_PORTS, Term.PORTS, Term.LENGTHS)
              : EnumSet.of(Term.PORTS, Term.SOURCES);
    };
  }

  private PacketMatch match(Set<Term> terms) {
    List<Integer> from = terms.contains(Term.SOURCE_PORTS) ? sourcePorts : List.of();
    List<Integer> to = terms.contains(Term.PORTS) ? ports : List.of();
    boolean fragments =
        !(from.isEmpty() && to.isEmpty())
            && group.flows.stream()
                .anyMatch(flow ->
                    flow.isLaterFragment()
                        || (group.kind == FloodKind.REFLECTION
                            && flow.bytes() >= FRAGMENTED_BYTES));
    return new PacketMatch(
        protocols,
        flags,
        from,
        to,
        terms.contains(Term.LENGTHS) ? lengths(fragments ? withPorts : group.flows) : null,
        fragments,
        terms.contains(Term.SOURCES) ? sources : List.of());
  }

  /** Returns the narrowest range that covers the flows; null if their records give only means. */
  private PacketMatch.@Nullable Lengths lengths(List<SampledFlow> flows) {
    if (group.kind == FloodKind.CONNECTION
        || SampledFlow.share(flows, flow -> flow.is(SampledFlow.VARIED) || flow.bytes() == 0)
            > 1.1 - floodShare) {
      return null;
    }
    List<SampledFlow> sorted =
        flows.stream().sorted(Comparator.comparingInt(SampledFlow::bytes)).toList();
    double wanted = SampledFlow.weight(flows) * floodShare * COVERED_BY_A_TERM;
    int least = sorted.getFirst().bytes();
    int most = sorted.getLast().bytes();
    double inside = 0;
    for (int from = 0, to = 0; to < sorted.size(); to++) {
      inside += sorted.get(to).weight();
      while (from < to && inside - sorted.get(from).weight() >= wanted) {
        inside -= sorted.get(from++).weight();
      }
      if (inside >= wanted && sorted.get(to).bytes() - sorted.get(from).bytes() < most - least) {
        least = sorted.get(from).bytes();
        most = sorted.get(to).bytes();
      }
    }
    int margin = (most - least) / 8;
    return new PacketMatch.Lengths(
        least <= SHORTEST_FRAME ? 0 : Math.max(0, least - margin - FRAMING_BYTES), most + margin);
  }

  /** Returns the few values that cover the flood, the commonest first; none if few do not. */
  private <K extends Comparable<K>> List<K> covering(
      List<SampledFlow> flows, Function<SampledFlow, K> value, int most) {
    List<K> values = new ArrayList<>();
    double covered = 0;
    for (Map.Entry<K, Double> entry : SampledFlow.shares(flows, value).entrySet()) {
      if (values.size() < most && covered < floodShare * COVERED_BY_A_TERM) {
        values.add(entry.getKey());
        covered += entry.getValue();
      }
    }
    return covered >= floodShare * LEAST_COVERED ? values : List.of();
  }

  private static List<TcpFlagTest> flags(FlowGroup group) {
    List<TcpFlagTest> tests =
        SampledFlow.shares(group.flows, SampledFlow::detail).entrySet().stream()
            .filter(entry -> entry.getValue() >= 1 - COVERED_BY_A_TERM)
            .flatMap(entry -> TcpFlagTest.forFlow(group.kind, entry.getKey()).stream())
            .distinct()
            .toList();
    return tests.size() <= MOST_LISTED ? tests : List.of();
  }
}
