package org.netverdict.rules.lang;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One element of a rule's "when". */
public sealed interface Condition {
  /** One test, with its text as the user wrote it. */
  record Constraint(Expr test, String text) {}

  /**
   * A pattern.
   *
   * @param from the collection that it looks through; null for the step's facts
   */
  record Match(
      Expr.Variable variable, Class<?> type, List<Constraint> constraints, @Nullable Expr from)
      implements Condition {}

  /** Conditions under "not", "exists", "or" or "and". */
  record Group(String operator, List<Condition> parts) implements Condition {}

  /** An {@code eval}, or the test of an {@code accumulate}. */
  record Test(Constraint constraint) implements Condition {}

  /** One result of an {@code accumulate}. */
  record Total(Expr.Variable variable, String function, Expr argument) {}

  /** An {@code accumulate}. */
  record Accumulate(Match source, List<Total> totals) implements Condition {}

  /** Returns the patterns in this that look at the step's facts. */
  default Stream<Match> patterns() {
    if (this instanceof Group group) {
      return group.parts().stream().flatMap(Condition::patterns);
    }
    if (this instanceof Accumulate accumulate) {
      return accumulate.source().patterns();
    }
    return this instanceof Match match && match.from() == null ? Stream.of(match) : Stream.empty();
  }
}
