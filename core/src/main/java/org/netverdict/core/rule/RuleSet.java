package org.netverdict.core.rule;

import java.util.List;
import java.util.Optional;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.Fact;

/**
 * One compiled version of the rules, thresholds and exceptions. It keeps no facts between calls.
 * One thread calls it. A rule that throws is reported to the step, and costs only that match.
 */
public interface RuleSet {
  /** Returns a hash of the rules and thresholds. */
  String version();

  Thresholds thresholds();

  /** Tells whether any rule or table of the phase matches facts of this type. */
  boolean uses(Phase phase, Class<?> factType);

  /** Lets the {@code prepare} rules and tables classify and weight the given objects, in place. */
  void prepare(List<?> items, Step step);

  /** Fires a phase's rules, and returns what they raised, in a repeatable order of firing. */
  List<Decision> fire(Phase phase, List<Fact> facts, Step step);

  /**
   * Returns the reason of the exception that hides the decision, if one does, and counts the use.
   */
  Optional<String> exception(Decision decision);
}
