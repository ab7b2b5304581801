package org.netverdict.connectors.text;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.regex.Pattern;

/** Times that are one number. */
final class EpochTime {
  private static final Pattern NUMBER =
      Pattern.compile("\\d{1,19}(?:[.,]\\d{1,20})?|\\d[.,]\\d{9,20}[eE]\\+?[01]?\\d");
  private static final Pattern COMPACT_DATE =
      Pattern.compile("20\\d\\d[01]\\d[0-3]\\d(?:\\d{4}|\\d{6})?");
  private static final LocalDateTime SPREADSHEET_ORIGIN = LocalDate.of(1899, 12, 30).atStartOfDay();

  private EpochTime() {}

  static boolean isOne(String text) {
    return NUMBER.matcher(text).matches()
        && !(text.startsWith("20") && COMPACT_DATE.matcher(text).matches());
  }

  /** Reads seconds, or thousandths, millionths or billionths of them, as the size shows. */
  static Instant sinceEpoch(BigDecimal value) {
    int digits = value.precision() - value.scale();
    BigDecimal seconds =
        value.movePointLeft(digits > 17 ? 9 : digits > 14 ? 6 : digits > 11 ? 3 : 0);
    long whole = seconds.longValue();
    return LocalTimes.instant(
        whole, seconds.subtract(BigDecimal.valueOf(whole)).movePointRight(9).longValue());
  }

  /** Tells whether a spreadsheet would show the number as a date from 1995 to 2063. */
  static boolean maySpreadsheetDay(BigDecimal value) {
    return value.longValue() >= 35_000 && value.longValue() < 59_900;
  }

  static LocalDateTime spreadsheetDay(BigDecimal value) {
    // With few decimals a day number is too coarse to hold parts of a second.
    long unit = value.scale() < 9 ? 1000 : 1;
    long millis = Math.round(value.doubleValue() * 86_400_000 / unit) * unit;
    return SPREADSHEET_ORIGIN.plus(Duration.ofMillis(millis));
  }
}
