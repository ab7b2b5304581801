package org.netverdict.training.ddos;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.CountSample;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Phase;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.rule.WatchedRules;
import org.netverdict.ml.ddos.DdosType;
import org.netverdict.ml.ddos.FloodScorer;

/**
 * Runs count tables through the real analysis and rules, and keeps what they decided on each row.
 */
final class CountReplay extends WatchedRules {
  private record Row(Subject host, Instant time) {}

  private final RuleSet rules;
  private final Set<Row> attacks = new HashSet<>();
  private final List<Verdict> verdicts;

  CountReplay(List<CountSeries> series, FloodScorer scorer, RuleSet rules) {
    super(rules);
    this.rules = rules;
    verdicts = DdosPipeline.judge(CountSeries.merged(series), scorer, this);
  }

  boolean calledAttack(CountSample row) {
    return attacks.contains(new Row(row.host(), row.time()));
  }

  /** Returns the verdicts that opened an incident. */
  List<Verdict> openings() {
    Set<String> seen = new HashSet<>();
    return verdicts.stream()
        .filter(
            verdict -> verdict.outcome().equals(DdosType.ATTACK) && seen.add(verdict.incident()))
        .toList();
  }

  @Override
  public List<Decision> fire(Phase phase, List<Fact> facts, Step step) {
    List<Decision> decisions = phase == Phase.DECIDE ? rules.fire(phase, facts, step) : List.of();
    decisions.stream()
        .filter(decision -> decision.outcome().equals(DdosType.ATTACK))
        .forEach(
            decision -> attacks.add(new Row(decision.fact().subject(), decision.fact().time())));
    return decisions;
  }
}
