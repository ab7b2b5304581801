package org.netverdict.core;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The wording that messages to users share. */
public final class Words {
  private static final int LONGEST_QUOTE = 80;
  private static final double EXACT_WHOLE_NUMBERS = 1e15;
  private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private Words() {}

  /** Quotes a piece of input, cut short and with nothing that a terminal would act on. */
  public static String quoted(String text) {
    return '"'
        + printable(text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text)
        + '"';
  }

  /**
   * Replaces control characters, so that text from a sensor cannot drive a terminal or forge a
   * line.
   */
  public static String printable(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
        return CONTROLS.matcher(text).replaceAll("?");
      }
    }
    return text;
  }

  /** Returns "1 alert" or "2,000 alerts". */
  public static String count(long number, String noun) {
    return number((double) number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** Writes a number as people read it: 0.5, 12.3, 20,000. */
  public static String number(double value) {
    double size = Math.abs(value);
    if (size >= EXACT_WHOLE_NUMBERS || Double.isNaN(size)) {
      return String.format(Locale.ROOT, "%,.0f", value);
    }
    if (size >= 100 || size == Math.rint(size)) {
      return (value < 0 ? "-" : "") + grouped(Math.round(size));
    }
    return BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  /** Most verdicts hold numbers, and String.format would be the dearest part of wording one. */
  private static String grouped(long whole) {
    StringBuilder digits = new StringBuilder().append(whole);
    for (int at = digits.length() - 3; at > 0; at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** Ends a message about an unknown word with the nearest known one, or else with all of them. */
  public static String suggestion(String word, Collection<String> known) {
    return nearest(word, known)
        .map(nearest -> "; did you mean \"" + nearest + "\"?")
        .orElse(
            known.isEmpty() ? "" : "; expected one of " + String.join(", ", new TreeSet<>(known)));
  }

  public static Optional<String> nearest(String word, Collection<String> known) {
    return known.stream()
        .sorted()
        .min(Comparator.comparingInt(candidate -> distance(word, candidate)))
        .filter(candidate -> distance(word, candidate) <= Math.max(2, word.length() / 2));
  }

  private static int distance(String left, String right) {
    int[] row = IntStream.rangeClosed(0, right.length()).toArray();
    for (int i = 0; i < left.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int change = left.regionMatches(true, i, right, j - 1, 1) ? 0 : 1;
        int best = Math.min(diagonal + change, Math.min(row[j], row[j - 1]) + 1);
        diagonal = row[j];
        row[j] = best;
      }
    }
    return row[right.length()];
  }
}
