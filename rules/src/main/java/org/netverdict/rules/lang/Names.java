package org.netverdict.rules.lang;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.netverdict.core.Severity;
import org.netverdict.core.Words;
import org.netverdict.core.config.Values;

/** Reads a name in an expression. What the scope and the allow-list do not know is refused. */
final class Names {
  private static final Pattern OUTSIDE =
      Pattern.compile(
          "[A-Z].*[a-z].*|java|javax|jdk|sun|com|org|drools|kcontext|new|class|super|import|throw|try|do|getClass|switch|synchronized"
              + "|insert|insertLogical|update|modify|delete|retract");
  private static final Map<String, Expr> CONSTANTS = new HashMap<>();

  static {
    CONSTANTS.put("true", Operators.literal(true));
    CONSTANTS.put("false", Operators.literal(false));
    CONSTANTS.put("null", new Expr.Literal(null, Void.class));
    for (Severity level : Severity.values()) {
      CONSTANTS.put(level.name(), Operators.literal(level));
    }
  }

  private final Tokens tokens;
  private final Scope scope;
  private final Supplier<List<Expr>> arguments;

  Names(Tokens tokens, Scope scope, Supplier<List<Expr>> arguments) {
    this.tokens = tokens;
    this.scope = scope;
    this.arguments = arguments;
  }

  Expr read() {
    String name = tokens.peek(0).value();
    Expr self = scope.self;
    if (self != null
        && Members.has(self.type(), name)
        && !(name.equals("thresholds") && tokens.at(2, "of"))) {
      return member(self);
    }
    int start = tokens.position();
    tokens.next();
    Expr known = name.equals("this") ? self : scope.names.getOrDefault(name, CONSTANTS.get(name));
    if (known != null) {
      // Inside its own brackets, a pattern's name is the fact being looked at.
      return known;
    }
    if (tokens.at("(") && !OUTSIDE.matcher(name).matches()) {
      List<Expr> values = arguments.get();
      return tokens.blaming(start, () -> function(name, values));
    }
    Optional<Class<?>> type =
        tokens.at(".") && Character.isUpperCase(name.charAt(0))
            ? AllowList.type(name)
            : Optional.empty();
    return type.isPresent()
        ? staticMember(type.get())
        : scope.global(name).orElseThrow(() -> unknown(name));
  }

  /** Reads a field's name, or a method's with its arguments. */
  Expr member(Expr target) {
    int start = tokens.position();
    String name = tokens.expect(Tokens.Kind.WORD, "a field's name");
    if (!Members.has(target.type(), name)
        && !Set.of("equals", "matches", "contains", "toString").contains(name)) {
      throw Members.unknown(Types.raw(target.type()), name);
    }
    List<Expr> values = tokens.at("(") ? arguments.get() : List.of();
    return tokens.blaming(start, () -> scope.admit(Members.call(target, name, values)));
  }

  private Expr staticMember(Class<?> type) {
    tokens.expect(".");
    int start = tokens.position();
    String name = tokens.expect(Tokens.Kind.WORD, "a name");
    if (type == Severity.class && !tokens.at("(") && !name.equals("class")) {
      return Operators.literal(Values.oneOf(Severity.class).apply(name));
    }
    if (!tokens.at("(")) {
      throw Mistake.refused(type.getSimpleName() + "." + name);
    }
    List<Expr> values = arguments.get();
    return tokens.blaming(start, () -> scope.admit(Members.callStatic(type, name, values)));
  }

  private Expr function(String name, List<Expr> values) {
    Scope.Declared function = scope.functions.get(name);
    NamedCondition condition = scope.conditions.get(name);
    if (function == null && condition != null) {
      if (scope.part == Scope.Part.FUNCTION) {
        throw new Mistake(
            Words.quoted(name)
                + " reads thresholds or lists, so a function that calls it must be one \"return\","
                + " and come after it");
      }
      return condition.call(name, values, scope);
    }
    if (function == null) {
      return Members.function(name, values).orElseThrow(() -> unknown(name));
    }
    List<Expr> fitted =
        Members.fit(values, function.parameters())
            .orElseThrow(() -> Members.misfit(name, Stream.of(function.parameters()), values));
    return new Expr.FunctionCall(function.codeName(), fitted, function.result());
  }

  private Mistake unknown(String name) {
    Expr self = scope.self;
    boolean misspeltField =
        self != null && !tokens.at(".") && !tokens.at(Tokens.Kind.WORD) && !tokens.at("(");
    if (OUTSIDE.matcher(name).matches() && !misspeltField) {
      StringBuilder whole = new StringBuilder(name);
      while (tokens.at(".") || (whole.toString().equals("new") && tokens.at(Tokens.Kind.WORD))) {
        whole.append(tokens.take(".") ? "." : " ").append(tokens.next().value());
      }
      return Mistake.refused(Words.quoted(whole.toString()));
    }
    if (self != null && !name.startsWith("$") && !tokens.at(2, "(")) {
      return Members.unknown(Types.raw(self.type()), name);
    }
    Set<String> known = new HashSet<>(scope.names.keySet());
    if (name.startsWith("$")) {
      return new Mistake(
          "nothing before this is named " + Words.quoted(name) + Words.suggestion(name, known));
    }
    known.addAll(scope.functions.keySet());
    known.addAll(scope.conditions.keySet());
    known.addAll(List.of("verdicts", "thresholds", "lists", "LOW", "MEDIUM", "HIGH", "CRITICAL"));
    return new Mistake("unknown name " + Words.quoted(name) + Words.suggestion(name, known));
  }
}
