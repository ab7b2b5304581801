package org.netverdict.connectors.snort;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.connectors.text.LocalTimes;
import org.netverdict.core.format.ReadOptions.DateOrder;
import org.netverdict.core.format.Source;

/** Reads the times that Snort and Suricata print: 09/04-21:45:37.536335, with or without a year. */
final class SnortTime {
  /** Which program the rest of a record points to. They order a two-digit year differently. */
  enum Writer {
    SNORT_2,
    SNORT_3,
    UNKNOWN
  }

  private static final int SHORTEST = "09/04-21:45:37".length();

  private final Source source;
  private final LocalTimes local;
  private boolean doubtNoted;

  SnortTime(Source source, LocalTimes local) {
    this.source = source;
    this.local = local;
  }

  static boolean startsAt(byte[] bytes, int from, int to) {
    return to - from > 5
        && bytes[from + 2] == '/'
        && Bytes.isDigit(bytes[from])
        && Bytes.isDigit(bytes[from + 3])
        && (bytes[from + 5] == '-' || bytes[from + 5] == '/');
  }

  /** Tells whether the time has a year of four digits, as only Suricata's has. */
  static boolean isSuricata(byte[] bytes, int from, int to) {
    return to - from > 10 && bytes[from + 5] == '/' && bytes[from + 10] == '-';
  }

  Instant parse(String text, Writer writer, Instant received) {
    byte[] bytes = text.getBytes(UTF_8);
    return parse(bytes, 0, bytes.length, writer, received);
  }

  Instant parse(byte[] bytes, int from, int to, Writer writer, Instant received) {
    int dash =
        to - from < SHORTEST
            ? to
            : bytes[from + 5] == '-'
                ? from + 5
                : isSuricata(bytes, from, to) ? from + 10 : from + 8;
    if (dash + 9 > to
        || bytes[from + 2] != '/'
        || bytes[dash] != '-'
        || bytes[dash + 3] != ':'
        || bytes[dash + 6] != ':') {
      throw damaged(bytes, from, to);
    }
    int first = pair(bytes, from);
    int second = pair(bytes, from + 3);
    int third = dash == from + 5 ? 0 : (int) Bytes.number(bytes, from + 6, dash);
    int hour = pair(bytes, dash + 1);
    int minute = pair(bytes, dash + 4);
    int seconds = pair(bytes, dash + 7);
    int nanos = nanos(bytes, dash + 9, to);
    if ((first | second | third | hour | minute | seconds | nanos) < 0 || seconds > 60) {
      throw damaged(bytes, from, to);
    }
    int year = dash == from + 5 ? LocalTimes.NO_YEAR : third;
    long start =
        switch (dash == from + 8 ? order(first, third, writer) : DateOrder.MDY) {
          case MDY -> local.minute(year, first, second, hour, minute, null, received);
          case DMY -> local.minute(year, second, first, hour, minute, null, received);
          case YMD -> local.minute(first, second, third, hour, minute, null, received);
        };
    return LocalTimes.instant(start + seconds, nanos);
  }

  private DateOrder order(int first, int third, Writer writer) {
    DateOrder stated = source.options().dateOrder();
    if (stated != null) {
      return stated;
    }
    if (first > 12 || first == 0 || (writer == Writer.SNORT_3 && third <= 31 && third > 0)) {
      return DateOrder.YMD;
    }
    if (writer == Writer.UNKNOWN && third <= 31 && third > 0 && !doubtNoted) {
      doubtNoted = true;
      source
          .reading()
          .assume(
              "a date that is ambiguous is read as month/day/year; Snort 3 writes year/month/day"
                  + " (set --date-order)");
    }
    return DateOrder.MDY;
  }

  private static int nanos(byte[] bytes, int dot, int to) {
    if (dot == to) {
      return 0;
    }
    long value = bytes[dot] == '.' && to - dot <= 10 ? Bytes.number(bytes, dot + 1, to) : -1;
    for (int digits = to - dot - 1; digits < 9; digits++) {
      value *= 10;
    }
    return (int) Math.max(value, -1);
  }

  private static int pair(byte[] bytes, int at) {
    return Bytes.isDigit(bytes[at]) && Bytes.isDigit(bytes[at + 1])
        ? (bytes[at] - '0') * 10 + bytes[at + 1] - '0'
        : -1;
  }

  private static BadRecord damaged(byte[] bytes, int from, int to) {
    return BadRecord.not("a time such as 09/04-21:45:37.536335", Bytes.text(bytes, from, to));
  }
}
