package org.netverdict.connectors.table;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.core.Words;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.format.Source;

/** A table of how each terminal answered a scan. The rows of one time and cell are one run. */
public final class ScanTable extends TableFormat {
  private static final Column CELL =
      Column.of("cell", "cell_id", "cell_name", "set+scenario+pattern", "scenario+pattern");
  private static final Column TERMINAL =
      Column.of("terminal", "terminal_id", "host", "ip", "address", "ue", "device");
  private static final Column SENT = Column.of("sent", "probes_sent", "probes", "transmitted");
  private static final Column ANSWERED =
      Column.of("answered", "probes_answered", "received", "replies", "responses");
  private static final Column MEAN =
      Column.of(
          "mean_rtt_ms",
          "avg_rtt_ms",
          "rtt_mean_ms",
          "rtt_avg_ms",
          "rtt_ms",
          "mean_rtt",
          "avg_rtt");
  private static final Column JITTER = Column.of("jitter", "jitter_var_ms2", "jitter_ms2");
  private static final Column MAX = Column.of("max_rtt_ms", "rtt_max_ms", "max_rtt");
  private static final Column MIN = Column.of("min_rtt_ms", "rtt_min_ms", "min_rtt");

  /** The scan paper's mark for a round trip that was not measured. */
  private static final double NOT_MEASURED = -999;

  @Override
  public String name() {
    return "scans";
  }

  @Override
  protected List<Column> columns() {
    return List.of(
        Column.TIME, CELL, TERMINAL, SENT, ANSWERED, MEAN, JITTER, MAX, MIN, Column.LABEL);
  }

  @Override
  protected List<Column> numericColumns() {
    return List.of(SENT, ANSWERED, MEAN, JITTER, MAX, MIN);
  }

  @Override
  protected int fit(Header header) {
    int needed = header.count(TERMINAL, SENT, ANSWERED, MEAN);
    return needed == 4 ? 80 : needed + header.count(CELL) >= 2 ? 5 * needed : 0;
  }

  @Override
  protected RowReader rows(Header header, Source source) {
    List.of(TERMINAL, SENT, ANSWERED, MEAN).forEach(header::require);
    ScanTimes times = new ScanTimes(header, source);
    return new RowReader() {
      @Override
      public Instant time(Row row) {
        return times.of(row, row.text(CELL), row.required(TERMINAL));
      }

      @Override
      public Event read(Row row, Instant time) {
        HostScan.Timing timing = timing(row);
        String cell = row.text(CELL);
        return new HostScan(
            time,
            ScanTimes.run(time, cell),
            HostCell.named(row.required(TERMINAL)),
            cell,
            timing.answered() > 0 ? HostScan.Status.UP : HostScan.Status.DOWN,
            "",
            Set.of(),
            List.of(),
            true,
            timing,
            row.text(Column.LABEL));
      }
    };
  }

  private static HostScan.Timing timing(Row row) {
    row.required(SENT);
    row.required(ANSWERED);
    long sent = row.whole(SENT);
    long answered = row.whole(ANSWERED);
    if (answered < 0 || answered > sent || sent > Integer.MAX_VALUE) {
      throw new BadRecord(
          Words.quoted(row.text(ANSWERED))
              + " of "
              + Words.quoted(row.text(SENT))
              + " probes cannot have been answered");
    }
    if (answered == 0) {
      return new HostScan.Timing(Double.NaN, Double.NaN, Double.NaN, Double.NaN, (int) sent, 0);
    }
    return new HostScan.Timing(
        measured(row, MEAN),
        measured(row, MIN),
        measured(row, MAX),
        measured(row, JITTER),
        (int) sent,
        (int) answered);
  }

  private static double measured(Row row, Column column) {
    double value = row.number(column);
    if (value < 0 && value != NOT_MEASURED) {
      throw new BadRecord(column.name() + " cannot be negative, but is " + row.text(column));
    }
    return value < 0 ? Double.NaN : value;
  }
}
