package org.netverdict.rules.lang;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.ModelId;
import org.netverdict.core.Network;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;
import org.netverdict.core.event.PortRange;
import org.netverdict.core.event.Signature;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Thresholds;

/**
 * Every type that a rule may name and every method that it may call. Nothing here does I/O, gives a
 * class or a thread, changes a collection, or makes a result much larger than its arguments.
 */
public final class AllowList {
  private static final String FACTS = Fact.class.getPackageName();

  private static final List<Class<?>> VALUES =
      List.of(
          Address.class,
          Network.class,
          Subject.class,
          Severity.class,
          Signature.class,
          PortRange.class,
          ModelId.class);

  private static final Map<Class<?>, String> METHODS =
      Map.of(
          Object.class, "equals toString",
          String.class,
              "contains startsWith endsWith equalsIgnoreCase isEmpty isBlank length indexOf"
                  + " lastIndexOf substring toLowerCase toUpperCase trim strip",
          Number.class, "intValue longValue doubleValue",
          Enum.class, "name ordinal",
          Collection.class, "size isEmpty",
          List.class, "get",
          Map.class, "size isEmpty get getOrDefault containsKey",
          Instant.class, "getEpochSecond toEpochMilli isAfter isBefore plusSeconds minusSeconds",
          Duration.class,
              "getSeconds toSeconds toMillis toMinutes toHours toDays isZero isNegative");

  private static final Map<Class<?>, String> STATIC_METHODS =
      Map.of(
          Math.class, "abs min max round floor ceil sqrt pow exp log log10 signum",
          String.class, "valueOf",
          Integer.class, "parseInt",
          Long.class, "parseLong",
          Double.class, "parseDouble isNaN isFinite",
          Duration.class, "between ofSeconds ofMinutes ofHours ofDays",
          Words.class, "number count",
          Address.class, "parse",
          Network.class, "parse around",
          Subject.class, "of");

  private static final Map<String, Class<?>> NAMED = new HashMap<>();

  static {
    Stream.of(
            VALUES,
            STATIC_METHODS.keySet(),
            List.<Class<?>>of(
                int.class,
                long.class,
                double.class,
                boolean.class,
                Boolean.class,
                Instant.class,
                List.class,
                Set.class,
                Decision.class))
        .flatMap(Collection::stream)
        .forEach(type -> NAMED.put(type.getSimpleName(), type));
  }

  private static final ClassValue<List<Method>> ON_VALUES =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          return select(
              type, method -> !Modifier.isStatic(method.getModifiers()) && allows(type, method));
        }
      };

  private AllowList() {}

  static Optional<Class<?>> type(String name) {
    Class<?> known = NAMED.get(name);
    return known != null ? Optional.of(known) : fact(name);
  }

  /** Finds a type that a pattern may match: a fact, or what {@code prepare} rules classify. */
  public static Optional<Class<?>> fact(String name) {
    try {
      return Optional.<Class<?>>of(
              Class.forName(FACTS + "." + name, false, Fact.class.getClassLoader()))
          .filter(type -> Modifier.isPublic(type.getModifiers()));
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      return Optional.empty();
    }
  }

  /** Returns the methods that may be called on a value of the type, in a repeatable order. */
  public static List<Method> methods(Class<?> type) {
    return ON_VALUES.get(type);
  }

  static List<Method> staticMethods(Class<?> type) {
    return select(
        type,
        method ->
            Modifier.isStatic(method.getModifiers()) && listed(STATIC_METHODS.get(type), method));
  }

  private static boolean allows(Class<?> type, Method method) {
    Class<?> owner = method.getDeclaringClass();
    if (type == Decision.class || type == Verdicts.class) {
      return method.getReturnType() == Decision.class;
    }
    if (type == Thresholds.class || type == AddressLists.class) {
      return method.getName().equals("of") || method.getName().equals("has");
    }
    if (owner.getPackageName().equals(FACTS) || VALUES.contains(owner)) {
      // Object's hash codes differ between runs, and a verdict may not.
      return !method.getName().equals("hashCode");
    }
    return METHODS.entrySet().stream()
        .anyMatch(
            entry -> entry.getKey().isAssignableFrom(type) && listed(entry.getValue(), method));
  }

  private static boolean listed(@Nullable String names, Method method) {
    return names != null && (" " + names + " ").contains(" " + method.getName() + " ");
  }

  private static List<Method> select(Class<?> type, Predicate<Method> test) {
    return Stream.of(type.getMethods())
        .filter(method -> !method.isBridge() && test.test(method))
        .filter(method -> Stream.of(method.getParameterTypes()).noneMatch(AllowList::isUnspellable))
        .sorted(Comparator.comparing(Method::getName).thenComparing(Method::toString))
        .toList();
  }

  private static boolean isUnspellable(Class<?> parameter) {
    return parameter == float.class || parameter == char.class;
  }
}
