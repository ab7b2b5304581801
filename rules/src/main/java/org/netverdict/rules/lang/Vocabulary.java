package org.netverdict.rules.lang;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Words;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Thresholds;

/** The thresholds and address lists that rules may name. */
public record Vocabulary(Thresholds thresholds, AddressLists lists) {
  static final Expr VERDICTS = new Expr.Global("verdicts", Verdicts.class);
  static final Expr THRESHOLDS = new Expr.Global("thresholds", Thresholds.class);
  static final Expr LISTS = new Expr.Global("lists", AddressLists.class);

  private static final Pattern OUTCOME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}_. -]{0,99}");

  /** Returns the name of an outcome, or throws {@link IllegalArgumentException} if it is none. */
  public static String outcome(String name) {
    if (!OUTCOME.matcher(name).matches()) {
      throw new Mistake(
          Words.quoted(name) + " is no name for an outcome; use a word such as ssh_burst");
    }
    return name;
  }

  /** Returns the outcomes that a call may raise, as far as they are written out. */
  static Stream<String> raisedBy(Expr expr) {
    return expr instanceof Expr.Call call && VERDICTS.equals(call.target())
        ? texts(call.arguments().getFirst())
        : Stream.empty();
  }

  private static Stream<String> texts(Expr value) {
    return value instanceof Expr.Operation choice && choice.operator().equals("?")
        ? choice.parts().stream().skip(1).flatMap(Vocabulary::texts)
        : Stream.ofNullable(Operators.textOf(value));
  }

  /** Returns the key of the threshold that a call reads, if it is written out. */
  public static @Nullable String thresholdOf(Expr expr) {
    if (expr instanceof Expr.Call call
        && (THRESHOLDS.equals(call.target())
            || (call.type() == Decision.class && call.method().getName().equals("threshold")))) {
      return Operators.textOf(call.arguments().get(call.arguments().size() - 1));
    }
    return null;
  }

  /** Refuses a call that names an unknown threshold or list, or a bad outcome. */
  Expr checked(Expr expr) {
    String key = thresholdOf(expr);
    if (key != null) {
      thresholds.of(key);
    }
    raisedBy(expr).forEach(Vocabulary::outcome);
    if (expr instanceof Expr.Call call && LISTS.equals(call.target())) {
      lists.has(Operators.quoted(call.arguments().get(0), "the list's name"), null);
    }
    return expr;
  }
}
