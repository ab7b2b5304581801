package org.netverdict.connectors.table;

import java.util.List;

/**
 * A column that a table may have.
 *
 * @param name as the manual and {@code --column} spell it
 * @param synonyms other headers that can only mean the same, best first; "a+b" joins two columns
 */
public record Column(String name, List<String> synonyms) {
  public static final Column TIME =
      of(
          "time",
          "date+time",
          "timestamp",
          "time_utc",
          "timestamp_utc",
          "datetime",
          "event_time",
          "start_time",
          "ts",
          "epoch",
          "unix_time",
          "date",
          "minute",
          "utc");
  public static final Column LABEL = of("label", "phase");

  public static Column of(String name, String... synonyms) {
    return new Column(name, List.of(synonyms));
  }
}
