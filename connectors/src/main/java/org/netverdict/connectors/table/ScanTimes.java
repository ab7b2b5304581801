package org.netverdict.connectors.table;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.format.Source;

/**
 * Gives a scan table's rows their times. With no time column, a host's first row belongs to its
 * cell's first scan, its second to the second, and scans follow one another at made-up times.
 */
final class ScanTimes {
  private static final Instant FIRST = Instant.parse("2000-01-01T00:00:00Z");
  private static final Duration APART = Duration.ofMinutes(1);
  private static final int MOST_ROWS = 1_000_000;

  private record Terminal(String cell, String name) {}

  private record Scan(String cell, int number) {}

  static final class Progress {
    long scans;
  }

  private final boolean timed;
  private final Source source;
  private final Progress progress;
  private final Map<Terminal, Integer> rows = new HashMap<>();
  private final Map<Scan, Instant> scans = new HashMap<>();

  ScanTimes(Header header, Source source) {
    this.timed = header.has(Column.TIME);
    this.source = source;
    // The files of one command share this, so that one file's scans follow another's.
    this.progress = source.state().single("untimed-scans", 1, Progress.class, Progress::new);
    if (!timed) {
      source
          .reading()
          .assume("there is no time column, so scans are dated a minute apart from 2000-01-01");
    }
  }

  Instant of(Row row, String cell, String host) {
    if (timed) {
      return row.time(Column.TIME);
    }
    if (rows.size() + scans.size() >= MOST_ROWS) {
      throw new UserError(
          source.name()
              + ":"
              + row.lineNumber()
              + ": more than "
              + Words.number(MOST_ROWS)
              + " hosts and scans have no time; add a time column");
    }
    int number = rows.merge(new Terminal(cell, host), 1, Integer::sum);
    return scans.computeIfAbsent(
        new Scan(cell, number), scan -> FIRST.plus(APART.multipliedBy(progress.scans++)));
  }

  static String run(Instant time, String cell) {
    return Fingerprint.of("table", time, cell);
  }
}
