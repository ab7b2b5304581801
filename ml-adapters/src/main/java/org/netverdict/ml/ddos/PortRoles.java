package org.netverdict.ml.ddos;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Flow;
import org.netverdict.core.facts.UdpPort;
import org.netverdict.core.rule.RuleSet;

/** What the rules' table of UDP ports says. Each port is asked about once for each rule set. */
final class PortRoles {
  private static final UdpPort NONE = new UdpPort(-1);

  private final Map<Integer, UdpPort> known = new HashMap<>();
  private @Nullable RuleSet rules;

  /** Has the table look at the ports of these flows, so that {@link #of} can answer for them. */
  void learn(List<SampledFlow> flows, Step step) {
    if (!step.rules().equals(rules)) {
      rules = step.rules();
      known.clear();
    }
    List<UdpPort> unknown = new ArrayList<>();
    for (SampledFlow flow : flows) {
      if (flow.protocol() == Flow.UDP) {
        for (int port : new int[] {flow.sourcePort(), flow.destinationPort()}) {
          if (port > 0 && !known.containsKey(port)) {
            unknown.add(new UdpPort(port));
            known.put(port, unknown.getLast());
          }
        }
      }
    }
    if (!unknown.isEmpty()) {
      step.rules().prepare(unknown, step);
    }
  }

  UdpPort ofSource(SampledFlow flow) {
    return of(flow, flow.sourcePort());
  }

  UdpPort ofDestination(SampledFlow flow) {
    return of(flow, flow.destinationPort());
  }

  /** Tells whether the flow has the port and the size of an amplifier's answers. */
  boolean isAmplified(SampledFlow flow) {
    int least = ofSource(flow).amplifiedFrom();
    return least > 0 && Math.max(1, flow.bytes()) >= least;
  }

  private UdpPort of(SampledFlow flow, int port) {
    return flow.protocol() == Flow.UDP ? known.getOrDefault(port, NONE) : NONE;
  }
}
