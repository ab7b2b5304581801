package org.netverdict.rules.lang;

import static org.netverdict.rules.lang.Tokens.Kind.WORD;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Words;
import org.netverdict.core.facts.Fact;

/**
 * Reads a rule's "when". A name bound to a field stands for the field's expression from then on.
 */
final class ConditionParser {
  private static final int MOST_PATTERNS = 20;
  private static final int MOST_ALTERNATIVES = 6;

  private final Tokens tokens;
  private final Scope scope;
  private final ExpressionParser expressions;
  private final boolean prepare;
  private int patterns;
  private int alternatives;

  ConditionParser(Tokens tokens, Scope scope, boolean prepare) {
    this.prepare = prepare;
    this.tokens = tokens;
    this.scope = scope;
    this.expressions = new ExpressionParser(tokens, scope);
  }

  List<Condition> untilThen() {
    List<Condition> conditions = new ArrayList<>();
    while (!tokens.at("then")) {
      if (tokens.at("end") || tokens.at("verdicts") || tokens.at(Tokens.Kind.END)) {
        throw tokens.unexpected("\"then\"");
      }
      conditions.addAll(flat(either()));
      tokens.take(";");
    }
    if (conditions.isEmpty() || !needsFact(conditions.get(0))) {
      tokens.next();
      throw new Mistake(
          "a rule starts with a fact to raise its verdict on, such as: $alerts : AlertGroup(...)");
    }
    return conditions;
  }

  private static boolean needsFact(Condition condition) {
    if (condition instanceof Condition.Group group) {
      return switch (group.operator()) {
        case "or" -> group.parts().stream().allMatch(ConditionParser::needsFact);
        case "and" -> needsFact(group.parts().get(0));
        default -> false;
      };
    }
    return condition instanceof Condition.Match match && match.from() == null;
  }

  private static List<Condition> flat(Condition condition) {
    return condition instanceof Condition.Group group && group.operator().equals("and")
        ? group.parts()
        : List.of(condition);
  }

  /** After an "or", only the names that mean the same in every branch are known. */
  private Condition either() {
    Map<String, Expr> before = Map.copyOf(scope.names);
    List<Condition> branches = new ArrayList<>(List.of(both()));
    while (tokens.take("or") || tokens.take("||")) {
      if (++alternatives > MOST_ALTERNATIVES) {
        throw new Mistake(
            "too many \"or\" between patterns; use \"||\" or \"in\" inside one pattern");
      }
      Map<String, Expr> earlier = Map.copyOf(scope.names);
      scope.names.keySet().retainAll(before.keySet());
      branches.add(both());
      scope.names.entrySet().retainAll(earlier.entrySet());
    }
    return branches.size() == 1 ? branches.get(0) : new Condition.Group("or", branches);
  }

  private Condition both() {
    List<Condition> parts = new ArrayList<>();
    do {
      parts.addAll(flat(tokens.nested(this::single)));
    } while (tokens.take("and") || tokens.take("&&"));
    return parts.size() == 1 ? parts.get(0) : new Condition.Group("and", parts);
  }

  private Condition single() {
    if (tokens.at("not") || tokens.at("exists")) {
      String operator = tokens.next().value();
      return new Condition.Group(
          operator, List.of(scope.enclosed(() -> tokens.nested(this::single))));
    }
    if (tokens.take("(")) {
      Condition inner = either();
      tokens.expect(")");
      return inner;
    }
    if (tokens.take("eval")) {
      int start = tokens.position();
      return new Condition.Test(
          new Condition.Constraint(expressions.bracketedTest(), "eval" + textFrom(start)));
    }
    return tokens.take("accumulate") ? accumulate() : pattern();
  }

  private @Nullable String label() {
    if (!tokens.at(WORD) || !tokens.at(1, ":")) {
      return null;
    }
    String label = tokens.next().value();
    tokens.next();
    return label;
  }

  private Condition.Match pattern() {
    String label = label();
    if (label == null && tokens.peek(0).value().startsWith("$")) {
      throw new Mistake("a colon is missing after " + Words.quoted(tokens.next().value()));
    }
    String name = tokens.dottedName("a fact's type, such as AlertGroup");
    Class<?> type = FactTypes.matchable(name);
    if (++patterns > MOST_PATTERNS) {
      throw new Mistake("a rule may have " + MOST_PATTERNS + " patterns at most");
    }
    scope.links.add(type);
    Expr.Variable variable =
        label == null ? new Expr.Variable("$p" + patterns, type) : scope.declare(label, type);
    scope.self = variable;
    tokens.expect("(");
    List<Condition.Constraint> constraints = new ArrayList<>();
    if (!tokens.at(")")) {
      do {
        constraint(variable, constraints);
      } while (tokens.take(","));
    }
    if (tokens.at("and") || tokens.at("or")) {
      throw tokens.unexpected("\",\", \"&&\" or \"||\" between tests");
    }
    tokens.expect(")");
    scope.self = null;
    if (tokens.at("over")) {
      throw new Mistake(
          "rules keep no windows of their own; use the counts of AlertGroup, SignatureGroup or"
              + " SourceGroup");
    }
    return new Condition.Match(variable, type, constraints, source(type));
  }

  private @Nullable Expr source(Class<?> type) {
    if (!tokens.take("from")) {
      if (AllowList.fact(type.getSimpleName()).isEmpty()) {
        throw new Mistake(
            type.getSimpleName() + " is no fact; it can only be taken \"from\" a fact's field");
      }
      if (Fact.class.isAssignableFrom(type) == prepare) {
        throw new Mistake(
            type.getSimpleName()
                + (prepare ? " is never" : " is only")
                + " given to rules with agenda-group \"prepare\"");
      }
      return null;
    }
    if (tokens.at("accumulate") || tokens.at("collect")) {
      throw new Mistake("to count facts, write: accumulate(Pattern(...); $n : count(); $n >= 3)");
    }
    Expr from = expressions.sum();
    boolean many = Collection.class.isAssignableFrom(Types.raw(from.type()));
    if (!Types.boxed(many ? Types.argument(from.type(), 0) : from.type()).isAssignableFrom(type)) {
      throw new Mistake("there is no " + type.getSimpleName() + " in " + Operators.words(from));
    }
    return from;
  }

  private void constraint(Expr.Variable variable, List<Condition.Constraint> constraints) {
    String label = label();
    int start = tokens.position();
    Expr test;
    if (label == null) {
      test = tokens.take("eval") ? expressions.bracketedTest() : expressions.expression();
    } else {
      Expr value = expressions.sum();
      if (value.has(part -> part instanceof Expr.Variable && !part.equals(variable))) {
        throw new Mistake(label + " can only name a value of this pattern's own fact");
      }
      if (tokens.sourceFrom(start).contains("$")) {
        throw new Mistake(label + " cannot be made of other names; write the fields out");
      }
      scope.bind(label, value);
      int end = tokens.position();
      test = expressions.relationOf(value);
      if (tokens.position() == end) {
        return;
      }
    }
    if (tokens.at("=")) {
      throw tokens.unexpected("a comparison");
    }
    constraints.add(
        new Condition.Constraint(own(Operators.truth(test), variable), textFrom(start)));
  }

  /** Inside its own brackets, a pattern's fact is {@code this}. */
  private static Expr own(Expr expr, Expr.Variable variable) {
    return expr.replace(part -> part.equals(variable) ? new Expr.This(variable.type()) : part);
  }

  private Condition accumulate() {
    tokens.expect("(");
    Set<String> before = Set.copyOf(scope.names.keySet());
    Condition.Match source = pattern();
    if (!tokens.take(",")) {
      tokens.expect(";");
    }
    Map<String, Condition.Total> totals = new LinkedHashMap<>();
    do {
      String label = label();
      if (label == null) {
        throw tokens.unexpected("a name for the result, as in $n : count()");
      }
      totals.put(label, total("$t" + patterns + "_" + totals.size()));
    } while (tokens.take(","));
    scope.names.keySet().retainAll(before);
    totals.forEach((label, total) ->
        scope.bind(
            label,
            Operators.builtin(
                total.function().equals("count") ? "toLong" : "toDouble", total.variable())));
    List<Condition> parts =
        new ArrayList<>(List.of(new Condition.Accumulate(source, List.copyOf(totals.values()))));
    while ((tokens.take(";") || tokens.take(",")) && !tokens.at(")")) {
      int start = tokens.position();
      parts.add(
          new Condition.Test(
              new Condition.Constraint(
                  Operators.truth(expressions.expression()), textFrom(start))));
    }
    tokens.expect(")");
    return new Condition.Group("and", parts);
  }

  private Condition.Total total(String name) {
    String function = tokens.expect(WORD, "count or sum");
    if (!function.equals("count") && !function.equals("sum")) {
      throw Mistake.refused(Words.quoted(function) + " in accumulate, which has count and sum,");
    }
    tokens.expect("(");
    Expr argument = tokens.at(")") ? Operators.literal(1) : expressions.expression();
    tokens.expect(")");
    return new Condition.Total(
        new Expr.Variable(name, Number.class),
        function,
        function.equals("sum") ? Operators.cast(argument, double.class) : Operators.literal(1));
  }

  private String textFrom(int start) {
    return tokens.sourceFrom(start);
  }
}
