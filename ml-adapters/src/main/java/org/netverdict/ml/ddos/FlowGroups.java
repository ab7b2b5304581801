package org.netverdict.ml.ddos;

import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.netverdict.core.analysis.Step;

/** Parts a window's traffic into the kinds of flood, of which reflection shows only in a sample. */
final class FlowGroups {
  /** So many sources that use one port are servers. */
  private static final int SOURCES_OF_A_SERVICE = 4;

  private static final int SOURCES_BEYOND_A_VPN = 13;
  private static final double MORE_THAN_CHANCE = 0.1;
  private static final int FIRST_USER_PORT = 1024;
  private static final int FIRST_CLIENT_PORT = 32_768;

  /** Smaller packets from a port that is not known to amplify are no gain to an attacker. */
  private static final int LEAST_GAIN_BYTES = 150;

  private FlowGroups() {}

  /**
   * Returns the kinds that the window holds.
   *
   * @param atHome whether the target is at home, and so is not taken to have forged requests
   * @param least the packets under which a kind is left out
   */
  static Map<FloodKind, FlowGroup> of(
      FlowWindow window, boolean atHome, double least, PortRoles ports, Step step) {
    Map<FloodKind, FlowGroup> groups = new EnumMap<>(FloodKind.class);
    for (FloodKind kind : FloodKind.ALL) {
      FlowCounts counts = window.seen(kind);
      if (counts == null || counts.packets < least || counts.sample.isEmpty()) {
        continue;
      }
      List<SampledFlow> flows = counts.sample.flows();
      ports.learn(flows, step);
      Predicate<SampledFlow> amplified = fromAmplifiers(flows, ports);
      Predicate<SampledFlow> reflected =
          switch (kind) {
            case UDP -> withFragments(flows, fromServers(flows, ports).or(amplified));
            case ANSWERED -> atHome ? _ -> false : withFragments(flows, amplified);
            default -> _ -> false;
          };
      flows.stream()
          .collect(Collectors.partitioningBy(reflected))
          .forEach((reflection, part) -> {
            if (!part.isEmpty()) {
              FlowGroup group =
                  new FlowGroup(reflection ? FloodKind.REFLECTION : kind, counts, part);
              groups.merge(group.kind, group, (a, b) -> a.packets >= b.packets ? a : b);
            }
          });
    }
    return groups;
  }

  /**
   * Finds the answers of listed amplifiers, however few their sources. A client may have such a
   * port by chance, and a few peers on the port of a VPN are its ends.
   */
  private static Predicate<SampledFlow> fromAmplifiers(List<SampledFlow> flows, PortRoles ports) {
    Predicate<SampledFlow> amplified =
        flow ->
            ports.isAmplified(flow)
                && flow.sourcePort() < FIRST_CLIENT_PORT
                && !ports.ofSource(flow).stream();
    return SampledFlow.share(flows, amplified) >= MORE_THAN_CHANCE ? amplified : _ -> false;
  }

  /** Finds the flows whose source port is that of many sources, as in the answers of a service. */
  private static Predicate<SampledFlow> fromServers(List<SampledFlow> flows, PortRoles ports) {
    Set<Integer> served = new HashSet<>();
    flows.stream()
        .filter(flow -> flow.sourcePort() > 0)
        .collect(Collectors.groupingBy(SampledFlow::sourcePort))
        .forEach((port, same) -> {
          int least =
              ports.ofSource(same.getFirst()).stream()
                  ? SOURCES_BEYOND_A_VPN
                  : SOURCES_OF_A_SERVICE;
          if (same.size() >= least
              && same.stream().map(SampledFlow::source).distinct().count() >= least
              && (ports.ofSource(same.getFirst()).amplifiedFrom() > 0
                  || SampledFlow.share(
                          same,
                          flow ->
                              flow.destinationPort() != port
                                  && (port < FIRST_USER_PORT || flow.bytes() >= LEAST_GAIN_BYTES))
                      > 0.5)) {
            served.add(port);
          }
        });
    return flow -> served.contains(flow.sourcePort());
  }

  /** Later fragments have no ports, and go with the answers if those are most of what has. */
  private static Predicate<SampledFlow> withFragments(
      List<SampledFlow> flows, Predicate<SampledFlow> answer) {
    double answers = SampledFlow.share(flows, answer);
    double withPorts = SampledFlow.share(flows, flow -> !flow.isLaterFragment());
    double fragments = 1 - withPorts;
    return answers > 0 && (2 * answers > withPorts || 8 * answers > fragments)
        ? answer.or(SampledFlow::isLaterFragment)
        : answer;
  }
}
