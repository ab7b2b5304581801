package org.netverdict.core.rule;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;

/** A verdict's measurements, as JSON values and as words in its sentences. */
final class Evidence {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{([a-z][a-z0-9_]*)}");
  private static final MathContext PRECISION = new MathContext(6);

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
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(
            match -> {
              Object value =
                  match.group(1).equals("subject") ? subject : values.get(match.group(1));
              return Matcher.quoteReplacement(
                  value == null ? match.group() : words(match.group(1), value));
            });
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

  private static Map<String, Object> plainMap(Map<?, ?> raw) {
    Map<String, Object> plain = new LinkedHashMap<>();
    raw.forEach(
        (name, value) -> {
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
      return Math.abs(exact) >= 1e6
          ? Math.rint(exact)
          : BigDecimal.valueOf(exact).round(PRECISION).doubleValue();
    }
    if (value instanceof Map<?, ?> map) {
      return plainMap(map);
    }
    if (value instanceof Collection<?> items) {
      return items.stream().map(Evidence::plain).filter(Objects::nonNull).toList();
    }
    return value.toString();
  }
}
