package org.netverdict.app.upgrade;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.netverdict.core.event.Event;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.state.StoredAs;

/** Spells out how a type is stored, by stored names alone. */
final class Shape {
  private final Deque<Class<?>> open = new ArrayDeque<>();

  private Shape() {}

  static String of(Class<?> type) {
    return new Shape().describe(type);
  }

  private String describe(Type type) {
    return switch (type) {
      case WildcardType wildcard -> describe(wildcard.getUpperBounds()[0]);
      case ParameterizedType generic ->
          describe(generic.getRawType())
              + Stream.of(generic.getActualTypeArguments())
                  .map(this::describe)
                  .collect(Collectors.joining(", ", "<", ">"));
      case Class<?> plain -> describeClass(plain);
      default -> type.getTypeName();
    };
  }

  private String describeClass(Class<?> type) {
    if (type.isArray()) {
      return describe(type.componentType()) + "[]";
    } else if (Collection.class.isAssignableFrom(type)) {
      return "list";
    } else if (Map.class.isAssignableFrom(type)) {
      return "map";
    } else if (type.isEnum()) {
      return Stream.of(type.getDeclaredFields())
          .filter(Field::isEnumConstant)
          .map(Shape::name)
          .sorted()
          .collect(Collectors.joining("|"));
    } else if (!type.getName().startsWith("org.netverdict.")) {
      return type.getSimpleName();
    } else if (type.isInterface()) {
      assert Event.class.isAssignableFrom(type) || Fact.class.isAssignableFrom(type) : type;
      return "named";
    } else if (open.contains(type)) {
      return "itself";
    }
    open.push(type);
    List<String> fields = new ArrayList<>();
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
          fields.add(name(field) + ": " + describe(field.getGenericType()));
        }
      }
    }
    open.pop();
    return "{" + String.join(", ", fields) + "}";
  }

  private static String name(Field field) {
    StoredAs stored = field.getAnnotation(StoredAs.class);
    return stored == null ? field.getName() : stored.value();
  }
}
