package org.netverdict.core.rule;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Signature;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.playbook.Playbook;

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

  /** Tells cheaply whether the fact could match. A no is certain, so the fact need not be given. */
  default boolean wants(Fact fact) {
    return uses(Phase.DECIDE, fact.getClass()) || uses(Phase.CORRELATE, fact.getClass());
  }

  /** Tells for which values of a whole-number field a fact could match. A no is certain. */
  default LongPredicate wanted(Class<? extends Fact> type, String field) {
    boolean used = uses(Phase.DECIDE, type) || uses(Phase.CORRELATE, type);
    return value -> used;
  }

  /**
   * Returns a number for each ending, such that a fact of the type can match only if one of its
   * fields with some ending reaches that ending's number.
   */
  default double[] floors(Class<? extends Fact> type, List<String> fieldEndings) {
    return new double[fieldEndings.size()];
  }

  /** Returns the site's playbooks. */
  default List<Playbook> playbooks() {
    return List.of();
  }

  /** Returns the site's threat lists. */
  default ThreatLists threats() {
    return ThreatLists.NONE;
  }

  /** Lets the {@code prepare} rules and tables classify and weight the given objects, in place. */
  void prepare(List<?> items, Step step);

  /** Fires a phase's rules, and returns what they raised, in a repeatable order of firing. */
  List<Decision> fire(Phase phase, List<Fact> facts, Step step);

  /**
   * Returns the reason of the exception that hides the decision, if one does, and counts the use.
   */
  Optional<String> exception(Decision decision);

  /**
   * Tells whether an exception by peer or signature, and by no rule or outcome, covers one alert of
   * a host, and counts the use.
   */
  default boolean excepts(
      String analysis, Instant time, Address host, @Nullable Address peer, Signature signature) {
    return false;
  }

  /** Tells whether a rule or table from the site's folder could match facts of this type. */
  default boolean usedBySite(Class<?> factType) {
    return true;
  }

  /** Returns a line for each file or entry of the site's folder that has no effect. */
  default List<String> passedOver() {
    return List.of();
  }
}
