package org.netverdict.rules.lang;

import java.util.List;
import java.util.Set;
import org.netverdict.core.rule.RuleId;

/**
 * A rule that has passed the guard, from a DRL file or a row of a table.
 *
 * @param place {@code FILE:LINE}
 * @param text as the user wrote it
 * @param prepare whether it classifies an analysis's input, and raises nothing
 * @param outcomes those that it raises by a name written out
 * @param thresholds the keys that it reads
 */
public record Rule(
    RuleId id,
    String place,
    String text,
    int salience,
    boolean prepare,
    boolean enabled,
    List<Condition> when,
    Action then,
    Set<String> outcomes,
    Set<String> thresholds) {

  /** What a rule does when it matches. */
  public sealed interface Action {}

  /**
   * Java for Drools to compile.
   *
   * @param functions those of the rule's pack, as DRL
   * @param links the types and methods that the compiled rule depends on
   */
  public record Java(String code, String functions, Set<Object> links) implements Action {}

  /** The calls of a row. Of the rows with one choice, only the first to match a fact is taken. */
  public record Row(String choice, List<Expr> calls) implements Action {}

  /** Returns this rule as one of another pack. */
  public Rule movedTo(String pack) {
    return new Rule(
        new RuleId(pack, id.name()),
        place,
        text,
        salience,
        prepare,
        enabled,
        when,
        then,
        outcomes,
        thresholds);
  }

  public List<Condition.Match> patterns() {
    return when.stream().flatMap(Condition::patterns).toList();
  }
}
