package org.netverdict.connectors.text;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Words;
import org.netverdict.core.format.ReadOptions.DateOrder;
import org.netverdict.core.format.Source;

/**
 * Reads times as programs and spreadsheets spell them. Whether the day or the month comes first is
 * learnt from the first date that shows it. One instance serves one input.
 */
public final class Times {
  /** Says that a time can be read in two ways, and that nothing so far tells which. */
  public static final class Undecided extends BadRecord {
    private static final long serialVersionUID = 1;

    Undecided(String reason) {
      super(reason);
    }
  }

  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");

  static final class Learnt {
    @Nullable DateOrder order;
    boolean plainSeconds;
  }

  private final Source source;
  private final LocalTimes local;
  private final Learnt learnt;
  private boolean allSeen;
  private @Nullable String lastText;
  private @Nullable ZoneId lastZone;
  private Instant lastTime = Instant.EPOCH;

  public Times(Source source) {
    this(source, new LocalTimes(source));
  }

  public Times(Source source, LocalTimes local) {
    this.source = source;
    this.local = local;
    this.learnt = Remembered.of(source, "dates", Learnt.class, Learnt::new);
    this.allSeen = source.live();
  }

  /** Says that every time of the input has been offered once, so that no more will be learnt. */
  public void allSeen() {
    allSeen = true;
  }

  /** Returns the time, or throws {@link BadRecord}. */
  public Instant parse(String text, Instant received) {
    return parse(text, null, received);
  }

  /** Does the same, given the zone that the input names elsewhere for times that have none. */
  public Instant parse(String text, @Nullable ZoneId zone, Instant received) {
    // Neighbouring records often have the same time.
    if (!text.equals(lastText) || !Objects.equals(zone, lastZone)) {
      lastTime = read(text, zone, received);
      lastText = text;
      lastZone = zone;
    }
    return lastTime;
  }

  private Instant read(String text, @Nullable ZoneId zone, Instant received) {
    TimeText parts = TimeText.iso(text);
    if (parts == null && EpochTime.isOne(text)) {
      return number(text, zone, received);
    }
    return place(parts != null ? parts : TimeText.spelt(text), text, zone, received);
  }

  /** Returns the number of a month from its English name, or 0. */
  public static int month(String name) {
    return name.length() < 3
        ? 0
        : MONTHS.indexOf(name.substring(0, 3).toLowerCase(Locale.ROOT)) + 1;
  }

  private Instant number(String text, @Nullable ZoneId zone, Instant received) {
    BigDecimal value = new BigDecimal(text.replace(',', '.'));
    if (learnt.plainSeconds || !EpochTime.maySpreadsheetDay(value)) {
      learnt.plainSeconds = true;
      return EpochTime.sinceEpoch(value);
    }
    if (!allSeen) {
      throw new Undecided(Words.quoted(text) + " may count seconds or a spreadsheet's days");
    }
    source.reading().assume("times are a spreadsheet's day numbers");
    return place(TimeText.of(EpochTime.spreadsheetDay(value)), text, zone, received);
  }

  private Instant place(TimeText parts, String text, @Nullable ZoneId zone, Instant received) {
    int year = parts.year;
    int month = parts.month;
    int day = parts.day;
    if (parts.unordered) {
      DateOrder order = order(parts, text);
      year = order == DateOrder.YMD ? parts.month : parts.year;
      month = order == DateOrder.MDY ? parts.month : parts.day;
      day =
          switch (order) {
            case MDY -> parts.day;
            case DMY -> parts.month;
            case YMD -> parts.year;
          };
    }
    if (parts.second > 60) {
      throw BadRecord.not("a time", text);
    }
    long minute =
        local.minute(
            year,
            month,
            day,
            parts.hour,
            parts.minute,
            parts.zone != null ? parts.zone : zone,
            received);
    return LocalTimes.instant(minute + parts.second, parts.nanos);
  }

  /** Settles a date whose numbers were put in month, day and year as they came. */
  private DateOrder order(TimeText parts, String text) {
    DateOrder stated = source.options().dateOrder();
    if (stated != null && (stated != DateOrder.YMD || parts.year < 100)) {
      return stated;
    }
    if (parts.dotted) {
      return DateOrder.DMY;
    }
    boolean dayFirst = LocalTimes.isDate(parts.day, parts.month);
    boolean monthFirst = LocalTimes.isDate(parts.month, parts.day);
    if (learnt.order == null && dayFirst != monthFirst) {
      learnt.order = dayFirst ? DateOrder.DMY : DateOrder.MDY;
      source
          .reading()
          .assume(
              "dates have the "
                  + (dayFirst ? "day" : "month")
                  + " first, as "
                  + Words.quoted(text)
                  + " shows (set --date-order)");
    }
    if (learnt.order == null && dayFirst && parts.month != parts.day) {
      throw new Undecided(
          Words.quoted(text)
              + " may have the day or the month first; set --date-order dmy or --date-order mdy");
    }
    return learnt.order != null ? learnt.order : DateOrder.MDY;
  }
}
