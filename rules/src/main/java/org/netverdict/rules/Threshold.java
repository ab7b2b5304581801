package org.netverdict.rules;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.netverdict.core.Words;

/** One number that a pack or a site declares, with its default and its range. */
public record Threshold(String key, double value, double least, double most, String about) {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+(_\\d+)*\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?");

  /** Declares one of the site's own, which has no range. */
  static Threshold unbounded(String key, double value) {
    return new Threshold(key, value, -Double.MAX_VALUE, Double.MAX_VALUE, "");
  }

  /** Parses a value in range, or throws {@link IllegalArgumentException}. */
  double parse(String text) {
    double number = number(text);
    if (number < least || number > most) {
      throw new IllegalArgumentException(text + " is out of range; give a number " + range());
    }
    return number;
  }

  public String range() {
    if (most == Double.MAX_VALUE) {
      return least == -Double.MAX_VALUE ? "of any size" : "from " + plain(least) + " up";
    }
    return least == -Double.MAX_VALUE
        ? "up to " + plain(most)
        : "from " + plain(least) + " to " + plain(most);
  }

  static double number(String text) {
    if (!NUMBER.matcher(text).matches()) {
      throw new IllegalArgumentException(
          "expected a number such as 0.5 or 20000, not " + Words.quoted(text));
    }
    return Double.parseDouble(text.replace("_", ""));
  }

  /** Writes a number as it is typed in a file. */
  public static String plain(double number) {
    return Double.isFinite(number)
        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
        : String.valueOf(number);
  }
}
