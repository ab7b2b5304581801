package org.netverdict.core.alerts;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.PortRange;
import org.netverdict.core.facts.Alert;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.HostProfile;
import org.netverdict.core.facts.OpenedPort;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;

/** Gives each alert, and each port that has opened, as a fact, if some rule could match it. */
final class SingleAlerts implements Analysis {
  private static final int MOST_WAITING = 10_000;

  /** The facts of the open step. */
  static final class Waiting {
    List<Fact> facts = new ArrayList<>();
    long alerts;
  }

  private final Site site;
  private final Waiting waiting;
  private final RecentFacts recent;
  private @Nullable RuleSet rules;
  private LongPredicate wantedSid = _ -> false;

  SingleAlerts(Site site, State state) {
    this.site = site;
    this.waiting = state.single("waiting", 1, Waiting.class, Waiting::new);
    this.recent = new RecentFacts(site, state, "recent");
  }

  @Override
  public void observe(Event event, Step step) {
    switch (event) {
      case IdsAlert alert -> observe(alert, step.rules());
      case HostScan scan -> observe(scan, step);
      default -> {}
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void observe(IdsAlert alert, RuleSet current) {
    if (rules != current) {
      rules = current;
      wantedSid = current.wanted(Alert.class, "sid");
    }
    Address source = alert.source();
    Address destination = alert.destination();
    if (destination == null || !wantedSid.test(alert.signature().sid())) {
      return;
    }
    Alert fact =
        new Alert(
            alert.time(),
            source,
            alert.sourcePort(),
            destination,
            alert.destinationPort(),
            alert.transport(),
            source != null && site.isHome(source),
            site.isHome(destination),
            alert.signature(),
            alert.blocked(),
            Long.toString(waiting.alerts));
    if (current.wants(fact)) {
      waiting.alerts++;
      waiting.facts.add(fact);
      recent.add(fact);
    }
  }

  private void observe(HostScan scan, Step step) {
    Address address = scan.host().address();
    if (address == null) {
      return;
    }
    HostProfile host = step.profile(address, scan.time());
    if (host.openedPorts().isEmpty() || !scan.time().equals(host.scannedAt())) {
      return;
    }
    List<String> between = host.betweenScans().stream().sorted().toList();
    for (PortRange range : scan.ports()) {
      if (range.isOpen()) {
        range
            .numbers()
            .filter(host.openedPorts()::contains)
            .mapToObj(port ->
                new OpenedPort(
                    scan.time(),
                    address,
                    port,
                    range.protocol(),
                    host.home(),
                    host.missionPorts().contains(port),
                    between))
            .forEach(waiting.facts::add);
      }
    }
  }

  @Override
  public void measure(Step step, Consumer<Fact> facts) {
    waiting.facts.forEach(facts);
    waiting.facts.clear();
  }

  @Override
  public List<Fact> recall(Address host, Class<?> factType, Step step) {
    return factType == Alert.class ? recent.of(host, step.second()) : List.of();
  }

  @Override
  public boolean isBacklogged() {
    return waiting.facts.size() >= MOST_WAITING;
  }
}
