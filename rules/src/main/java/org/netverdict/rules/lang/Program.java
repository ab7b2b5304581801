package org.netverdict.rules.lang;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Fingerprint;

/**
 * Checked rules written out as one DRL text. Rule number N is named "N" and has a line of its own.
 */
public final class Program {
  private static final String HEAD =
      "package org.netverdict.compiled; import org.netverdict.core.Severity; import"
          + " org.netverdict.rules.lang.Builtins; import org.netverdict.rules.lang.RuleBudget;"
          + " global org.netverdict.rules.engine.Firing verdicts; global"
          + " org.netverdict.core.rule.Thresholds thresholds; global"
          + " org.netverdict.rules.lang.AddressLists lists; global"
          + " org.netverdict.rules.lang.Program constants;\n";

  private final List<Object> constants = new ArrayList<>();
  private final Code constraints = new Code(constants);
  private final Set<Object> links = new HashSet<>();
  private final String drl;
  private final int linesBeforeRules;

  /** Writes rules whose actions are Java. */
  public Program(List<Rule> rules) {
    StringBuilder text = new StringBuilder(HEAD);
    rules.stream()
        .map(rule -> ((Rule.Java) rule.then()).functions())
        .distinct()
        .forEach(text::append);
    linesBeforeRules = (int) text.toString().lines().count();
    for (int number = 0; number < rules.size(); number++) {
      Rule rule = rules.get(number);
      Rule.Java action = (Rule.Java) rule.then();
      links.addAll(action.links());
      text.append("rule \"").append(number).append("\" when ").append(all(rule.when(), null, " "));
      text.append(" then try { ").append(action.code());
      text.append(
          "} catch (RuntimeException | StackOverflowError failure) { verdicts.failed(failure); }"
              + " finally { verdicts.done(); } end\n");
    }
    drl = text.toString();
  }

  public String drl() {
    return drl;
  }

  /** Returns a hash of all that the compiled form depends on. */
  public String fingerprint() {
    return Fingerprint.of(drl, links.stream().map(Object::toString).sorted().toList());
  }

  /** Returns the number of the rule on a line of the text; negative for a function. */
  public int ruleOn(int line) {
    return line - linesBeforeRules - 1;
  }

  /** Gives a constraint one of its texts. */
  public String text(int index) {
    return (String) constants.get(index);
  }

  /** Gives a constraint one of its sets. */
  public Set<?> set(int index) {
    return (Set<?>) constants.get(index);
  }

  private String all(List<Condition> conditions, @Nullable String earlier, String separator) {
    StringJoiner text = new StringJoiner(separator);
    String last = earlier;
    for (Condition condition : conditions) {
      text.add(write(condition, last));
      last =
          condition instanceof Condition.Match match
              ? match.variable().name()
              : last == null ? "verdicts" : last;
    }
    return text.toString();
  }

  private String write(Condition condition, @Nullable String earlier) {
    if (condition instanceof Condition.Match match) {
      return pattern(match, earlier);
    }
    if (condition instanceof Condition.Test test) {
      return "eval(" + Code.java(test.constraint().test()) + ")";
    }
    if (condition instanceof Condition.Accumulate accumulate) {
      return accumulate.totals().stream()
          .map(total ->
              total.variable().name()
                  + " : "
                  + total.function()
                  + "("
                  + Code.java(total.argument())
                  + ")")
          .collect(
              Collectors.joining(
                  ", ", "accumulate(" + pattern(accumulate.source(), earlier) + "; ", ")"));
    }
    Condition.Group group = (Condition.Group) condition;
    return switch (group.operator()) {
      case "and" -> "(" + all(group.parts(), earlier, " and ") + ")";
      case "or" ->
          group.parts().stream()
              .map(part -> write(part, earlier))
              .collect(Collectors.joining(" or ", "(", ")"));
      default -> group.operator() + " (" + write(group.parts().get(0), earlier) + ")";
    };
  }

  /** Puts equalities first and in the form by which Drools indexes them. */
  private String pattern(Condition.Match match, @Nullable String earlier) {
    List<String> indexed = new ArrayList<>();
    List<String> others = new ArrayList<>();
    if (earlier != null) {
      others.add("RuleBudget.pair(" + earlier + ")");
    }
    for (Condition.Constraint constraint : match.constraints()) {
      for (Expr test : Equality.conjuncts(constraint.test())) {
        Optional<String> equality = Equality.of(test).flatMap(this::indexable);
        equality.ifPresentOrElse(indexed::add, () -> others.add(constraints.write(test)));
      }
    }
    indexed.addAll(others);
    String from = match.from() == null ? "" : " from " + constraints.write(match.from());
    return match.variable().name()
        + " : "
        + Code.name(match.type())
        + "("
        + String.join(", ", indexed)
        + ")"
        + from;
  }

  private Optional<String> indexable(Equality equality) {
    Expr.Call field = equality.field();
    String left = Members.nameOf(field.method()) + " == ";
    if (!equality.value().type().equals(field.type()) || field.type() == double.class) {
      return Optional.empty();
    }
    boolean stored = field.method().getDeclaringClass().isRecord();
    if (stored
        && equality.value() instanceof Expr.Call other
        && other.target() instanceof Expr.Variable fact
        && other.arguments().isEmpty()) {
      return Optional.of(left + fact.name() + "." + other.method().getName());
    }
    // Drools does not hash a number that is written with a sign or an "L".
    return (stored || field.method().isDefault())
            && equality.value() instanceof Expr.Literal literal
            && literal.value() instanceof Number number
            && number.longValue() >= 0
            && number.longValue() <= Integer.MAX_VALUE
        ? Optional.of(left + number.longValue())
        : Optional.empty();
  }
}
