package org.netverdict.rules.lang;

import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.netverdict.core.Words;
import org.netverdict.core.rule.Decision;

/** Reads an action or a function's body, and writes it as Java in which every loop is counted. */
final class StatementParser {
  private static final Set<String> ASSIGNMENTS = Set.of("=", "+=", "-=", "*=", "/=", "++", "--");

  private final Tokens tokens;
  private final Scope scope;
  private final ExpressionParser expressions;
  private final Class<?> result;

  StatementParser(Tokens tokens, Scope scope, Class<?> result) {
    this.tokens = tokens;
    this.scope = scope;
    this.expressions = new ExpressionParser(tokens, scope);
    this.result = result;
  }

  /** Reads statements up to and with the closing word. */
  String until(String closing) {
    StringBuilder code = new StringBuilder();
    while (!tokens.take(closing)) {
      if (tokens.at(Tokens.Kind.END)
          || tokens.at("end")
          || (tokens.at("rule") && tokens.atLineStart())) {
        throw tokens.unexpected('"' + closing + '"');
      }
      code.append(statement()).append(' ');
    }
    return code.toString();
  }

  /**
   * Tells whether written code ends in a return, or in an "else" that does. Texts hold no braces.
   */
  static boolean returns(String code) {
    return code.matches("(.*[;}] )?return [^;]*; ?|.* else \\{ (.*[;}] )?return [^;]*;[ }]*");
  }

  /** Reads the name of an allowed type. */
  static Class<?> type(Tokens tokens) {
    String name = tokens.dottedName("a type");
    return AllowList.type(name)
        .orElseThrow(() -> Mistake.refused("the type " + Words.quoted(name)));
  }

  private String statement() {
    if (tokens.take(";")) {
      return "";
    }
    if (tokens.at("{")) {
      return body("");
    }
    if (tokens.take("if")) {
      String code = "if (" + Code.java(expressions.bracketedTest()) + ") " + body("");
      return tokens.take("else") ? code + " else " + body("") : code;
    }
    if (tokens.take("while")) {
      String test = Code.java(expressions.bracketedTest());
      String body = body("");
      return "while (" + RuleBudget.turn(test + body) + " && " + test + ") " + body;
    }
    if (tokens.take("for")) {
      return scope.enclosed(this::loop);
    }
    String code =
        tokens.at("break") || tokens.at("continue")
            ? tokens.next().value()
            : tokens.take("return") ? returned() : simple();
    if (!tokens.take(";") && !tokens.atLineStart() && !tokens.at("end") && !tokens.at("}")) {
      throw tokens.unexpected("\";\"");
    }
    return code + ";";
  }

  private String body(String first) {
    return tokens.nested(() ->
        scope.enclosed(() -> "{ " + first + (tokens.take("{") ? until("}") : statement()) + "}"));
  }

  private String loop() {
    tokens.expect("(");
    if (tokens.at(2, ":")) {
      Class<?> declared = tokens.take("var") ? null : type(tokens);
      String name = tokens.expect(Tokens.Kind.WORD, "a name");
      tokens.expect(":");
      Expr items = expressions.expression();
      Type item = Types.argument(items.type(), 0);
      if (!Collection.class.isAssignableFrom(Types.raw(items.type()))
          || (declared != null && !Types.fits(item, declared))) {
        throw new Mistake("cannot take such items from " + Operators.words(items));
      }
      tokens.expect(")");
      Expr.Variable variable = scope.declare(name, item);
      String each = "each_" + variable.name();
      String body =
          body("%1$s %2$s = (%1$s) %3$s; ".formatted(Code.name(item), variable.name(), each));
      return "for (Object %s : %s) { %s; %s }"
          .formatted(each, Code.java(items), RuleBudget.turn(body), body);
    }
    String start = tokens.at(";") ? "" : simple();
    tokens.expect(";");
    String test = tokens.at(";") ? "true" : Code.java(Operators.truth(expressions.expression()));
    tokens.expect(";");
    String step = tokens.at(")") ? "" : simple();
    tokens.expect(")");
    String body = body("");
    return "for (%s; %s && %s; %s) %s"
        .formatted(start, RuleBudget.turn(test + step + body), test, step, body);
  }

  private String returned() {
    return result == void.class ? "return" : "return " + fitted(expressions.expression(), result);
  }

  private String simple() {
    tokens.take("final");
    Tokens.Token first = tokens.peek(0);
    if (first.kind() == Tokens.Kind.WORD
        && tokens.peek(1).kind() == Tokens.Kind.WORD
        && tokens.at(2, "=")) {
      Class<?> declared = tokens.take("var") ? null : type(tokens);
      String name = tokens.next().value();
      tokens.expect("=");
      Expr value = expressions.expression();
      Type type = declared == null || declared == Types.raw(value.type()) ? value.type() : declared;
      String code = fitted(value, type);
      return Code.name(type) + " " + scope.declare(name, type).name() + " = " + code;
    }
    if (ASSIGNMENTS.stream().anyMatch(operator -> tokens.at(1, operator))) {
      return assignment();
    }
    Expr call = expressions.expression();
    if (tokens.at("=")) {
      throw Mistake.refused("changing a field");
    }
    if (!(call instanceof Expr.FunctionCall)
        && call.type() != Decision.class
        && call.type() != void.class) {
      throw new Mistake(
          "this does nothing; an action is written like: verdicts.raise(\"name\", $fact);");
    }
    return Code.java(call);
  }

  private String assignment() {
    String name = tokens.next().value();
    if (!(scope.names.get(name) instanceof Expr.Variable variable)
        || variable.name().startsWith("$")) {
      throw new Mistake(Words.quoted(name) + " is not a variable declared here, as in: int n = 0;");
    }
    String operator = tokens.next().value();
    Expr value = operator.endsWith("=") ? expressions.expression() : Operators.literal(1);
    if (!operator.equals("=")) {
      value = Operators.arithmetic(operator.substring(0, 1), variable, value, false);
      value =
          Types.isNumber(variable.type())
              ? Operators.cast(value, Types.unboxed(variable.type()))
              : value;
    }
    return variable.name() + " = " + fitted(value, variable.type());
  }

  private static String fitted(Expr value, Type type) {
    return Code.java(fit(value, type));
  }

  /** Returns the value as one of the type, or refuses it. */
  static Expr fit(Expr value, Type type) {
    return Members.fit(List.of(value), List.of(Types.raw(type)))
        .orElseThrow(() ->
            new Mistake("expected " + Operators.article(type) + ", not " + Operators.words(value)))
        .getFirst();
  }
}
