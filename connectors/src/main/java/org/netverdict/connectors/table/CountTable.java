package org.netverdict.connectors.table;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.LocalTimes;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.event.CountSample;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.Source;

/** A table of the traffic to each host in each interval. */
public final class CountTable extends TableFormat {
  private static final Column HOST =
      Column.of(
          "host",
          "dst",
          "dst_ip",
          "dest_ip",
          "destination_ip",
          "destination",
          "host_ip",
          "ip",
          "ip_address",
          "address",
          "hostname",
          "target",
          "server");
  private static final Column PACKETS =
      Column.of("packets", "pkts", "packet_count", "pkt", "in_packets");
  private static final Column BYTES = Column.of("bytes", "octets", "byte_count", "byt", "in_bytes");
  private static final Column FLOWS =
      Column.of("flows", "sessions", "connections", "flow_count", "fl");
  private static final Column TCP = Column.of("tcp");
  private static final Column UDP = Column.of("udp");
  private static final Column ICMP = Column.of("icmp");
  private static final Column SYN = Column.of("syn", "syns");
  private static final Column SOURCES = Column.of("sources", "distinct_sources", "unique_sources");
  private static final Column WINDOW = Column.of("window");

  @Override
  public String name() {
    return "counts";
  }

  @Override
  protected List<Column> columns() {
    return List.of(
        Column.TIME,
        HOST,
        PACKETS,
        BYTES,
        FLOWS,
        TCP,
        UDP,
        ICMP,
        SYN,
        SOURCES,
        WINDOW,
        Column.LABEL);
  }

  @Override
  protected List<Column> numericColumns() {
    return List.of(PACKETS, BYTES, FLOWS, TCP, UDP, ICMP, SYN, SOURCES);
  }

  @Override
  protected int fit(Header header) {
    boolean timed = header.count(Column.TIME, WINDOW) > 0;
    boolean counted = header.count(PACKETS, BYTES, FLOWS) > 0;
    return timed && counted ? 60 : timed ? 3 + 2 * header.count(HOST) : counted ? 5 : 0;
  }

  @Override
  protected RowReader rows(Header header, Source source) {
    Duration stated = source.options().interval();
    if (stated != null && stated.isZero()) {
      throw new UserError("--interval must be longer than zero");
    }
    boolean numbered = !header.has(Column.TIME) && header.has(WINDOW);
    if (!numbered) {
      header.require(Column.TIME);
    } else if (stated == null) {
      throw new UserError(
          "the table numbers its windows but does not say how long one is; set --interval, or name"
              + " a column of times with --column time=HEADER");
    }
    header.require(PACKETS, BYTES, FLOWS);
    Subject only = header.has(HOST) ? null : onlyHost(header, source);
    UsualStep step = new UsualStep(source);
    return new RowReader() {
      @Override
      public Instant time(Row row) {
        if (!numbered) {
          return row.time(Column.TIME);
        }
        row.required(WINDOW);
        double seconds = row.whole(WINDOW) * (step.length().toMillis() / 1000.0);
        return LocalTimes.instant((long) seconds, Math.round(seconds % 1 * 1000) * 1_000_000);
      }

      @Override
      public boolean preview(Row row, Instant time) {
        if (only != null) {
          refuseUnnamedHosts(header, row, source);
        }
        return step.learn(row.text(HOST), time);
      }

      @Override
      public Event read(Row row, Instant time) {
        CountSample sample =
            new CountSample(
                time,
                step.length(),
                only != null ? only : HostCell.named(row.required(HOST)),
                row.count(PACKETS),
                row.count(BYTES),
                row.count(FLOWS),
                row.count(TCP),
                row.count(UDP),
                row.count(ICMP),
                row.count(SYN),
                row.count(SOURCES),
                row.text(Column.LABEL));
        if (Double.isNaN(sample.packets())
            && Double.isNaN(sample.bytes())
            && Double.isNaN(sample.flows())) {
          throw new BadRecord("the row has no count of packets, bytes or flows");
        }
        return sample;
      }
    };
  }

  /** Adding up several hosts as one would be wrong, and which column names them is not guessed. */
  private static void refuseUnnamedHosts(Header header, Row row, Source source) {
    for (int index = 0; index < header.cells().size(); index++) {
      if (Address.tryParse(row.text(index)) != null) {
        throw new UserError(
            source.name()
                + ":"
                + row.lineNumber()
                + ": the table has no host column, but "
                + Words.quoted(header.cells().get(index))
                + " holds addresses; name the host's column with --column host=HEADER");
      }
    }
  }

  /** A table with no host is one series, named after its file. */
  private static Subject onlyHost(Header header, Source source) {
    if (header.cells().size() > header.matched()) {
      source
          .reading()
          .assume("there is no host column, so all rows are one series (set --column host=HEADER)");
    }
    String file = source.name().substring(source.name().lastIndexOf('/') + 1);
    return Subject.of(file.replaceFirst("(?i)(\\.(csv|tsv|txt))?(\\.gz)?$", ""));
  }
}
