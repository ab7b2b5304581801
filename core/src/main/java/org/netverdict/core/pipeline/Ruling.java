package org.netverdict.core.pipeline;

import org.netverdict.core.Severity;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.RuleId;
import org.netverdict.core.rule.Thresholds;

/** As much of a decision as correlation needs. */
record Ruling(
    RuleId rule,
    String outcome,
    Severity severity,
    boolean quiet,
    boolean closing,
    boolean judgement) {
  static Ruling of(Decision decision) {
    return new Ruling(
        decision.rule(),
        decision.outcome(),
        decision.level(),
        decision.isQuiet(),
        decision.isClosing(),
        decision.isJudgement());
  }

  Decision on(Fact fact, Thresholds thresholds) {
    Decision decision = new Decision(rule, outcome, fact, thresholds);
    if (quiet) {
      decision.quiet();
    } else if (closing) {
      decision.ends();
    }
    return (judgement ? decision : decision.aside()).severity(severity);
  }

  String analysis() {
    return rule.pack();
  }
}
