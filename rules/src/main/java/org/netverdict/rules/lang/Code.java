package org.netverdict.rules.lang;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Severity;
import org.netverdict.core.rule.Decision;

/** Writes checked expressions for Drools: as Java for an action, or as a pattern's constraint. */
final class Code {
  private static final Set<String> SEARCHES = Set.of("contains", "indexOf", "lastIndexOf");
  private static final Pattern PLAIN_TEXT = Pattern.compile("[\\w. -]*");

  /** Where a constraint's other texts and its sets are put; null when writing Java. */
  private final @Nullable List<Object> constants;

  Code(@Nullable List<Object> constants) {
    this.constants = constants;
  }

  static String java(Expr expr) {
    return new Code(null).write(expr);
  }

  static String name(Type type) {
    return requireNonNull(Types.raw(type).getCanonicalName());
  }

  String write(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return literal(literal.value());
    }
    if (expr instanceof Expr.Variable variable) {
      return variable.name();
    }
    if (expr instanceof Expr.Global global) {
      return global.name();
    }
    if (expr instanceof Expr.Call call) {
      return call(call);
    }
    if (expr instanceof Expr.FunctionCall call) {
      return call.name() + list(call.parts(), ", ");
    }
    return expr instanceof Expr.Operation operation ? operation(operation) : "this";
  }

  private String call(Expr.Call call) {
    Class<?> owner = call.method().getDeclaringClass();
    String target =
        call.target() != null
            ? counted(call.target(), owner == String.class ? "read" : "")
            : owner == Builtins.class ? "Builtins" : name(owner);
    String name = call.method().getName();
    String count =
        owner == Decision.class
            ? "keep"
            : owner == String.class && SEARCHES.contains(name) ? "sought" : "read";
    String code =
        call.arguments().stream()
            .map(argument -> counted(argument, count))
            .collect(Collectors.joining(", ", target + "." + name + "(", ")"));
    boolean erased = call.method().getGenericReturnType() instanceof TypeVariable<?>;
    return erased && constants == null ? "((" + name(call.type()) + ") " + code + ")" : code;
  }

  /** In Java, which may loop, has the budget count a value whose size the rule does not show. */
  private String counted(Expr value, String count) {
    Class<?> type = Types.raw(value.type());
    boolean sized =
        type == String.class
            || type == Object.class
            || Collection.class.isAssignableFrom(type)
            || Map.class.isAssignableFrom(type);
    return constants != null || count.isEmpty() || !sized || value instanceof Expr.Literal
        ? write(value)
        : "RuleBudget." + count + "(" + write(value) + ")";
  }

  private String operation(Expr.Operation operation) {
    List<Expr> parts = operation.parts();
    return switch (operation.operator()) {
      case "!" -> "(!" + list(parts, "") + ")";
      // Drools drops the branches of a choice in a constraint, unless it is a call's argument.
      case "?" ->
          "%s(%s ? %s : %s)"
              .formatted(
                  constants == null ? "" : typed(operation),
                  write(parts.get(0)),
                  write(parts.get(1)),
                  write(parts.get(2)));
      default -> {
        String code = list(parts, " " + operation.operator() + " ");
        // The language of constraints may widen or narrow a result by its value.
        yield constants == null || operation.type() == boolean.class
            ? code
            : typed(operation) + code;
      }
    };
  }

  /** Returns the function that gives a constraint's value its own type. */
  private static String typed(Expr value) {
    return switch (Types.raw(value.type()).getSimpleName()) {
      case "int" -> "Builtins.toInt";
      case "long" -> "Builtins.toLong";
      case "double" -> "Builtins.toDouble";
      case "boolean" -> "Builtins.toTruth";
      case "String" -> "Builtins.toText";
      default -> "Builtins.itself";
    };
  }

  private String list(List<Expr> parts, String separator) {
    return parts.stream().map(this::write).collect(Collectors.joining(separator, "(", ")"));
  }

  private String literal(@Nullable Object value) {
    if (value instanceof Severity level) {
      return "Severity." + level.name();
    }
    if (value instanceof Number number) {
      String digits =
          value instanceof Double
              ? new BigDecimal(value.toString()).toPlainString()
              : value.toString();
      String code =
          digits
              + (value instanceof Long
                  ? "L"
                  : value instanceof Double && !digits.contains(".") ? ".0" : "");
      return number.doubleValue() < 0 ? "(" + code + ")" : code;
    }
    if (constants != null
        && (value instanceof Set<?>
            || (value instanceof String text && !PLAIN_TEXT.matcher(text).matches()))) {
      constants.add(value);
      return (value instanceof String ? "constants.text(" : "constants.set(")
          + (constants.size() - 1)
          + ")";
    }
    if (value instanceof Set<?> set) {
      return set.stream()
          .map(this::literal)
          .sorted()
          .collect(Collectors.joining(", ", "java.util.Set.of(", ")"));
    }
    return value instanceof String text ? quoted(text) : String.valueOf(value);
  }

  /** Leaves nothing in a text that Drools' own scanners could take for code. */
  private static String quoted(String text) {
    StringBuilder code = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > 127) {
        code.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else if (Character.isLetterOrDigit(c) || "_. -".indexOf(c) >= 0) {
        code.append(c);
      } else {
        code.append('\\').append(c >> 6).append(c >> 3 & 7).append(c & 7);
      }
    }
    return code.append('"').toString();
  }
}
