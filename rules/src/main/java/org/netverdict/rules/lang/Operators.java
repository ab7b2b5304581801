package org.netverdict.rules.lang;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;
import org.netverdict.core.config.Values;

/** Builds typed operations, and refuses those whose sides do not go together. */
final class Operators {
  private static final Map<String, Method> BUILTINS =
      Stream.of(Builtins.class.getMethods())
          .filter(method -> method.getDeclaringClass() == Builtins.class)
          .collect(Collectors.toMap(Method::getName, method -> method));
  private static final Set<Type> PLACES = Set.of(Address.class, Subject.class, Network.class);

  private Operators() {}

  static Expr literal(Object value) {
    return new Expr.Literal(value, Types.unboxed(value.getClass()));
  }

  static @Nullable String textOf(Expr expr) {
    return expr instanceof Expr.Literal literal && literal.value() instanceof String text
        ? text
        : null;
  }

  static Method builtin(String name) {
    return requireNonNull(BUILTINS.get(name));
  }

  static Expr builtin(String name, Expr... arguments) {
    Method method = builtin(name);
    return new Expr.Call(null, method, List.of(arguments), method.getGenericReturnType());
  }

  static Expr truth(Expr expr) {
    if (!Types.isTruth(expr.type())) {
      throw new Mistake(
          "expected a test that is true or false, such as a comparison, but this gives "
              + words(expr));
    }
    return expr;
  }

  static Expr logic(String operator, Expr... parts) {
    return new Expr.Operation(
        operator, Stream.of(parts).map(Operators::truth).toList(), boolean.class);
  }

  static Expr anyOf(List<Expr> tests) {
    return tests.size() == 1 ? tests.get(0) : logic("||", tests.toArray(Expr[]::new));
  }

  /** Converts a number to int, long or double. */
  static Expr cast(Expr number, Class<?> type) {
    if (!Types.isNumber(number.type())) {
      throw new Mistake("expected a number, not " + words(number));
    }
    if (number.type() == type) {
      return number;
    }
    Expr cast =
        builtin(type == int.class ? "toInt" : type == long.class ? "toLong" : "toDouble", number);
    return number instanceof Expr.Literal
        ? literal(requireNonNull(Evaluator.constant(cast)))
        : cast;
  }

  /** Builds a sum or the like. In a condition, nothing overflows an int and no division rounds. */
  static Expr arithmetic(String operator, Expr left, Expr right, boolean inCondition) {
    if (operator.equals("+") && (left.type() == String.class || right.type() == String.class)) {
      String first = textOf(left);
      String second = textOf(right);
      return first != null && second != null
          ? literal(first + second)
          : builtin("join", value(left), value(right));
    }
    Class<?> type = Types.wider(left.type(), right.type());
    if (inCondition) {
      type = Types.wider(type, operator.equals("/") ? double.class : long.class);
    }
    return new Expr.Operation(operator, List.of(cast(left, type), cast(right, type)), type);
  }

  static Expr negative(Expr number, boolean inCondition) {
    Expr negated =
        arithmetic("*", literal(-1), number, inCondition && !(number instanceof Expr.Literal));
    return number instanceof Expr.Literal
        ? literal(requireNonNull(Evaluator.constant(negated)))
        : negated;
  }

  static Expr choice(Expr test, Expr yes, Expr no) {
    if (Types.isNumber(yes.type()) && Types.isNumber(no.type())) {
      Class<?> type = Types.wider(yes.type(), no.type());
      return new Expr.Operation("?", List.of(truth(test), cast(yes, type), cast(no, type)), type);
    }
    Type type =
        Types.fits(no.type(), yes.type())
            ? yes.type()
            : Types.fits(yes.type(), no.type()) ? no.type() : Object.class;
    return new Expr.Operation("?", List.of(truth(test), value(yes), value(no)), type);
  }

  static Expr compare(String operator, Expr left, Expr right) {
    if (left instanceof Expr.Literal && !(right instanceof Expr.Literal) && operator.equals("==")) {
      return compare(operator, right, left);
    }
    if (operator.equals("!=")) {
      return logic("!", compare("==", left, right));
    }
    if (Types.isNumber(left.type()) && Types.isNumber(right.type())) {
      Class<?> type = Types.wider(left.type(), right.type());
      return new Expr.Operation(
          operator, List.of(cast(left, type), cast(right, type)), boolean.class);
    }
    if (operator.equals("==")) {
      return equal(left, convert(right, left.type()));
    }
    Expr bound = convert(right, left.type());
    if (!left.type().equals(bound.type())
        || !Comparable.class.isAssignableFrom(Types.raw(left.type()))
        || left.type() == String.class) {
      throw new Mistake(
          '"' + operator + "\" cannot compare " + words(left) + " with " + words(right));
    }
    return compare(operator, builtin("order", left, bound), literal(0));
  }

  private static Expr equal(Expr left, Expr right) {
    String text = textOf(right);
    if (text != null && PLACES.contains(left.type())) {
      boolean isName = left.type() == Subject.class && !text.matches("[\\d./]+|.*:.*:.*");
      return isName ? builtin("like", left, right) : within(left, right);
    }
    if (text != null && Types.raw(left.type()).isEnum()) {
      return builtin("like", left, right);
    }
    boolean bothPlaces = PLACES.contains(left.type()) && PLACES.contains(right.type());
    if (!bothPlaces
        && !Types.fits(left.type(), Types.boxed(right.type()))
        && !Types.fits(right.type(), Types.boxed(left.type()))) {
      throw new Mistake("cannot compare " + words(left) + " with " + words(right));
    }
    return builtin("same", left, right);
  }

  /** Reads a quoted severity or number where one is wanted; leaves all else as it is. */
  static Expr convert(Expr expr, Type wanted) {
    String text = textOf(expr);
    if (text != null && wanted == Severity.class) {
      return literal(Values.oneOf(Severity.class).apply(text));
    }
    return expr;
  }

  static Expr oneOf(Expr value, List<Expr> choices) {
    List<Expr> tests = choices.stream().map(choice -> compare("==", value, choice)).toList();
    if ((value.type() == String.class || Types.isNumber(value.type()))
        && choices.stream().allMatch(Expr.Literal.class::isInstance)) {
      Set<Object> set = new HashSet<>();
      choices.forEach(choice -> set.add(Builtins.comparable(Evaluator.constant(choice))));
      return builtin("oneOf", value, new Expr.Literal(set, Set.class));
    }
    return anyOf(tests);
  }

  static Expr contains(Expr whole, Expr part) {
    if (whole.type() == String.class) {
      return Members.call(whole, "contains", List.of(part));
    }
    if (!Collection.class.isAssignableFrom(Types.raw(whole.type()))) {
      throw new Mistake("only a list or a text can contain something, not " + words(whole));
    }
    Type item = Types.argument(whole.type(), 0);
    String text = textOf(part);
    Expr sought =
        item == Address.class && text != null
            ? Members.callStatic(Address.class, "parse", List.of(part))
            : part;
    compare("==", new Expr.This(item), sought);
    return builtin("contains", whole, sought);
  }

  static Expr within(Expr place, Expr network) {
    if (!PLACES.contains(place.type())) {
      throw new Mistake("only an address can lie within a network, not " + words(place));
    }
    Network.parse(quoted(network, "the network"));
    return builtin("within", place, network);
  }

  static Expr matches(Expr text, Expr regex) {
    if (text.type() != String.class) {
      throw new Mistake("only text can match a regular expression, not " + words(text));
    }
    try {
      CountedRegex.compile(Pattern.compile(quoted(regex, "the regular expression")).pattern());
    } catch (PatternSyntaxException e) {
      throw new Mistake(
          "bad regular expression " + Words.quoted(e.getPattern()) + ": " + e.getDescription());
    }
    return builtin("matches", text, regex);
  }

  static String quoted(Expr expr, String what) {
    String text = textOf(expr);
    if (text == null) {
      throw new Mistake(what + " must be written out, in quotes");
    }
    return text;
  }

  private static Expr value(Expr expr) {
    if (expr.type() == void.class) {
      throw new Mistake("this call gives no value");
    }
    return expr;
  }

  static String words(Expr expr) {
    String text = textOf(expr);
    return text != null ? "the text " + Words.quoted(text) : article(expr.type());
  }

  static String article(Type type) {
    String name = Types.words(type);
    return name.matches("text|true or false|nothing|any value")
        ? name
        : (name.matches("(?i)[aeiou].*") ? "an " : "a ") + name;
  }
}
