package org.netverdict.rules.lang;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Subject;
import org.netverdict.core.config.Values;

/** What the operators and built-in functions of rules do. Generated code calls it. */
public final class Builtins {
  private static final Map<String, Network> NETWORKS = new ConcurrentHashMap<>();
  private static final Map<String, Pattern> WILDCARDS = new ConcurrentHashMap<>();

  private Builtins() {}

  public static int toInt(Number number) {
    return number.intValue();
  }

  public static long toLong(Number number) {
    return number.longValue();
  }

  public static double toDouble(Number number) {
    return number.doubleValue();
  }

  public static boolean toTruth(Boolean truth) {
    return truth;
  }

  public static @Nullable String toText(@Nullable Object text) {
    return (String) text;
  }

  public static <T extends @Nullable Object> T itself(T value) {
    return value;
  }

  /** Compares by value. A subject is the same as its address. */
  public static boolean same(@Nullable Object left, @Nullable Object right) {
    return Objects.equals(comparable(left), comparable(right));
  }

  /** Returns a form in which equal values are equal objects: 22 as a long, whatever its type. */
  public static @Nullable Object comparable(@Nullable Object value) {
    if (value instanceof Number number) {
      return number.doubleValue() == (double) number.longValue()
          ? (Object) number.longValue()
          : (Object) number.doubleValue();
    }
    return value instanceof Subject subject && subject.address() != null
        ? subject.address()
        : value;
  }

  @SuppressWarnings("unchecked")
  public static int order(Object left, Object right) {
    return ((Comparable<Object>) left).compareTo(right);
  }

  public static boolean contains(Collection<?> items, @Nullable Object value) {
    RuleBudget.read(items);
    return items.stream().anyMatch(item -> same(item, value));
  }

  /** Looks a value up in a set that holds {@link #comparable} forms. */
  public static boolean oneOf(@Nullable Object value, Set<?> choices) {
    return value != null && choices.contains(comparable(value));
  }

  /** Tells whether an address, network or subject lies in the network. */
  public static boolean within(@Nullable Object place, String network) {
    Address address = addressOf(place);
    return address != null && NETWORKS.computeIfAbsent(network, Network::parse).contains(address);
  }

  public static @Nullable Address addressOf(@Nullable Object place) {
    if (place instanceof Subject subject) {
      return subject.location();
    }
    return place instanceof Network network ? network.base() : (Address) place;
  }

  public static boolean matches(@Nullable String text, String regex) {
    return text != null && CountedRegex.matches(text, regex);
  }

  /** Matches a table's cell: letter case is ignored, and a star stands for any text. */
  public static boolean like(@Nullable Object value, String cell) {
    String text = String.valueOf(value);
    if (cell.indexOf('*') < 0) {
      return text.equalsIgnoreCase(cell);
    }
    return WILDCARDS.computeIfAbsent(cell, Builtins::wildcard).matcher(text).matches();
  }

  /** Each inner piece takes its first occurrence for good, so that nothing backtracks. */
  private static Pattern wildcard(String cell) {
    String[] pieces = cell.split("\\*", -1);
    StringBuilder regex = new StringBuilder(Pattern.quote(pieces[0]));
    for (int i = 1; i < pieces.length; i++) {
      regex
          .append(i < pieces.length - 1 ? "(?>.*?" : "(?:.*")
          .append(Pattern.quote(pieces[i]))
          .append(')');
    }
    return Pattern.compile(
        regex.toString(), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
  }

  public static String join(@Nullable Object left, @Nullable Object right) {
    return RuleBudget.text(String.valueOf(left) + right);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  public static String format(String template, Object... values) {
    return RuleBudget.text(String.format(Locale.ROOT, template, values));
  }

  public static List<Object> listOf(Object... values) {
    List<Object> list = List.of(values);
    RuleBudget.text(list.toString());
    return list;
  }

  public static long secondsBetween(Instant earlier, Instant later) {
    return Duration.between(earlier, later).toSeconds();
  }

  public static int hourOfDay(Instant time, String zone) {
    return time.atZone(Values.zone(zone)).getHour();
  }

  public static int dayOfWeek(Instant time, String zone) {
    return time.atZone(Values.zone(zone)).getDayOfWeek().getValue();
  }
}
