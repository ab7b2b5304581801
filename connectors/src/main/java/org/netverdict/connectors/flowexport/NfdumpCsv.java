package org.netverdict.connectors.flowexport;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.netverdict.connectors.flow.ExporterGaps;
import org.netverdict.connectors.table.Column;
import org.netverdict.connectors.table.Header;
import org.netverdict.connectors.table.Row;
import org.netverdict.connectors.table.RowReader;
import org.netverdict.connectors.table.TableFormat;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.event.CountSample;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;

/** The CSV of every nfdump version: flows, with or without a header, and -s statistics. */
final class NfdumpCsv extends TableFormat {
  private static final Column START = Column.of("firstSeen", "ts", "t_first", "first");
  private static final Column END = Column.of("lastSeen", "te", "t_last", "last");
  private static final Column DURATION = Column.of("duration", "td");
  private static final Column RECEIVED = Column.of("received", "tr");
  private static final Column SOURCE = Column.of("srcAddr", "sa");
  private static final Column DESTINATION = Column.of("dstAddr", "da");
  private static final Column SOURCE_PORT = Column.of("srcPort", "sp");
  private static final Column DESTINATION_PORT = Column.of("dstPort", "dp");
  private static final Column PROTOCOL = Column.of("proto", "pr");
  private static final Column FLAGS = Column.of("flags", "flg");
  private static final Column PACKETS = Column.of("packets", "ipkt", "inPackets", "pkt");
  private static final Column BYTES = Column.of("bytes", "ibyt", "inBytes", "byt");
  private static final Column OUT_PACKETS = Column.of("outPackets", "opkt");
  private static final Column OUT_BYTES = Column.of("outBytes", "obyt");
  private static final Column EXPORTER = Column.of("routerIP", "ra");
  private static final Column KEY = Column.of("val");
  private static final Column FLOWS = Column.of("fl");

  private static final List<String> OLD_HEADER =
      names(
          "ts te td sa da sp dp pr flg fwd stos ipkt ibyt opkt obyt in out sas das smk dmk dtos dir"
              + " nh nhb svln dvln ismc odmc idmc osmc mpls1 mpls2 mpls3 mpls4 mpls5 mpls6 mpls7"
              + " mpls8 mpls9 mpls10 cl sl al ra eng exid tr");
  private static final List<String> NEW_HEADER =
      names("firstSeen duration proto srcAddr srcPort dstAddr dstPort packets bytes flows");
  private static final List<String> FAST_HEADER =
      names(
          "cnt af firstSeen lastSeen proto srcAddr srcPort dstAddr dstPort srcAS dstAS input output"
              + " flags srcTos packets bytes");
  private static final Pattern TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d[ T]\\d\\d:[\\d:.]+|\\d{13}");
  private static final Pattern FOOTER =
      Pattern.compile(
          "Summary|No matching flows|flows$|Time window:|Total (?:flows|records) processed|Sys:");
  private static final int SUMMARY_CELLS = 6;

  @Override
  public String name() {
    return "nfdump";
  }

  @Override
  protected List<Column> columns() {
    return List.of(
        START,
        END,
        DURATION,
        RECEIVED,
        SOURCE,
        DESTINATION,
        SOURCE_PORT,
        DESTINATION_PORT,
        PROTOCOL,
        FLAGS,
        PACKETS,
        BYTES,
        OUT_PACKETS,
        OUT_BYTES,
        EXPORTER,
        KEY,
        FLOWS);
  }

  @Override
  protected int fit(Header header) {
    boolean subject = header.count(SOURCE, DESTINATION) == 2 || header.count(KEY, FLOWS) == 2;
    return header.has(START) && subject && header.count(PACKETS, BYTES) > 0 ? 75 : 0;
  }

  @Override
  protected List<String> impliedHeader(List<String> row, ReadOptions options) {
    if (!options.csvFields().isEmpty() && "nfdump".equalsIgnoreCase(options.format())) {
      return row.size() == options.csvFields().size() && !row.equals(options.csvFields())
          ? options.csvFields()
          : List.of();
    }
    return Stream.of(OLD_HEADER, NEW_HEADER, FAST_HEADER)
        .filter(header -> fits(row, header))
        .findFirst()
        .orElse(List.of());
  }

  @Override
  protected RowReader rows(Header header, Source source) {
    header.require(START);
    header.require(DESTINATION, KEY);
    header.require(PACKETS, BYTES);
    if (header.has(KEY)) {
      source
          .reading()
          .assume(
              "these are nfdump's totals, not flows; each row counts as the traffic to its"
                  + " \"val\"");
    }
    ExporterGaps gaps = new ExporterGaps(source.reading());
    return new RowReader() {
      @Override
      public boolean passesOver(Row row) {
        String first = row.text(0);
        if (row.size() > SUMMARY_CELLS || first.isEmpty()) {
          return false;
        }
        return FOOTER.matcher(first).lookingAt()
            || (row.size() == SUMMARY_CELLS
                && IntStream.range(0, SUMMARY_CELLS)
                    .allMatch(cell -> row.text(cell).matches("\\d+")));
      }

      @Override
      public Instant time(Row row) {
        if (header.has(KEY)) {
          return row.time(START);
        }
        Instant end = end(row, row.time(START));
        Instant received = header.has(RECEIVED) ? row.time(RECEIVED) : end;
        return received.isAfter(end) ? received : end;
      }

      @Override
      public Event read(Row row, Instant time) {
        Instant start = row.time(START);
        return header.has(KEY)
            ? total(row, start, end(row, start))
            : flow(row, start, end(row, start), time, source, gaps);
      }

      // The old CSV cuts its times to seconds, but not the duration.
      private Instant end(Row row, Instant start) {
        return header.has(DURATION) || !header.has(END)
            ? ExportRow.after(start, row, DURATION)
            : row.time(END);
      }
    };
  }

  private static FlowBatch flow(
      Row row, Instant start, Instant end, Instant time, Source source, ExporterGaps gaps) {
    Flow flow =
        ExportRow.flow(row, SOURCE, SOURCE_PORT, DESTINATION, DESTINATION_PORT, row.text(PROTOCOL));
    flow.packets = row.whole(PACKETS);
    flow.bytes = row.whole(BYTES);
    return NfdumpJson.event(
        flow,
        row.text(FLAGS),
        row.whole(OUT_PACKETS),
        row.whole(OUT_BYTES),
        row.text(EXPORTER),
        start,
        end,
        time,
        source,
        gaps);
  }

  private static CountSample total(Row row, Instant start, Instant end) {
    Duration length = Duration.ofMillis(Math.max(1000, Duration.between(start, end).toMillis()));
    double none = Double.NaN;
    return new CountSample(
        start,
        length,
        Subject.of(row.required(KEY)),
        row.count(PACKETS),
        row.count(BYTES),
        row.count(FLOWS),
        none,
        none,
        none,
        none,
        none,
        "");
  }

  private static boolean fits(List<String> row, List<String> header) {
    int start = Math.max(header.indexOf("firstSeen"), header.indexOf("ts"));
    int destination = Math.max(header.indexOf("dstAddr"), header.indexOf("da"));
    int source = Math.max(header.indexOf("srcAddr"), header.indexOf("sa"));
    return row.size() == header.size()
        && TIME.matcher(row.get(start)).matches()
        && Address.tryParse(row.get(source)) != null
        && Address.tryParse(row.get(destination)) != null;
  }

  private static List<String> names(String header) {
    return List.of(header.split(" ", -1));
  }
}
