package org.netverdict.rules.cases;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.netverdict.core.Words;
import org.netverdict.core.config.Values;

/** Expands the lines of a case's input that read "repeat 30 every 2s: LINE". */
final class Repetition {
  private static final Pattern REPEAT =
      Pattern.compile("\\s*repeat (\\d{1,9})(?: every (\\S+))?: (.*)");
  private static final Pattern TIME =
      Pattern.compile(
          "(?:(\\d{4})-(\\d\\d)-(\\d\\d)[T"
              + " ]|(\\d\\d)/(\\d\\d)(?:/\\d{2,4})?-)(\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})?)");
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("HH:mm:ss.nnnnnnnnn", Locale.ROOT);
  private static final int MOST_CHARACTERS = 32 << 20;

  private Repetition() {}

  /** Returns the text written out, or throws {@link IllegalArgumentException}. */
  static String expand(String text) {
    StringBuilder whole = new StringBuilder();
    for (String line : text.lines().toList()) {
      Matcher repeat = REPEAT.matcher(line);
      if (!repeat.matches()) {
        whole.append(line).append('\n');
        continue;
      }
      Duration every = repeat.group(2) == null ? Duration.ZERO : Values.duration(repeat.group(2));
      for (int n = 0; n < Integer.parseInt(repeat.group(1)); n++) {
        whole
            .append(
                shifted(repeat.group(3), every.multipliedBy(n))
                    .replace("{n}", Integer.toString(n + 1)))
            .append('\n');
        if (whole.length() > MOST_CHARACTERS) {
          throw new IllegalArgumentException("a case's input may have 32 MB at most");
        }
      }
    }
    return whole.toString();
  }

  private static String shifted(String line, Duration by) {
    if (by.isZero()) {
      return line;
    }
    Matcher time = TIME.matcher(line);
    if (!time.find()) {
      throw new IllegalArgumentException(
          "\"every\" needs a time such as 2027-01-02T10:00:00 or 01/02-10:00:00 in "
              + Words.quoted(line));
    }
    return time.replaceAll(found -> shifted(found, by));
  }

  private static String shifted(MatchResult time, Duration by) {
    boolean iso = time.group(1) != null;
    int month = iso ? 2 : 4;
    try {
      LocalDateTime moved =
          LocalDate.of(
                  iso ? Integer.parseInt(time.group(1)) : 2001,
                  Integer.parseInt(time.group(month)),
                  Integer.parseInt(time.group(month + 1)))
              .atTime(LocalTime.parse(time.group(6)))
              .plus(by);
      String date = moved.toLocalDate().toString();
      int digits =
          Math.max(time.group(6).length(), by.toMillisPart() == 0 ? 0 : "00:00:00.000".length());
      return (iso ? date : date.substring(5).replace('-', '/'))
          + time.group().substring(time.end(month + 1) - time.start(), time.start(6) - time.start())
          + CLOCK.format(moved).substring(0, digits);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(Words.quoted(time.group()) + " is no time");
    }
  }
}
