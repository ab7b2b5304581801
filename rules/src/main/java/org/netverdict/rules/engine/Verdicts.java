package org.netverdict.rules.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.RuleId;
import org.netverdict.core.rule.Thresholds;

/** The {@code verdicts} that a rule's action calls. */
public final class Verdicts {
  private static final Pattern OUTCOME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}_. -]{0,99}");

  private final Thresholds thresholds;
  final List<Decision> raised = new ArrayList<>();
  RuleId rule = new RuleId("", "");

  Verdicts(Thresholds thresholds) {
    this.thresholds = thresholds;
  }

  /** Starts a verdict about the fact's subject. */
  public Decision raise(String outcome, Fact fact) {
    if (!OUTCOME.matcher(outcome).matches()) {
      throw new UserError(
          Words.quoted(outcome) + " is no name for an outcome; use a word such as ssh_burst");
    }
    Decision decision = new Decision(rule, outcome, requireNonNull(fact), thresholds);
    raised.add(decision);
    return decision;
  }
}
