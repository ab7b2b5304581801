package org.netverdict.rules.lang;

import static org.netverdict.rules.lang.Tokens.Kind.NUMBER;
import static org.netverdict.rules.lang.Tokens.Kind.TEXT;
import static org.netverdict.rules.lang.Tokens.Kind.WORD;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.netverdict.core.Words;

/** Reads expressions, from the loosest operator to the tightest. */
final class ExpressionParser {
  private static final Set<String> COMPARISONS = Set.of("==", "!=", "<", "<=", ">", ">=");
  private static final Set<String> RELATIONS =
      Set.of("matches", "contains", "excludes", "memberOf", "in", "within", "after", "before");
  private static final Map<String, Class<?>> CASTS =
      Map.of("int", int.class, "long", long.class, "double", double.class);
  private static final Pattern WHOLE = Pattern.compile("(-?\\d{1,18})([lL]?)");
  private static final Pattern DECIMAL =
      Pattern.compile("-?\\d{0,30}\\.?\\d{1,30}([eE][-+]?\\d{1,2})?[dDfF]?");
  private static final int LONGEST_CHAIN = 100;

  private final Tokens tokens;
  private final Scope scope;
  private final Names names;

  ExpressionParser(Tokens tokens, Scope scope) {
    this.tokens = tokens;
    this.scope = scope;
    this.names = new Names(tokens, scope, this::arguments);
  }

  Expr expression() {
    return tokens.nested(() -> {
      Expr test = joined("||", () -> joined("&&", this::relation));
      if (!tokens.take("?")) {
        return test;
      }
      Expr yes = expression();
      tokens.expect(":");
      return Operators.choice(test, yes, expression());
    });
  }

  /** Reads an expression in brackets that is true or false. */
  Expr bracketedTest() {
    tokens.expect("(");
    Expr test = Operators.truth(expression());
    tokens.expect(")");
    return test;
  }

  private Expr joined(String operator, Supplier<Expr> operand) {
    List<Expr> parts = new ArrayList<>(List.of(operand.get()));
    while (tokens.take(operator)) {
      parts.add(operand.get());
      limit(parts.size());
    }
    return parts.size() == 1 ? parts.get(0) : Operators.logic(operator, parts.toArray(Expr[]::new));
  }

  private Expr relation() {
    return relationOf(sum());
  }

  /** Reads what is asked of a value, if anything is. DRL lets "a > 1 && < 5" name it only once. */
  Expr relationOf(Expr left) {
    if (!isRelation(0)) {
      return left;
    }
    Expr test = restriction(left);
    for (int count = 0; (tokens.at("&&") || tokens.at("||")) && isRelation(1); count++) {
      limit(count);
      test = Operators.logic(tokens.next().value(), test, restriction(left));
    }
    return test;
  }

  private boolean isRelation(int ahead) {
    Tokens.Token token = tokens.peek(tokens.at(ahead, "not") ? ahead + 1 : ahead);
    return token.kind() != TEXT
        && (COMPARISONS.contains(token.value()) || RELATIONS.contains(token.value()));
  }

  private Expr restriction(Expr left) {
    if (tokens.take("not")) {
      return Operators.logic("!", restriction(left));
    }
    String operator = tokens.next().value();
    if (operator.equals("in")) {
      List<Expr> choices = arguments();
      if (choices.isEmpty()) {
        throw new Mistake("\"in\" needs at least one value");
      }
      return Operators.oneOf(left, choices);
    }
    if (tokens.at("[")) {
      throw new Mistake(
          "to limit the time between two facts, compare secondsBetween(earlier, later) with a"
              + " number");
    }
    Expr right = sum();
    return switch (operator) {
      case "matches" -> Operators.matches(left, right);
      case "contains" -> Operators.contains(left, right);
      case "excludes" -> Operators.logic("!", Operators.contains(left, right));
      case "memberOf" -> Operators.contains(right, left);
      case "within" -> Operators.within(left, right);
      case "after" -> Operators.compare(">", left, right);
      case "before" -> Operators.compare("<", left, right);
      default -> Operators.compare(operator, left, right);
    };
  }

  Expr sum() {
    return arithmetic(Set.of("+", "-"), () -> arithmetic(Set.of("*", "/", "%"), this::unary));
  }

  private Expr arithmetic(Set<String> operators, Supplier<Expr> operand) {
    Expr left = operand.get();
    for (int count = 0;
        tokens.at(Tokens.Kind.SYMBOL) && operators.contains(tokens.peek(0).value());
        count++) {
      limit(count);
      left =
          Operators.arithmetic(
              tokens.next().value(), left, operand.get(), scope.part == Scope.Part.CONDITION);
    }
    return left;
  }

  private Expr unary() {
    if (tokens.take("!")) {
      return Operators.logic("!", tokens.nested(this::unary));
    }
    if (tokens.take("-")) {
      return Operators.negative(tokens.nested(this::unary), scope.part == Scope.Part.CONDITION);
    }
    Class<?> cast = CASTS.get(tokens.peek(1).value());
    if (cast != null && tokens.at("(") && tokens.at(2, ")") && tokens.peek(1).kind() == WORD) {
      tokens.moveTo(tokens.position() + 3);
      return Operators.cast(tokens.nested(this::unary), cast);
    }
    Expr value = primary();
    for (int count = 0; tokens.at(".") || tokens.at("["); count++) {
      limit(count);
      value = member(value);
    }
    return value;
  }

  private Expr member(Expr target) {
    if (tokens.take("[")) {
      Expr key = expression();
      tokens.expect("]");
      return scope.admit(Members.call(target, "get", List.of(key)));
    }
    tokens.expect(".");
    return names.member(target);
  }

  private Expr primary() {
    if (tokens.at(TEXT)) {
      return Operators.literal(tokens.next().value());
    }
    if (tokens.at(NUMBER)) {
      String text = tokens.next().value();
      if (tokens.at(NUMBER)) {
        throw new Mistake("an address is written in quotes, such as \"10.0.0.5\"");
      }
      return number(text);
    }
    if (tokens.take("(")) {
      Expr inner = expression();
      tokens.expect(")");
      return inner;
    }
    if (!tokens.at(WORD) || tokens.at("then") || tokens.at("end")) {
      throw tokens.unexpected("a value");
    }
    return names.read();
  }

  static Expr number(String typed) {
    String text = typed.replace("_", "");
    Matcher digits = WHOLE.matcher(text);
    if (digits.matches()) {
      long whole = Long.parseLong(digits.group(1));
      return whole == (int) whole && digits.group(2).isEmpty()
          ? Operators.literal((int) whole)
          : Operators.literal(whole);
    }
    if (!DECIMAL.matcher(text).matches()) {
      throw new Mistake(
          Words.quoted(typed) + " is not a number; write digits only, and times in seconds");
    }
    return Operators.literal(Double.parseDouble(text));
  }

  private List<Expr> arguments() {
    tokens.expect("(");
    List<Expr> arguments = new ArrayList<>();
    if (!tokens.at(")")) {
      do {
        arguments.add(expression());
      } while (tokens.take(","));
    }
    tokens.expect(")");
    return arguments;
  }

  private static void limit(int operators) {
    if (operators > LONGEST_CHAIN) {
      throw new Mistake(
          "more than " + LONGEST_CHAIN + " operators in a row; use \"in (...)\" or a table");
    }
  }
}
