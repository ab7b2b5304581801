package org.netverdict.connectors.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.DatabindContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.jsontype.impl.TypeIdResolverBase;

/**
 * The names under which events and facts are stored. Each module lists its own in {@value #LIST},
 * as lines of {@code NAME CLASS}. A class is written under the first of its names and read under
 * all. One that no list has, such as a site's own, goes by its class name.
 */
public final class StoredTypes extends TypeIdResolverBase {
  private static final long serialVersionUID = 1;
  private static final String LIST = "META-INF/netverdict/stored-types";
  private static final Map<String, String> CLASSES = new LinkedHashMap<>();
  private static final Map<String, String> NAMES = new HashMap<>();

  static {
    try {
      for (URL list : Collections.list(StoredTypes.class.getClassLoader().getResources(LIST))) {
        try (InputStream in = list.openStream()) {
          new String(in.readAllBytes(), UTF_8)
              .lines()
              .filter(line -> !line.isBlank() && !line.startsWith("#"))
              .map(line -> line.strip().split(" +", 2))
              .forEach(words -> CLASSES.put(words[0], words[1]));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    CLASSES.forEach((name, type) -> NAMES.putIfAbsent(type, name));
  }

  /** Returns each listed class's Java name by its stored names. */
  public static Map<String, String> listed() {
    return Collections.unmodifiableMap(CLASSES);
  }

  @Override
  public String idFromValue(DatabindContext context, Object value) {
    return idFromValueAndType(context, value, value.getClass());
  }

  @Override
  public String idFromValueAndType(DatabindContext context, Object value, Class<?> type) {
    return NAMES.getOrDefault(type.getName(), type.getName());
  }

  @Override
  public JavaType typeFromId(DatabindContext context, String name) {
    try {
      // Jackson goes on to refuse a class that is no event or fact.
      return context.constructType(
          Class.forName(CLASSES.getOrDefault(name, name), false, getClass().getClassLoader()));
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(
          "it holds a \"" + name + "\", which this release does not know", e);
    }
  }

  @Override
  public JsonTypeInfo.Id getMechanism() {
    return JsonTypeInfo.Id.CUSTOM;
  }
}
