package org.netverdict.rules.lang;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Java's typing, as far as rules need it. The type of null is {@link Void}. */
public final class Types {
  private static final List<Class<?>> NUMBERS =
      List.of(byte.class, short.class, int.class, long.class, float.class, double.class);

  private static final Map<Type, Class<?>> BOXES =
      Map.of(
          byte.class,
          Byte.class,
          short.class,
          Short.class,
          int.class,
          Integer.class,
          long.class,
          Long.class,
          float.class,
          Float.class,
          double.class,
          Double.class,
          boolean.class,
          Boolean.class);
  private static final Map<Type, Class<?>> PRIMITIVES = new HashMap<>();

  static {
    BOXES.forEach((primitive, box) -> PRIMITIVES.put(box, raw(primitive)));
  }

  private Types() {}

  static Class<?> raw(Type type) {
    if (type instanceof ParameterizedType generic) {
      return raw(generic.getRawType());
    }
    return type instanceof Class<?> plain ? plain : Object.class;
  }

  static Class<?> unboxed(Type type) {
    return PRIMITIVES.getOrDefault(type, raw(type));
  }

  static Class<?> boxed(Type type) {
    return BOXES.getOrDefault(type, raw(type));
  }

  static boolean isNumber(Type type) {
    return NUMBERS.contains(unboxed(type));
  }

  public static boolean isTruth(Type type) {
    return unboxed(type) == boolean.class;
  }

  /** Returns int, long or double: the type in which the two numbers meet. */
  static Class<?> wider(Type left, Type right) {
    int rank = Math.max(NUMBERS.indexOf(unboxed(left)), NUMBERS.indexOf(unboxed(right)));
    return rank <= 2 ? int.class : rank == 3 ? long.class : double.class;
  }

  static boolean fits(Type value, Type wanted) {
    if (value == void.class) {
      return false;
    }
    if (value == Void.class) {
      return !raw(wanted).isPrimitive();
    }
    if (isNumber(value) && isNumber(wanted)) {
      return NUMBERS.indexOf(unboxed(value)) <= NUMBERS.indexOf(unboxed(wanted));
    }
    return boxed(wanted).isAssignableFrom(boxed(value));
  }

  /** Returns the type of a collection's items or, by index, of a map's keys or values. */
  static Type argument(Type container, int index) {
    return container instanceof ParameterizedType generic
        ? generic.getActualTypeArguments()[index]
        : Object.class;
  }

  /** Returns what a method gives when called on the target: the item's type for {@code get}. */
  static Type result(Type declared, Type target) {
    boolean isMap = Map.class.isAssignableFrom(raw(target));
    return declared instanceof TypeVariable<?> ? argument(target, isMap ? 1 : 0) : declared;
  }

  /** Names a type as the manual does. */
  public static String words(Type type) {
    Class<?> plain = unboxed(type);
    if (isNumber(type)) {
      return wider(type, int.class) == double.class ? "number" : "whole number";
    }
    if (Collection.class.isAssignableFrom(plain)) {
      return "list of " + words(argument(type, 0));
    }
    return switch (plain.getSimpleName()) {
      case "boolean" -> "true or false";
      case "String" -> "text";
      case "Instant" -> "time";
      case "Object" -> "any value";
      case "void", "Void" -> "nothing";
      case "Address", "Network", "Subject", "Severity", "Duration", "Map", "Fact" ->
          plain.getSimpleName().toLowerCase(Locale.ROOT);
      default -> plain.getSimpleName();
    };
  }
}
