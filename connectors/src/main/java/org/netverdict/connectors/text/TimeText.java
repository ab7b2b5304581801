package org.netverdict.connectors.text;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Words;

/** The numbers in a written date and time, not yet checked against the calendar. */
final class TimeText {
  private static final int LONGEST = 64;
  private static final int ISO_LENGTH = "2027-01-02T13:35:41".length();
  private static final Pattern COMPACT =
      Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(?:[T _-]?(\\d\\d)(\\d\\d)(\\d\\d)?)?(.*)");
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?i)(.*?)(?:(?:T|["
              + " ,@_-]+|(?<=/\\d{4}):)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d+))?)?(?:"
              + " ?([ap])\\.?m\\.?)?(.*?)(?: (\\d{4}))?)?");
  private static final Pattern WEEKDAY =
      Pattern.compile("(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +");
  private static final Pattern DATE =
      Pattern.compile(
          "(?i)(\\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?([-/. ])"
              + " *(\\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?(?:[-/., ]+(\\d{4}|\\d{1,2}))?\\.?");
  private static final Pattern ZONE =
      Pattern.compile("Z|(?:UTC|GMT)?(?:[-+]\\d\\d?(?::?\\d\\d)?)?|[A-Z]\\w+/[\\w/]+");

  int year;
  int month;
  int day;
  int hour;
  int minute;
  int second;
  int nanos;
  @Nullable ZoneId zone;

  /** Whether month, day and year merely hold the first, second and third number. */
  boolean unordered;

  boolean dotted;

  static TimeText of(LocalDateTime time) {
    TimeText parts = new TimeText();
    parts.year = time.getYear();
    parts.month = time.getMonthValue();
    parts.day = time.getDayOfMonth();
    parts.hour = time.getHour();
    parts.minute = time.getMinute();
    parts.second = time.getSecond();
    parts.nanos = time.getNano();
    return parts;
  }

  /** Reads the fixed layout that programs write, without a pattern. Returns null for any other. */
  static @Nullable TimeText iso(String text) {
    if (text.length() < ISO_LENGTH
        || text.charAt(13) != ':'
        || text.charAt(16) != ':'
        || Bytes.isDigit(text.charAt(4))) {
      return null;
    }
    TimeText parts = new TimeText();
    parts.year = digits(text, 0, 4);
    parts.month = digits(text, 5, 7);
    parts.day = digits(text, 8, 10);
    parts.hour = digits(text, 11, 13);
    parts.minute = digits(text, 14, 16);
    parts.second = digits(text, 17, ISO_LENGTH);
    if ((parts.month | parts.day | parts.hour | parts.minute | parts.second) < 0
        || parts.year < 100) {
      return null;
    }
    int at = ISO_LENGTH;
    if (at < text.length() && text.charAt(at) == '.') {
      for (int worth = 100_000_000;
          ++at < text.length() && Bytes.isDigit(text.charAt(at));
          worth /= 10) {
        parts.nanos += worth * (text.charAt(at) - '0');
      }
    }
    int rest = text.length() - at;
    if (rest == 1 && text.charAt(at) == 'Z') {
      parts.zone = ZoneOffset.UTC;
    } else if ((rest == 5 || rest == 6) && (text.charAt(at) == '+' || text.charAt(at) == '-')) {
      int hours = digits(text, at + 1, at + 3);
      int minutes = digits(text, text.length() - 2, text.length());
      if ((hours | minutes) < 0 || hours > 17 || minutes > 59) {
        return null;
      }
      parts.zone =
          ZoneOffset.ofTotalSeconds((text.charAt(at) == '-' ? -60 : 60) * (hours * 60 + minutes));
    } else if (rest > 0) {
      return null;
    }
    return parts;
  }

  /** Reads any of the usual spellings, or throws {@link BadRecord}. */
  static TimeText spelt(String text) {
    TimeText parts = new TimeText();
    if (text.length() > LONGEST
        || !parts.fill(text.replace('\u00a0', ' ').replace('\u202f', ' '))) {
      throw BadRecord.not("a date and time such as 2027-01-02 13:35:41", text);
    }
    return parts;
  }

  private boolean fill(String text) {
    Matcher compact = COMPACT.matcher(text);
    if (compact.matches()) {
      year = number(compact.group(1));
      month = number(compact.group(2));
      day = number(compact.group(3));
      hour = number(compact.group(4));
      minute = number(compact.group(5));
      second = number(compact.group(6));
      return year >= 100 && zone(compact.group(7));
    }
    Matcher clock = CLOCK.matcher(WEEKDAY.matcher(text).replaceFirst(""));
    if (!clock.matches()) {
      return false;
    }
    hour = number(clock.group(2));
    minute = number(clock.group(3));
    second = number(clock.group(4));
    nanos = clock.group(5) == null ? 0 : number((clock.group(5) + "00000000").substring(0, 9));
    if (clock.group(6) != null && hour <= 12) {
      hour = hour % 12 + (clock.group(6).equalsIgnoreCase("p") ? 12 : 0);
    }
    String date = clock.group(1) + (clock.group(8) == null ? "" : " " + clock.group(8));
    // Snort alone joins a date with no year to its time by a hyphen, and has the month first.
    boolean snort = clock.group(2) != null && text.startsWith("/", 2) && text.startsWith("-", 5);
    return date(date, snort, clock.group(2) != null)
        && (clock.group(7) == null || zone(clock.group(7)));
  }

  private boolean date(String text, boolean snort, boolean hasClock) {
    Matcher date = DATE.matcher(text);
    if (!date.matches() || (date.group(4) == null && !hasClock)) {
      return false;
    }
    String first = date.group(1);
    String middle = date.group(3);
    boolean nameFirst = !Bytes.isDigit(first.charAt(0));
    boolean nameSecond = !Bytes.isDigit(middle.charAt(0));
    month = nameFirst ? Times.month(first) : number(first);
    day = nameSecond ? Times.month(middle) : number(middle);
    year = date.group(4) == null ? LocalTimes.NO_YEAR : number(date.group(4));
    if (!nameFirst && (first.length() == 4 || nameSecond)) {
      int leading = month;
      month = day;
      day = first.length() == 4 ? year : leading;
      year = first.length() == 4 ? leading : year;
    } else {
      unordered = !nameFirst && !snort;
      dotted = date.group(2).equals(".");
    }
    return !(nameFirst && nameSecond) && month > 0 && day > 0;
  }

  private boolean zone(String written) {
    if (written.isEmpty()) {
      return true;
    }
    String text = written.replaceFirst("\\[.*]$| \\(.*\\)$|(?<=\\d) [A-Z]{3,5}$", "").strip();
    if (!text.isEmpty() && text.matches("[A-Z]{3,5}") && !ZONE.matcher(text).matches()) {
      throw new BadRecord(
          "the zone "
              + Words.quoted(text)
              + " has no one meaning; write an offset such as +01:00, or take it out and set"
              + " --timezone");
    }
    try {
      zone = text.isEmpty() ? null : ZoneId.of(text);
      return ZONE.matcher(text).matches();
    } catch (DateTimeException e) {
      return false;
    }
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  private static int digits(String text, int from, int to) {
    int value = 0;
    for (int i = from; i < to; i++) {
      if (!Bytes.isDigit(text.charAt(i))) {
        return -1;
      }
      value = value * 10 + text.charAt(i) - '0';
    }
    return value;
  }
}
