package org.netverdict.ml.traffic;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.alerts.RecentFacts;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.Share;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.facts.Conversation;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.Finding;
import org.netverdict.core.facts.ThreatContact;
import org.netverdict.core.facts.TrafficLull;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Phase;
import org.netverdict.core.rule.ThreatLists;
import org.netverdict.core.state.Agenda;
import org.netverdict.core.state.State;

/**
 * What do a host's flows show it doing? In a cluster, each collector measures its own flows and
 * passes the findings on, and the partitions judge them.
 */
final class TrafficAnalysis implements Analysis {
  private static final int MOST_WAITING = 10_000;
  private static final int MOST_INCIDENTS = 200_000;

  /** The findings of the open step that did not come of this pipeline's own flows. */
  static final class Waiting {
    List<Fact> findings = new ArrayList<>();

    /** Whether the meter has flows that it is yet to measure. */
    boolean metering;
  }

  private record Incident(Subject subject, String key) implements Comparable<Incident> {
    @Override
    public int compareTo(Incident other) {
      int order = subject.compareTo(other.subject);
      return order != 0 ? order : key.compareTo(other.key);
    }
  }

  private final Site site;
  private final Share share;
  private final State state;
  private final Waiting waiting;
  private final Agenda<Incident> ends;
  private final RecentFacts recent;

  /** Opened only at need, because its store can be large. */
  private @Nullable FlowMeter meter;

  TrafficAnalysis(Site site, State state, Share share) {
    this.site = site;
    this.share = share;
    this.state = state;
    this.waiting = state.single("waiting", 1, Waiting.class, Waiting::new);
    this.ends = new Agenda<>(state, "ends", Incident.class, MOST_INCIDENTS);
    this.recent = new RecentFacts(site, state, "recent");
    if (waiting.metering) {
      meter();
    }
  }

  private FlowMeter meter() {
    if (meter == null) {
      meter = new FlowMeter(site, state);
    }
    return meter;
  }

  @Override
  public void warmUp() {
    if (share.stage() == Share.Stage.WHOLE) {
      meter();
    }
  }

  @Override
  public void observe(Event event, Step step) {
    switch (event) {
      case FlowBatch batch -> {
        waiting.metering = true;
        meter().fold(batch, step);
      }
      case IdsAlert alert when share.hasCells() -> lookUp(alert, step.rules().threats());
      case Measured(_, Fact finding) when share.hasCells() -> waiting.findings.add(finding);
      case Measured(_, Fact finding) -> recent.add(finding);
      default -> {}
    }
  }

  private void lookUp(IdsAlert alert, ThreatLists threats) {
    Address source = alert.source();
    Address destination = alert.destination();
    if (threats.isEmpty() || source == null || destination == null) {
      return;
    }
    boolean fromHome = site.isHome(source);
    Address host = fromHome ? source : destination;
    Address peer = fromHome ? destination : source;
    String list = threats.listing(peer);
    if (list == null || fromHome == site.isHome(destination) || !share.owns(host)) {
      return;
    }
    boolean reply =
        switch (alert.direction()) {
          case TO_SERVER -> false;
          case TO_CLIENT -> true;
          case UNKNOWN -> Ports.isServiceBeside(alert.sourcePort(), alert.destinationPort());
        };
    waiting.findings.add(
        new ThreatContact(
            alert.time(),
            host,
            site.roleOf(host),
            peer,
            list,
            fromHome != reply,
            reply,
            reply ? alert.sourcePort() : alert.destinationPort(),
            alert.transport(),
            List.of(alert.signature())));
  }

  @Override
  public void measure(Step step, Consumer<Fact> facts) {
    List<Fact> findings = waiting.findings;
    if (meter != null) {
      meter.measure(step, findings::add);
      waiting.metering = meter.nextDue() != Long.MAX_VALUE;
    }
    if (share.stage() == Share.Stage.EDGE) {
      findings.forEach(finding -> share.pass(new Measured(step.time(), finding)));
    } else if (!findings.isEmpty()) {
      findings.sort(Comparator.comparing(Fact::subject));
      findings.forEach(facts);
      keepForJoins(findings, step);
    }
    findings.clear();
    if (ends.nextDue() <= step.second()) {
      ends.takeDue(step.second())
          .forEach(over -> facts.accept(new TrafficLull(step.time(), over.subject(), over.key())));
    }
  }

  private void keepForJoins(List<Fact> findings, Step step) {
    if (step.rules().uses(Phase.CORRELATE, Conversation.class)) {
      for (Fact finding : findings) {
        if (finding instanceof Conversation && share.isSiteWide()) {
          recent.add(finding);
        } else if (finding instanceof Conversation) {
          share.pass(new Measured(step.time(), finding));
        }
      }
    }
  }

  @Override
  public void learn(List<Decision> decisions, Step step) {
    for (Decision decision : decisions) {
      if (decision.isJudgement()
          && !decision.isClosing()
          && decision.fact() instanceof Finding finding
          && finding.cadence() == Finding.Cadence.CHANGE) {
        long quiet = (long) step.rules().thresholds().of(finding, "traffic.end_after_s");
        ends.schedule(new Incident(finding.subject(), finding.key()), step.second() + quiet);
      }
    }
  }

  @Override
  public List<Fact> recall(Address host, Class<?> factType, Step step) {
    return factType == Conversation.class ? recent.of(host, step.second()) : List.of();
  }

  @Override
  public boolean isBacklogged() {
    return waiting.findings.size() >= MOST_WAITING;
  }

  @Override
  public long nextDue() {
    return Math.min(ends.nextDue(), meter == null ? Long.MAX_VALUE : meter.nextDue());
  }
}
