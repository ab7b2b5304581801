package org.netverdict.connectors.text;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.format.Source;

/**
 * Places one input's clock readings in time, supplying the zone and year where they are missing and
 * saying so. It follows the input's order, so one thread calls it, record by record.
 */
public final class LocalTimes {
  /** Stands for a year that the text does not give. */
  public static final int NO_YEAR = -1;

  /** The end of 2199. Later times are damage, and would not fit a count of nanoseconds. */
  private static final long LAST_SECOND = 7_258_118_400L;

  private static final int USUAL_DISORDER_SECONDS = 300;

  private final Source source;
  private final Years years;
  private long cachedMinute = -1;
  private long minuteStart;
  private @Nullable ZoneId cachedZone;

  public LocalTimes(Source source) {
    this.source = source;
    this.years = new Years(source);
  }

  /** Shows the start of the input, which helps to settle the year. */
  public void preview(ByteBuffer head) {
    years.preview(head);
  }

  /**
   * Returns the epoch second at which a minute starts, or throws {@link BadRecord}.
   *
   * @param year four digits, two, or {@link #NO_YEAR}
   * @param zone as written, or null
   */
  public long minute(
      int year, int month, int day, int hour, int minute, @Nullable ZoneId zone, Instant received) {
    long key = ((((year + 1L) * 128 + month) * 128 + day) * 128 + hour) * 128 + minute;
    if (month > 12
        || day > 31
        || hour > 23
        || minute > 59
        || key != cachedMinute
        || !Objects.equals(zone, cachedZone)) {
      if (!isDate(month, day) || hour > 23 || minute > 59) {
        throw new BadRecord(
            String.format(
                Locale.ROOT,
                "there is no time %02d:%02d on day %d of month %d",
                hour,
                minute,
                day,
                month));
      }
      MonthDay date = MonthDay.of(month, day);
      int fullYear =
          year == NO_YEAR
              ? years.of(date, received)
              : year < 70 ? year + 2000 : year < 100 ? year + 1900 : year;
      if (!date.isValidYear(fullYear)) {
        throw new BadRecord(
            fullYear + " has no 29 February" + (year == NO_YEAR ? "; set --year" : ""));
      }
      minuteStart = place(date.atYear(fullYear).atTime(hour, minute), zone);
      cachedMinute = key;
      cachedZone = zone;
    }
    return minuteStart;
  }

  /** Returns the instant, or throws {@link BadRecord} if no sensor can have meant it. */
  public static Instant instant(long second, long nanos) {
    if (second < -86_400 || second >= LAST_SECOND) {
      throw new BadRecord("the time is not between 1970 and 2200");
    }
    return Instant.ofEpochSecond(second, nanos);
  }

  static boolean isDate(int month, int day) {
    return month >= 1 && month <= 12 && day >= 1 && day <= Month.of(month).maxLength();
  }

  private long place(LocalDateTime time, @Nullable ZoneId written) {
    ZoneId zone = written != null ? written : source.options().timezone();
    if (zone == null) {
      source.reading().assume("times have no zone and are read as UTC (set --timezone)");
      return time.toEpochSecond(ZoneOffset.UTC);
    }
    // When clocks go back an hour comes twice: take the reading that keeps time running on.
    ZonedDateTime zoned = time.atZone(zone);
    long first = zoned.toEpochSecond();
    long second = zoned.withLaterOffsetAtOverlap().toEpochSecond();
    boolean wentBack = minuteStart > first + USUAL_DISORDER_SECONDS && minuteStart < second + 3600;
    return wentBack ? second : first;
  }
}
