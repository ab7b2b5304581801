package org.netverdict.core.config;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.netverdict.core.Words;

/**
 * Parsers for {@link Section}. Each throws {@link IllegalArgumentException} with what it expected.
 */
public final class Values {
  private static final Pattern DURATION =
      Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?(ms|s|sec|m|min|h|d)?");

  private Values() {}

  public static Function<String, Integer> integer(int least, int most) {
    return text -> {
      if (!text.matches("-?\\d{1,18}")
          || Long.parseLong(text) < least
          || Long.parseLong(text) > most) {
        throw expected("a whole number from " + least + " to " + most, text);
      }
      return Integer.valueOf(text);
    };
  }

  public static boolean flag(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw expected("true or false", text);
    };
  }

  /** Parses 500ms, 10s, 5m, 2h or 7d. A bare number is seconds. */
  public static Duration duration(String text) {
    Matcher parts = DURATION.matcher(text);
    if (!parts.matches()) {
      throw expected("a length of time such as 10s, 5m or 2h", text);
    }
    long unit =
        switch (Objects.requireNonNullElse(parts.group(2), "s")) {
          case "ms" -> 1;
          case "m", "min" -> 60_000;
          case "h" -> 3_600_000;
          case "d" -> 86_400_000;
          default -> 1000;
        };
    return Duration.ofMillis(Math.round(Double.parseDouble(parts.group(1)) * unit));
  }

  public static ZoneId zone(String text) {
    try {
      return ZoneId.of(text.equalsIgnoreCase("utc") ? "UTC" : text);
    } catch (DateTimeException e) {
      throw expected("a time zone such as Europe/Paris, UTC or +02:00", text);
    }
  }

  public static <E extends Enum<E>> Function<String, E> oneOf(Class<E> type) {
    return text -> {
      Map<String, E> names = new TreeMap<>();
      for (E constant : type.getEnumConstants()) {
        names.put(constant.name().toLowerCase(Locale.ROOT), constant);
      }
      E constant = names.get(text.toLowerCase(Locale.ROOT));
      if (constant == null) {
        throw expected("one of " + String.join(", ", names.keySet()), text);
      }
      return constant;
    };
  }

  private static IllegalArgumentException expected(String what, String text) {
    return new IllegalArgumentException("expected " + what + ", not " + Words.quoted(text));
  }
}
