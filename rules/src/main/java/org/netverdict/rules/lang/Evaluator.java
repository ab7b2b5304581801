package org.netverdict.rules.lang;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Works out single expressions outside Drools: to spare it facts that cannot match, for the rows of
 * tables, and to show by how much a condition failed. It cannot call a rule file's functions.
 */
public final class Evaluator {
  /** An expression made ready to be worked out for many facts. */
  public interface Value {
    @Nullable Object of(Object fact);

    default boolean holds(Object fact) {
      return Boolean.TRUE.equals(of(fact));
    }
  }

  private static final Object[] NO_ARGUMENTS = {};

  private final Map<String, Object> names;

  /** Takes the value of each global and variable that the expressions name. */
  public Evaluator(Map<String, Object> names) {
    this.names = names;
  }

  static @Nullable Object constant(Expr expr) {
    return new Evaluator(Map.of()).compile(expr).of("");
  }

  /** Tells whether everything that the expression needs is known here. */
  public boolean knows(Expr expr) {
    return !expr.has(part ->
        part instanceof Expr.FunctionCall
            || (part instanceof Expr.Variable variable && !names.containsKey(variable.name())));
  }

  public Value compile(Expr expr) {
    if (expr instanceof Expr.Call call) {
      return call(call);
    }
    if (expr instanceof Expr.Operation operation) {
      return operation(operation);
    }
    if (expr instanceof Expr.This) {
      return fact -> fact;
    }
    Object fixed =
        expr instanceof Expr.Literal literal
            ? literal.value()
            : names.get(
                expr instanceof Expr.Global global ? global.name() : ((Expr.Variable) expr).name());
    return fact -> fixed;
  }

  private Value[] compile(List<Expr> parts) {
    return parts.stream().map(this::compile).toArray(Value[]::new);
  }

  private Value call(Expr.Call call) {
    Method method = call.method();
    method.trySetAccessible();
    Value target = call.target() == null ? fact -> null : compile(call.target());
    Value[] arguments = compile(call.arguments());
    return fact -> {
      Object receiver = target.of(fact);
      Object[] values = arguments.length == 0 ? NO_ARGUMENTS : new Object[arguments.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = arguments[i].of(fact);
      }
      try {
        return method.invoke(receiver, values);
      } catch (InvocationTargetException | IllegalAccessException e) {
        throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
      }
    };
  }

  private Value operation(Expr.Operation operation) {
    Value[] parts = compile(operation.parts());
    String operator = operation.operator();
    return switch (operator) {
      case "!" -> fact -> !parts[0].holds(fact);
      case "?" -> fact -> parts[parts[0].holds(fact) ? 1 : 2].of(fact);
      case "&&" -> fact -> !any(parts, false, fact);
      case "||" -> fact -> any(parts, true, fact);
      default ->
          fact ->
              binary(
                  operator,
                  (Number) requireNonNull(parts[0].of(fact)),
                  (Number) requireNonNull(parts[1].of(fact)));
    };
  }

  private static boolean any(Value[] tests, boolean sought, Object fact) {
    for (Value test : tests) {
      if (test.holds(fact) == sought) {
        return true;
      }
    }
    return false;
  }

  private static Object binary(String operator, Number left, Number right) {
    // A double cannot tell large whole numbers apart, so those are compared by their order.
    boolean real = left instanceof Double;
    double a = real ? left.doubleValue() : Long.compare(left.longValue(), right.longValue());
    double b = real ? right.doubleValue() : 0;
    return switch (operator) {
      case "==" -> a == b;
      case "<" -> a < b;
      case "<=" -> a <= b;
      case ">" -> a > b;
      case ">=" -> a >= b;
      default -> real ? (Object) real(operator, a, b) : whole(operator, left, right.longValue());
    };
  }

  private static double real(String operator, double a, double b) {
    return switch (operator) {
      case "+" -> a + b;
      case "-" -> a - b;
      case "*" -> a * b;
      case "/" -> a / b;
      default -> a % b;
    };
  }

  private static Object whole(String operator, Number left, long b) {
    long a = left.longValue();
    long result =
        switch (operator) {
          case "+" -> a + b;
          case "-" -> a - b;
          case "*" -> a * b;
          default -> a % b;
        };
    return left instanceof Integer ? (Object) (int) result : (Object) result;
  }
}
