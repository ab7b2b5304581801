package org.netverdict.ml.ddos;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.rule.Evidence;

/** A rise in one window of flows, and who sends it. */
final class FlowSurge {
  private static final double NOTABLE_PORT_SHARE = 0.1;
  private static final int MOST_LISTED = 5;

  final Surge surge;

  private final FlowGroup principal;
  private final double principalRate;
  private final FloodFilter filter;

  /**
   * Describes the rise.
   *
   * @param parts the kinds that it is made of, the principal one first
   * @param usual examples of the victim's traffic from outside any flood
   */
  FlowSurge(
      Subject victim,
      @Nullable Address publicAddress,
      Surge.Course course,
      List<ScoredGroup> parts,
      List<UsualFlows.Example> usual) {
    ScoredGroup first = parts.getFirst();
    principal = first.group();
    principalRate = principal.rate();
    filter = new FloodFilter(victim, publicAddress, parts, usual);
    double packets = parts.stream().mapToDouble(part -> part.group().packets).sum();
    List<Address> topSources = top(principal.flows, SampledFlow::source, 0);
    List<SampledFlow> withPorts =
        principal.flows.stream()
            .filter(flow -> flow.destinationPort() >= 0 && !flow.isLaterFragment())
            .toList();
    Map<String, Object> details = new LinkedHashMap<>();
    details.put("public_address", publicAddress);
    details.put("top_sources", topSources);
    details.put("top_ports", top(withPorts, SampledFlow::destinationPort, NOTABLE_PORT_SHARE));
    if (principal.kind == FloodKind.REFLECTION) {
      details.put("top_source_ports", top(withPorts, SampledFlow::sourcePort, NOTABLE_PORT_SHARE));
    }
    filter.describe(null, details);
    surge =
        new Surge(
            victim,
            principal.kind,
            principal.kind.unit(),
            first.score(),
            new Surge.Size(
                principalRate * packets / principal.packets,
                first.expected(),
                first.floor(),
                packets,
                parts.stream().mapToDouble(part -> part.group().samples).sum(),
                principal.sources(),
                principal.packetBytes()),
            course,
            new Surge.Origin(
                true,
                victim.network() == null
                    ? 0
                    : SampledFlow.shares(principal.flows, SampledFlow::targetLow)
                        .firstEntry()
                        .getValue(),
                topSources,
                Evidence.plainMap(details)));
  }

  /** Returns the part of each home host that sends at least this rate, as a surge of its own. */
  List<Surge> homeSenders(double leastRate) {
    List<Surge> parts = new ArrayList<>();
    principal
        .homeSenders()
        .forEach((host, share) -> {
          if (share * principalRate >= leastRate) {
            Map<String, Object> details = new LinkedHashMap<>(surge.origin().details());
            details
                .keySet()
                .removeAll(List.of("top_sources", "filter_normal_share", "normal_flows"));
            filter.describe(host, details);
            parts.add(surge.sentBy(host, share * principalRate, Evidence.plainMap(details)));
          }
        });
    return parts;
  }

  private static <K extends Comparable<K>> List<K> top(
      List<SampledFlow> flows, Function<SampledFlow, K> value, double leastShare) {
    return SampledFlow.shares(flows, value).entrySet().stream()
        .filter(entry -> entry.getValue() >= leastShare)
        .limit(MOST_LISTED)
        .map(Map.Entry::getKey)
        .toList();
  }
}
