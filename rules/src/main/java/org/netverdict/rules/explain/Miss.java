package org.netverdict.rules.explain;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Words;
import org.netverdict.rules.lang.Evaluator;
import org.netverdict.rules.lang.Expr;
import org.netverdict.rules.lang.Members;

/**
 * How one test failed on one fact.
 *
 * @param distance up to 1 for a number that fell short, by how far; more for a plain mismatch
 */
record Miss(double distance, String words) {
  private static final double MISMATCH = 2;

  /** Returns how the test failed, or nothing if it held or needs more than this fact. */
  static Optional<Miss> of(Expr test, Object fact, Evaluator evaluator) {
    try {
      if (!evaluator.knows(test) || evaluator.compile(test).holds(fact)) {
        return Optional.empty();
      }
      String operator = test instanceof Expr.Operation operation ? operation.operator() : "";
      Stream<Miss> parts =
          test.parts().stream().flatMap(part -> of(part, fact, evaluator).stream());
      return switch (operator) {
        case "||" -> parts.min(Comparator.comparingDouble(Miss::distance));
        case "&&" ->
            parts.reduce((a, b) -> new Miss(a.distance + b.distance, a.words + "; " + b.words));
        case "<", "<=", ">", ">=" -> Optional.of(margin(operator, test, fact, evaluator));
        default -> Optional.of(new Miss(MISMATCH, fields(test, fact, evaluator)));
      };
    } catch (RuntimeException e) {
      return Optional.of(new Miss(MISMATCH, "it cannot be worked out: " + e.getMessage()));
    }
  }

  private static Miss margin(String operator, Expr test, Object fact, Evaluator evaluator) {
    double value = number(test.parts().get(0), fact, evaluator);
    double bound = number(test.parts().get(1), fact, evaluator);
    double gap = Math.abs(value - bound);
    if (!Double.isFinite(gap)
        || test.has(
            part -> part instanceof Expr.Call call && call.method().getName().equals("order"))) {
      return new Miss(1, fields(test, fact, evaluator));
    }
    String side =
        gap == 0
            ? "just at "
            : Words.number(gap) + (operator.startsWith(">") ? " short of " : " over ");
    String fields = fields(test, fact, evaluator);
    String shown = Words.number(value);
    return new Miss(
        gap == 0 ? 0.5 : Math.min(1, gap / Math.max(Math.abs(value), Math.abs(bound))),
        (fields.endsWith(" is " + shown) && !fields.contains(",")
                ? fields + ", "
                : fields + ", so " + shown + " is ")
            + side
            + Words.number(bound));
  }

  private static double number(Expr expr, Object fact, Evaluator evaluator) {
    return ((Number) requireNonNull(evaluator.compile(expr).of(fact))).doubleValue();
  }

  /** Gives the value of each field and threshold that the test reads. */
  private static String fields(Expr test, Object fact, Evaluator evaluator) {
    Set<String> values = new LinkedHashSet<>();
    test.has(part -> {
      if (part instanceof Expr.Call call && call.target() instanceof Expr.This) {
        String name = Members.nameOf(call.method());
        values.add(
            name
                + (call.isOwnField() ? "" : "(...)")
                + " is "
                + words(name, evaluator.compile(part).of(fact)));
      }
      return false;
    });
    return values.isEmpty() ? "it is false" : String.join(", ", values);
  }

  private static String words(String name, @Nullable Object value) {
    if (value instanceof Number number && !name.matches("(?i).*(port|id)")) {
      return Words.number(number.doubleValue());
    }
    return value instanceof String text ? Words.quoted(text) : String.valueOf(value);
  }
}
