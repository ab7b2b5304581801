package org.netverdict.core.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.CellOutcome;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.HostProfile;
import org.netverdict.core.facts.Outcome;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Phase;
import org.netverdict.core.state.State;

/** Takes one step's facts through the rules, the exceptions and the incidents, to verdicts. */
final class Judge {
  private static final Comparator<Verdict> ORDER =
      Comparator.comparing(Verdict::time)
          .thenComparing(Verdict::analysis)
          .thenComparing(Verdict::subject);

  private static final Comparator<Decision> BY_SUBJECT =
      Comparator.comparing((Decision decision) -> decision.fact().subject())
          .thenComparing(decision -> decision.rule().pack());

  private final Site site;
  private final Hosts hosts;
  private final Cells cells;
  private final Incidents incidents;
  private final Repeats repeats;
  private long excepted;
  private boolean omitQuiet;

  Judge(Site site, State state, Hosts hosts) {
    this.site = site;
    this.hosts = hosts;
    this.cells = new Cells(site, state);
    this.incidents = new Incidents(site, state);
    this.repeats = new Repeats(site, state, incidents);
  }

  /**
   * Fires the analyses' own packs. Of several outcomes for one finding, the first to fire stands.
   */
  List<Decision> decide(List<Fact> facts, Step step) {
    List<Decision> raised = step.rules().fire(Phase.DECIDE, facts, step);
    Set<Fact> judged = Collections.newSetFromMap(new IdentityHashMap<>(raised.size()));
    List<Decision> standing = new ArrayList<>(raised.size());
    for (Decision decision : raised) {
      if (!decision.isJudgement() || judged.add(decision.fact())) {
        standing.add(decision);
      }
    }
    return standing;
  }

  /** Records the outcomes in the hosts' profiles, where another pipeline is to correlate them. */
  void record(List<Decision> decided) {
    decided.stream().filter(Decision::isJudgement).forEach(hosts::judged);
  }

  /**
   * Records the outcomes in the hosts' profiles, adds both to the facts, and fires the other rules.
   * They see all in the order of subjects, which is the same however a cluster has split the site.
   */
  List<Decision> correlate(List<Fact> facts, List<Decision> decided, Step step) {
    facts.sort(Comparator.comparing(Fact::subject));
    decided.sort(BY_SUBJECT);
    Set<Address> judged = new LinkedHashSet<>();
    Set<String> stirred = new LinkedHashSet<>();
    for (Decision decision : decided) {
      Fact finding = decision.fact();
      boolean changed = !decision.isJudgement() || hosts.judged(decision);
      String cell = cells.of(finding);
      if (decision.isJudgement() && !cell.isEmpty() && (changed || !decision.isQuiet())) {
        cells.judged(cell, decision);
        stirred.add(cell);
      }
      facts.add(
          new Outcome(
              finding.subject(),
              finding.time(),
              decision.rule().pack(),
              decision.outcome(),
              decision.level(),
              changed,
              cell,
              finding));
      judged.add(finding.subject().address());
      finding.related().stream().filter(hosts::knows).forEach(judged::add);
    }
    judged.remove(null);
    if (step.rules().uses(Phase.CORRELATE, HostProfile.class)) {
      judged.forEach(address -> facts.add(step.profile(address)));
    }
    if (step.rules().uses(Phase.CORRELATE, CellOutcome.class)) {
      stirred.forEach(cell -> cells.describe(cell, step, facts));
    }
    return step.rules().fire(Phase.CORRELATE, facts, step);
  }

  /**
   * Returns the verdicts among a step's decisions: those that no exception hides and that are news.
   */
  List<Verdict> announce(List<Decision> decisions, List<Fact> facts, Step step) {
    Map<String, Verdict> byId = new LinkedHashMap<>();
    for (Decision decision : decisions) {
      try {
        String incident = admit(decision, step);
        if (incident != null && !(omitQuiet && decision.isQuiet())) {
          Verdict verdict = decision.toVerdict(incident, step.rules().version(), site);
          byId.putIfAbsent(verdict.id(), verdict);
        }
      } catch (RuntimeException e) {
        step.fault(
            "rule " + Words.quoted(decision.rule().name()),
            decision.fact().subject().toString(),
            e);
      }
    }
    repeats.noteLapses(facts, step);
    List<Verdict> verdicts = new ArrayList<>(byId.values());
    verdicts.sort(ORDER);
    return verdicts;
  }

  void omitQuiet() {
    omitQuiet = true;
  }

  long excepted() {
    return excepted;
  }

  private @Nullable String admit(Decision decision, Step step) {
    if (!decision.isQuiet() && step.rules().exception(decision).isPresent()) {
      excepted++;
      if (decision.isClosing() && decision.isJudgement()) {
        incidents.endUnannounced(decision);
      }
      return null;
    }
    return decision.isJudgement() ? incidents.admit(decision) : repeats.admit(decision, step);
  }
}
