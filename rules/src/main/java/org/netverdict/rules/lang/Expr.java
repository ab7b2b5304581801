package org.netverdict.rules.lang;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expression that has passed the guard: it is typed, and every call in it is an allowed one. */
public sealed interface Expr {
  Type type();

  default List<Expr> parts() {
    return List.of();
  }

  /** Tells whether this or anything inside it passes the test. */
  default boolean has(Predicate<Expr> test) {
    return test.test(this) || parts().stream().anyMatch(part -> part.has(test));
  }

  /** Returns this with each literal, variable and fact in it replaced. */
  default Expr replace(UnaryOperator<Expr> leaf) {
    UnaryOperator<List<Expr>> all =
        parts -> parts.stream().map(part -> part.replace(leaf)).toList();
    return switch (this) {
      case Call(Expr target, Method method, List<Expr> arguments, Type type) ->
          new Call(
              target == null ? null : target.replace(leaf), method, all.apply(arguments), type);
      case Operation(String operator, List<Expr> parts, Type type) ->
          new Operation(operator, all.apply(parts), type);
      case FunctionCall(String name, List<Expr> parts, Type type) ->
          new FunctionCall(name, all.apply(parts), type);
      default -> leaf.apply(this);
    };
  }

  /** A number, text, truth value, severity, set of such, or null. */
  record Literal(@Nullable Object value, Type type) implements Expr {}

  /** The fact that a pattern is looking at. */
  record This(Type type) implements Expr {}

  /** Another pattern's fact, or a local variable, under its name in the generated code. */
  record Variable(String name, Type type) implements Expr {}

  /** One of {@code verdicts}, {@code thresholds} and {@code lists}. */
  record Global(String name, Type type) implements Expr {}

  /** A field or method. A static method has no target. */
  record Call(@Nullable Expr target, Method method, List<Expr> arguments, Type type)
      implements Expr {
    @Override
    public List<Expr> parts() {
      return target == null
          ? arguments
          : Stream.concat(Stream.of(target), arguments.stream()).toList();
    }

    /** Tells whether this reads a field of the pattern's own fact. */
    public boolean isOwnField() {
      return target instanceof This && arguments.isEmpty();
    }
  }

  /** A call of a function from a rule file. */
  record FunctionCall(String name, List<Expr> parts, Type type) implements Expr {}

  /** An operator of Java with one, two or, for "?", three parts. Numbers in it have one type. */
  record Operation(String operator, List<Expr> parts, Type type) implements Expr {}
}
