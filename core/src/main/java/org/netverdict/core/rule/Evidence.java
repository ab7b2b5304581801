package org.netverdict.core.rule;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;

/** A verdict's measurements, as JSON values and as words in its sentences. */
public final class Evidence {

  /**
   * Past this length nothing more is filled in, so that a sentence cannot multiply its evidence.
   */
  private static final int LONGEST_FILLED = 20_000;

  private final Map<String, Object> values;
  private final Subject subject;

  Evidence(Map<String, Object> raw, Subject subject) {
    this.values = plainMap(raw);
    this.subject = subject;
  }

  Map<String, Object> asJson() {
    return values;
  }

  /** Fills in one pass, so that braces inside a value stay as they are. */
  String fill(String template) {
    StringBuilder text = new StringBuilder();
    int done = 0;
    for (int close = template.indexOf('}'); close >= 0; close = template.indexOf('}', close + 1)) {
      int open = template.lastIndexOf('{', close);
      String name = open < done ? "" : snakeCase(template.substring(open + 1, close));
      Object value = name.equals("subject") ? subject : values.get(name);
      if (value != null && open >= done && text.length() < LONGEST_FILLED) {
        text.append(template, done, open).append(words(name, value));
        done = close + 1;
      }
    }
    return text.append(template, done, template.length()).toString();
  }

  /** Lets a sentence name evidence as a condition names the field: countLastMinute. */
  private String snakeCase(String name) {
    return values.containsKey(name) || name.equals("subject")
        ? name
        : name.replaceAll("(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
  }

  private static String words(String name, Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(String::valueOf).collect(Collectors.joining(", "));
    }
    // Ports and ids are labels, which take no thousands separator.
    boolean label = name.endsWith("port") || name.endsWith("id");
    return value instanceof Number number && !label
        ? Words.number(number.doubleValue())
        : value.toString();
  }

  /**
   * Keeps six digits, and all before the point. Powers of ten up to 22 are exact, and so is this.
   */
  private static double rounded(double exact) {
    double scale = 1;
    while (Math.abs(exact) * scale < 1e5 && scale < 1e22) {
      scale *= 10;
    }
    return Math.rint(exact * scale) / scale;
  }

  /** Returns measurements as a verdict gives them, which is also how they can be stored. */
  public static Map<String, Object> plainMap(Map<?, ?> raw) {
    Map<String, Object> plain = new LinkedHashMap<>();
    raw.forEach((name, value) -> {
      Object converted = plain(value);
      if (converted != null) {
        plain.put(String.valueOf(name), converted);
      }
    });
    return plain;
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value == null
        || value instanceof Boolean
        || value instanceof Long
        || value instanceof Integer) {
      return value;
    }
    if (value instanceof Number number) {
      double exact = number.doubleValue();
      if (!Double.isFinite(exact)) {
        return null;
      }
      return rounded(exact);
    }
    if (value instanceof Map<?, ?> map) {
      return plainMap(map);
    }
    if (value instanceof Collection<?> items) {
      List<Object> plain = new ArrayList<>(items.size());
      for (Object item : items) {
        Object converted = plain(item);
        if (converted != null) {
          plain.add(converted);
        }
      }
      return plain;
    }
    return value.toString();
  }
}
