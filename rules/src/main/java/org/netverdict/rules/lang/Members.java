package org.netverdict.rules.lang;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;
import org.netverdict.core.config.Values;

/** Finds the allowed field or method that a name stands for. No call is built anywhere else. */
public final class Members {
  private static final Pattern ACCESSOR = Pattern.compile("(?:get|is)([A-Z])(.*)");
  private static final Pattern WIDE_FORMAT = Pattern.compile("%[^a-zA-Z%]*\\d{3}|%[^a-zA-Z%]*[hH]");
  private static final Set<String> FUNCTIONS = Set.of("secondsBetween", "hourOfDay", "dayOfWeek");

  private static final ClassValue<Map<String, List<Method>>> BY_NAME =
      new ClassValue<>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> type) {
          Map<String, List<Method>> byName =
              new HashMap<>(
                  AllowList.methods(type).stream().collect(Collectors.groupingBy(Members::nameOf)));
          byName.putAll(
              AllowList.methods(type).stream().collect(Collectors.groupingBy(Method::getName)));
          return byName;
        }
      };

  private Members() {}

  /**
   * Returns the name by which rules know a method: "sid" for {@code getSid()} and {@code sid()}.
   */
  public static String nameOf(Method method) {
    return method.getParameterCount() == 0 ? plain(method.getName()) : method.getName();
  }

  static boolean has(Type type, String name) {
    return !named(type, name).isEmpty();
  }

  static Set<String> names(Type type) {
    Set<String> names = new TreeSet<>();
    AllowList.methods(Types.boxed(type)).forEach(method -> names.add(nameOf(method)));
    names.removeAll(Set.of("equals", "toString"));
    return names;
  }

  static Expr call(Expr target, String name, List<Expr> arguments) {
    Class<?> type = Types.raw(target.type());
    if (arguments.size() == 1) {
      Expr argument = arguments.get(0);
      if (name.equals("equals")) {
        return Operators.compare("==", target, argument);
      }
      if (name.equals("matches") && type == String.class) {
        return Operators.matches(target, argument);
      }
      if (name.equals("contains") && Collection.class.isAssignableFrom(type)) {
        return Operators.contains(target, argument);
      }
    }
    if (name.equals("toString") && arguments.isEmpty()) {
      return Operators.arithmetic("+", Operators.literal(""), target, false);
    }
    List<Method> candidates = type.isPrimitive() ? List.of() : named(type, name);
    if (candidates.isEmpty()) {
      throw unknown(type, name);
    }
    return choose(target, candidates, name, arguments);
  }

  static Expr callStatic(Class<?> type, String name, List<Expr> arguments) {
    if (type == String.class && name.equals("format") && !arguments.isEmpty()) {
      if (WIDE_FORMAT.matcher(Operators.quoted(arguments.get(0), "the format")).find()) {
        throw new Mistake("a format may have widths up to 99, and no hash codes");
      }
      return Operators.builtin("format", arguments.toArray(Expr[]::new));
    }
    if ((type == List.class || type == Set.class) && name.equals("of")) {
      return Operators.builtin("listOf", arguments.toArray(Expr[]::new));
    }
    List<Method> candidates =
        AllowList.staticMethods(type).stream()
            .filter(method -> method.getName().equals(name))
            .toList();
    if (candidates.isEmpty()) {
      throw Mistake.refused(type.getSimpleName() + "." + name);
    }
    Expr call = choose(null, candidates, name, arguments);
    if (name.equals("parse") && arguments.get(0) instanceof Expr.Literal) {
      Evaluator.constant(call);
    }
    return call;
  }

  static Optional<Expr> function(String name, List<Expr> arguments) {
    if (!FUNCTIONS.contains(name)) {
      return Optional.empty();
    }
    Expr call = choose(null, List.of(Operators.builtin(name)), name, arguments);
    String zone = Operators.textOf(arguments.get(1));
    if (zone != null) {
      Values.zone(zone);
    }
    return Optional.of(call);
  }

  static Mistake unknown(Class<?> type, String name) {
    boolean exists =
        Stream.of(Types.boxed(type).getMethods(), Object.class.getMethods())
            .flatMap(Stream::of)
            .anyMatch(method -> plain(method.getName()).equals(plain(name)));
    if (exists) {
      return Mistake.refused(Words.quoted(name) + " on " + Operators.article(type));
    }
    return new Mistake(
        Types.words(type)
            + " has no field "
            + Words.quoted(name)
            + Words.suggestion(plain(name), names(type)));
  }

  /** Returns the arguments in the parameters' own types, or nothing if they do not fit. */
  static Optional<List<Expr>> fit(List<Expr> arguments, List<Class<?>> parameters) {
    if (arguments.size() != parameters.size()) {
      return Optional.empty();
    }
    List<Expr> fitted = new ArrayList<>();
    for (Class<?> parameter : parameters) {
      Expr argument = Operators.convert(arguments.get(fitted.size()), parameter);
      if (parameter == Address.class && argument.type() == Subject.class) {
        argument = Operators.builtin("addressOf", argument);
      }
      boolean widenedSum =
          parameter == int.class
              && argument.type() == long.class
              && argument instanceof Expr.Operation;
      if (!widenedSum && !Types.fits(argument.type(), parameter)) {
        return Optional.empty();
      }
      fitted.add(
          Types.isNumber(parameter)
              ? Operators.cast(argument, Types.unboxed(parameter))
              : argument);
    }
    return Optional.of(fitted);
  }

  static Mistake misfit(String name, Stream<List<Class<?>>> signatures, List<Expr> arguments) {
    String takes =
        signatures
            .map(types -> list(types.stream()))
            .distinct()
            .collect(Collectors.joining(" or "));
    String given = list(arguments.stream().map(Expr::type));
    return new Mistake(
        name
            + " takes "
            + takes
            + (takes.equals(given) ? "; put (int) before a long one" : ", not " + given));
  }

  private static String list(Stream<? extends Type> types) {
    return types.map(Types::words).collect(Collectors.joining(", ", "(", ")"));
  }

  /** Of several that fit, the one with the narrowest parameters is taken, as in Java. */
  private static Expr choose(
      @Nullable Expr target, List<Method> candidates, String name, List<Expr> arguments) {
    Method best = null;
    List<Expr> bestArguments = arguments;
    for (Method method : candidates) {
      Optional<List<Expr>> fitted = fit(arguments, List.of(method.getParameterTypes()));
      if (fitted.isPresent() && (best == null || isNarrower(method, best))) {
        best = method;
        bestArguments = fitted.get();
      }
    }
    if (best == null) {
      throw misfit(
          name, candidates.stream().map(method -> List.of(method.getParameterTypes())), arguments);
    }
    Type result =
        Types.result(best.getGenericReturnType(), target == null ? Object.class : target.type());
    return new Expr.Call(target, best, bestArguments, result);
  }

  private static boolean isNarrower(Method method, Method other) {
    return IntStream.range(0, method.getParameterCount())
        .allMatch(i -> Types.fits(method.getParameterTypes()[i], other.getParameterTypes()[i]));
  }

  private static List<Method> named(Type type, String name) {
    Map<String, List<Method>> byName = BY_NAME.get(Types.boxed(type));
    List<Method> exact = byName.get(name);
    return exact != null ? exact : byName.getOrDefault(plain(name), List.of());
  }

  private static String plain(String name) {
    Matcher accessor = ACCESSOR.matcher(name);
    return accessor.matches()
        ? accessor.group(1).toLowerCase(Locale.ROOT) + accessor.group(2)
        : name;
  }
}
