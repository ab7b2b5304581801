package org.netverdict.rules.lang;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.netverdict.core.Words;
import org.netverdict.core.config.Values;
import org.netverdict.core.facts.Fact;

/**
 * A "when" or "set" column of a decision table. A cell is only ever a value, never code.
 *
 * @param operator the comparison for cells that name none; empty for equality
 */
record DecisionColumn(boolean sets, String typeName, String field, String operator) {
  private static final Pattern HEADER =
      Pattern.compile(
          "(?i)(when|set)\\h+(?:([a-z]\\w*)\\.)?([a-z]\\w*(?:\\h+\\w+)*)\\h*(<=|>=|!=|==|<|>|)");
  private static final Pattern COMPARISON =
      Pattern.compile("(<=|>=|!=|<>|==|<|>|=|)\\h*(.*)", Pattern.DOTALL);
  private static final Pattern THRESHOLD = Pattern.compile("[a-z]\\w*(\\.\\w+)+");

  static Optional<DecisionColumn> of(String header) {
    Matcher parts = HEADER.matcher(header);
    return parts.matches()
        ? Optional.of(
            new DecisionColumn(
                parts.group(1).equalsIgnoreCase("set"),
                Objects.toString(parts.group(2), ""),
                parts.group(3).replaceAll("\\h+", "_"),
                parts.group(4)))
        : Optional.empty();
  }

  Optional<Method> method(Class<?> type) {
    String name = (sets ? "set" : "") + field.replace("_", "");
    return AllowList.methods(type).stream()
        .filter(method -> Members.nameOf(method).equalsIgnoreCase(name))
        .filter(method ->
            method.getParameterCount() == 0
                || (method.getParameterCount() == 1
                    && (sets || method.getReturnType() == boolean.class)))
        .findFirst();
  }

  /** Returns the cell's test of, or call on, the row's fact. */
  Expr read(Class<?> type, String cell, Scope scope) {
    Method method = method(type).orElseThrow();
    Expr fact = new Expr.This(type);
    if (method.getParameterCount() == 1) {
      return Members.call(
          fact, method.getName(), List.of(value(method.getParameterTypes()[0], cell, fact, scope)));
    }
    Expr left = Members.call(fact, method.getName(), List.of());
    Matcher parts = COMPARISON.matcher(cell);
    String written = parts.matches() ? parts.group(1).replace("<>", "!=") : "";
    String relation = written.isEmpty() ? operator : written;
    if (relation.startsWith("<") || relation.startsWith(">")) {
      return Operators.compare(relation, left, value(left.type(), parts.group(2), fact, scope));
    }
    List<String> choices =
        Stream.of(parts.group(2).split("\\|", -1))
            .map(String::strip)
            .filter(choice -> !choice.isEmpty())
            .toList();
    if (choices.isEmpty()) {
      throw new Mistake("a value is missing");
    }
    Expr any =
        Types.isNumber(left.type()) && !cell.contains("..")
            ? Operators.oneOf(
                left,
                choices.stream().map(choice -> value(left.type(), choice, fact, scope)).toList())
            : Operators.anyOf(
                choices.stream().map(choice -> is(left, choice, fact, scope)).toList());
    return relation.equals("!=") ? Operators.logic("!", any) : any;
  }

  private static Expr is(Expr left, String choice, Expr fact, Scope scope) {
    int dots = choice.indexOf("..");
    if (Types.isNumber(left.type()) && dots > 0) {
      return Operators.logic(
          "&&",
          Operators.compare(
              ">=", left, value(left.type(), choice.substring(0, dots).strip(), fact, scope)),
          Operators.compare(
              "<=", left, value(left.type(), choice.substring(dots + 2).strip(), fact, scope)));
    }
    if (left.type() == String.class) {
      return Operators.builtin("like", left, Operators.literal(choice));
    }
    if (choice.startsWith("list:")) {
      return scope.admit(
          Members.call(
              Vocabulary.LISTS,
              "has",
              List.of(Operators.literal(choice.substring(5).strip()), left)));
    }
    return Collection.class.isAssignableFrom(Types.raw(left.type()))
        ? Operators.contains(left, value(Types.argument(left.type(), 0), choice, fact, scope))
        : Operators.compare("==", left, value(left.type(), choice, fact, scope));
  }

  private static Expr value(Type type, String text, Expr fact, Scope scope) {
    if (Types.isTruth(type)) {
      return Operators.literal(Values.flag(text));
    }
    if (!Types.isNumber(type)) {
      return Operators.literal(text);
    }
    if (THRESHOLD.matcher(text).matches()) {
      return scope.admit(
          Members.call(
              Vocabulary.THRESHOLDS,
              "of",
              Types.fits(fact.type(), Fact.class)
                  ? List.of(fact, Operators.literal(text))
                  : List.of(Operators.literal(text))));
    }
    boolean whole = Types.wider(type, int.class) != double.class;
    if (text.matches("[1-9]\\d{0,2}([,.]\\d{3})+") && (whole || text.contains(","))) {
      throw new Mistake(
          Words.quoted(text)
              + " could be read in two ways; leave out thousands separators, and part alternatives"
              + " with |");
    }
    // Spreadsheets in many languages write a decimal comma.
    if (!text.matches(whole ? "-?\\d+(\\.\\d+)?" : "-?\\d*[.,]?\\d+([eE][-+]?\\d+)?")) {
      throw new Mistake(
          "expected a number, alternatives such as 22|23, a range such as 1..1023 or a threshold's"
              + " key, not "
              + Words.quoted(text));
    }
    return ExpressionParser.number(text.replace(',', '.'));
  }
}
