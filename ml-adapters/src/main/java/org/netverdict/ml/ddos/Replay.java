package org.netverdict.ml.ddos;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.netverdict.core.Results;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.CountSample;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Phase;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.rule.WatchedRules;
import org.netverdict.ml.model.ModelException;

/**
 * Runs count tables through the real analysis and rules, and keeps what they decided on each row.
 */
final class Replay extends WatchedRules {
  private record Row(Subject host, Instant time) {}

  private final RuleSet rules;
  private final Set<Row> attacks = new HashSet<>();
  private final List<Verdict> verdicts = new ArrayList<>();

  Replay(List<Series> series, Scorer scorer, RuleSet rules) {
    super(rules);
    this.rules = rules;
    Pipeline pipeline = DdosType.alone(scorer, this);
    for (Results results : List.of(pipeline.accept(Series.merged(series)), pipeline.finish())) {
      if (!results.faults().isEmpty()) {
        throw new ModelException("the evaluation failed: " + results.faults().get(0));
      }
      verdicts.addAll(results.verdicts());
    }
  }

  boolean calledAttack(CountSample row) {
    return attacks.contains(new Row(row.host(), row.time()));
  }

  /** Returns the verdicts that opened an incident. */
  List<Verdict> openings() {
    Set<String> seen = new HashSet<>();
    return verdicts.stream()
        .filter(verdict -> verdict.outcome().equals("attack") && seen.add(verdict.incident()))
        .toList();
  }

  @Override
  public List<Decision> fire(Phase phase, List<Fact> facts, Step step) {
    List<Decision> decisions = phase == Phase.DECIDE ? rules.fire(phase, facts, step) : List.of();
    decisions.stream()
        .filter(decision -> decision.outcome().equals("attack"))
        .forEach(
            decision -> attacks.add(new Row(decision.fact().subject(), decision.fact().time())));
    return decisions;
  }
}
