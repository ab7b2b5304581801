package org.netverdict.core.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.AlertCounts;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.Finding;
import org.netverdict.core.facts.SilentSignature;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Phase;
import org.netverdict.core.state.State;

/** Takes one step's facts through the rules, the exceptions and the incidents, to verdicts. */
final class Judge {
  private static final Comparator<Verdict> ORDER =
      Comparator.comparing(Verdict::time)
          .thenComparing(Verdict::analysis)
          .thenComparing(Verdict::subject);
  private static final Comparator<Decision> BY_TIME =
      Comparator.comparingLong(decision -> decision.fact().time().getEpochSecond());
  private static final Comparator<Decision> BY_SUBJECT =
      BY_TIME
          .thenComparing(decision -> decision.fact().subject())
          .thenComparing(decision -> decision.rule().pack());

  private final Site site;
  private final HostProfiles hosts;
  private final Correlation correlation;
  private final LateCorrelation late;
  private final Incidents incidents;
  private final Repeats repeats;
  private long excepted;
  private boolean omitQuiet;

  Judge(Site site, State state, HostProfiles hosts, LateCorrelation late) {
    this.site = site;
    this.hosts = hosts;
    this.late = late;
    this.correlation = new Correlation(site, state, hosts);
    this.incidents = new Incidents(site, state);
    this.repeats = new Repeats(site, state, incidents::incidentFor);
  }

  /**
   * Fires the analyses' own packs. Of several outcomes for one finding, the first to fire stands.
   */
  List<Decision> decide(List<Fact> facts, Step step) {
    List<Decision> raised = step.rules().fire(Phase.DECIDE, facts, step);
    Set<Fact> judged = Collections.newSetFromMap(new IdentityHashMap<>(raised.size()));
    List<Decision> standing = new ArrayList<>(raised.size());
    boolean anyPast = false;
    for (Decision decision : raised) {
      if (!decision.isJudgement() || judged.add(decision.fact())) {
        standing.add(decision);
        anyPast |= step.isPast(decision.fact().time());
      }
    }
    if (anyPast) {
      IdentityHashMap<Fact, Integer> places = new IdentityHashMap<>();
      facts.forEach(fact -> places.put(fact, places.size()));
      standing.sort(BY_TIME.thenComparing(decision -> places.getOrDefault(decision.fact(), 0)));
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
   * Facts of earlier seconds are taken out, and left for {@link #correlateLate}.
   */
  List<Decision> correlate(List<Fact> facts, List<Decision> decided, Step step) {
    facts.sort(Comparator.comparing(Fact::subject));
    decided.sort(BY_SUBJECT);
    List<DecidedFact> outcomes = new ArrayList<>(decided.size());
    for (Decision decision : decided) {
      ProfileHistory.Novelty novelty =
          decision.isJudgement() ? hosts.judged(decision) : ProfileHistory.Novelty.CHANGE;
      DecidedFact entry =
          new DecidedFact(
              decision.fact(), Ruling.of(decision), novelty == ProfileHistory.Novelty.CHANGE);
      if (step.isPast(entry.fact().time())) {
        correlation.record(entry);
        late.defer(entry, correlation.cellOf(entry.fact()));
      } else {
        outcomes.add(entry);
        if (novelty != ProfileHistory.Novelty.REPEAT) {
          late.keep(entry);
        }
      }
    }
    facts.removeIf(fact -> keepBare(fact, step));
    return correlation.fire(facts, outcomes, step);
  }

  /** Returns the verdicts that late events add to those of the correlation and site rules. */
  List<Verdict> correlateLate(List<Analysis> analyses, Step step) {
    Map<String, Verdict> byId = new LinkedHashMap<>();
    for (LateCorrelation.Match match : late.replay(analyses, step)) {
      MatchRun run =
          repeats.admit(match.decision(), match.second(), match.run(), step.rules().thresholds());
      if (run != null) {
        word(match.decision(), run.incident, byId, step);
      }
    }
    return byId.values().stream().sorted(ORDER).toList();
  }

  /**
   * Returns the verdicts among a step's decisions: those that no exception hides and that are news.
   */
  List<Verdict> announce(List<Decision> decisions, List<Fact> facts, Step step) {
    List<Decision> shown = new ArrayList<>(decisions.size());
    List<Decision> judgements = new ArrayList<>(decisions.size());
    for (Decision decision : decisions) {
      if (!decision.isQuiet() && step.rules().exception(decision).isPresent()) {
        excepted++;
        if (decision.isClosing() && decision.isJudgement()) {
          incidents.endUnannounced(decision);
        }
      } else {
        shown.add(decision);
        if (decision.isJudgement()) {
          judgements.add(decision);
        }
      }
    }
    Map<Decision, String> news = incidents.admit(judgements, step);
    Map<String, Verdict> byId = new LinkedHashMap<>();
    for (Decision decision : shown) {
      MatchRun run = decision.isJudgement() ? null : repeats.admit(decision, step);
      String incident = run != null ? run.incident : news.get(decision);
      if (incident != null) {
        word(decision, incident, byId, step);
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

  /** Keeps a fact that a replay could not make again, and tells whether it is of the past. */
  private boolean keepBare(Fact fact, Step step) {
    boolean past = step.isPast(fact.time());
    boolean remade =
        fact instanceof Finding || fact instanceof AlertCounts || fact instanceof SilentSignature;
    if ((past || !remade) && step.rules().uses(Phase.CORRELATE, fact.getClass())) {
      DecidedFact entry = new DecidedFact(fact, null, false);
      if (past) {
        late.defer(entry, correlation.cellOf(fact));
      } else {
        late.keep(entry);
      }
    }
    return past;
  }

  private void word(Decision decision, String incident, Map<String, Verdict> byId, Step step) {
    try {
      if (!(omitQuiet && decision.isQuiet())) {
        Verdict verdict = decision.toVerdict(incident, step.rules().version(), site);
        byId.putIfAbsent(verdict.id(), verdict);
      }
    } catch (RuntimeException e) {
      step.fault(
          "rule " + Words.quoted(decision.rule().name()), decision.fact().subject().toString(), e);
    }
  }
}
