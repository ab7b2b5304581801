package org.netverdict.connectors.text;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.Source;

/** Supplies the year that Snort and traditional syslog leave out. */
final class Years {
  private static final Pattern DATE =
      Pattern.compile(
          "(?m)(?:^(?:<\\d{1,3}>)?|\"timestamp\" ?: ?\")(?:(\\d\\d)/(\\d\\d)-|([A-Z][a-z]{2})"
              + " {1,2}(\\d\\d?) )\\d\\d:\\d\\d");
  private static final int HALF_YEAR = 186;
  private static final int YEAR = 12 * 31;
  private static final int NEAR = 7;

  /** The latest date seen. A long step back from it is a new year; a short one is disorder. */
  static final class Position {
    int year;
    int day;

    int yearOf(MonthDay date) {
      int step = day == 0 ? 0 : dayOf(date) - day;
      return step < -HALF_YEAR ? year + 1 : step >= YEAR - NEAR ? year - 1 : year;
    }

    int advance(MonthDay date) {
      year = yearOf(date);
      day = dayOf(date);
      return year;
    }
  }

  private final Source source;
  private final Position position;
  private byte[] head = new byte[0];

  /** A date far from the position, which moves there only if the log does not come back. */
  private @Nullable MonthDay jump;

  private int jumpYear;

  Years(Source source) {
    this.source = source;
    this.position = Remembered.of(source, "year", Position.class, Position::new);
  }

  /** Takes the start of a file, whose dates must all fit the year that is chosen for the first. */
  void preview(ByteBuffer bytes) {
    if (!source.live()) {
      head = new byte[Math.min(bytes.remaining(), Format.HEAD_BYTES)];
      bytes.get(bytes.position(), head);
    }
  }

  int of(MonthDay date, Instant received) {
    Integer stated = source.options().year();
    if (stated == null && source.live()) {
      source.reading().assume("times have no year; the current one is used (set year)");
      return latestYear(List.of(date), received.plus(Duration.ofDays(31)));
    }
    if (position.year == 0 && stated != null) {
      position.year = stated;
    } else if (position.year == 0) {
      // The sensor's zone may be ahead of the file's by up to a day.
      position.year =
          latestYear(
              withoutStrays(datesFrom(date), MonthDay.from(received.atZone(ZoneOffset.UTC))),
              received.plus(Duration.ofDays(1)));
      source.reading().assume("year " + position.year + ", from the file's date (set --year)");
    }
    return follow(
        date,
        stated == null ? LocalDate.ofInstant(received, ZoneOffset.UTC).plusDays(1) : LocalDate.MAX);
  }

  private int follow(MonthDay date, LocalDate last) {
    if (date.equals(jump)) {
      return jumpYear;
    }
    if (jump != null && !isNear(dayOf(date), position.day)) {
      position.year = jumpYear;
      position.day = dayOf(jump);
    }
    jump = null;
    if (position.day == 0 || isNear(dayOf(date), position.day)) {
      return position.advance(date);
    }
    // A sensor that restarts without its clock says 1 January, which is then no new year.
    int year = position.yearOf(date);
    jump = date;
    jumpYear = year > position.year && date.atYear(year).isAfter(last) ? position.year : year;
    return jumpYear;
  }

  private static int dayOf(MonthDay date) {
    return date.getMonthValue() * 31 + date.getDayOfMonth();
  }

  private static boolean isNear(int one, int other) {
    return Math.abs(one - other) <= NEAR || Math.abs(one - other) >= YEAR - NEAR;
  }

  /** Leaves out each date that is far from those around it. The file's own ends the list. */
  private static List<MonthDay> withoutStrays(List<MonthDay> dates, MonthDay written) {
    List<MonthDay> kept = new ArrayList<>(List.of(dates.getFirst()));
    for (int i = 1; i < dates.size(); i++) {
      int before = dayOf(kept.getLast());
      int after = dayOf(i + 1 < dates.size() ? dates.get(i + 1) : written);
      if (Math.abs(dayOf(dates.get(i)) - before) <= 31
          || isNear(dayOf(dates.get(i)), before)
          || !isNear(before, after)) {
        kept.add(dates.get(i));
      }
    }
    return kept;
  }

  /** Returns the last year in which the dates can start, so that all exist and none is to come. */
  private static int latestYear(List<MonthDay> dates, Instant limit) {
    LocalDate last = LocalDate.ofInstant(limit, ZoneOffset.UTC);
    for (int year = last.getYear(); year > last.getYear() - 12; year--) {
      Position trial = new Position();
      trial.year = year;
      if (dates.stream().allMatch(date -> fits(date, trial.advance(date), last))) {
        return year;
      }
    }
    return last.getYear() - 1;
  }

  private static boolean fits(MonthDay date, int year, LocalDate last) {
    return Year.of(year).isValidMonthDay(date) && !date.atYear(year).isAfter(last);
  }

  private List<MonthDay> datesFrom(MonthDay first) {
    List<MonthDay> dates = new ArrayList<>(List.of(first));
    boolean reached = false;
    for (Matcher found = DATE.matcher(Bytes.marks(head)); found.find(); ) {
      boolean numeric = found.group(1) != null;
      int month = numeric ? Integer.parseInt(found.group(1)) : Times.month(found.group(3));
      int day = Integer.parseInt(found.group(numeric ? 2 : 4));
      if (LocalTimes.isDate(month, day)) {
        reached |= MonthDay.of(month, day).equals(first);
        if (reached && !dates.getLast().equals(MonthDay.of(month, day))) {
          dates.add(MonthDay.of(month, day));
        }
      }
    }
    return dates;
  }
}
