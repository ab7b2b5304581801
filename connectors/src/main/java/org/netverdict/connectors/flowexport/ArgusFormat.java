package org.netverdict.connectors.flowexport;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.netverdict.connectors.flow.ExporterGaps;
import org.netverdict.connectors.table.Column;
import org.netverdict.connectors.table.Header;
import org.netverdict.connectors.table.Row;
import org.netverdict.connectors.table.RowReader;
import org.netverdict.connectors.table.TableFormat;
import org.netverdict.connectors.text.Flows;
import org.netverdict.connectors.text.Literals;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Flow;
import org.netverdict.core.format.Source;

/** The CSV that Argus's ra prints, also known as binetflow. Its totals count both directions. */
public final class ArgusFormat extends TableFormat {
  private static final Column START = Column.of("StartTime", "stime");
  private static final Column DURATION = Column.of("Dur");
  private static final Column PROTOCOL = Column.of("Proto");
  private static final Column SOURCE = Column.of("SrcAddr", "saddr");
  private static final Column SOURCE_PORT = Column.of("Sport");
  private static final Column DESTINATION = Column.of("DstAddr", "daddr");
  private static final Column DESTINATION_PORT = Column.of("Dport");
  private static final Column STATE = Column.of("State");
  private static final Column PACKETS = Column.of("TotPkts", "pkts");
  private static final Column BYTES = Column.of("TotBytes", "bytes");
  private static final Column SOURCE_PACKETS = Column.of("SrcPkts", "spkts");
  private static final Column SOURCE_BYTES = Column.of("SrcBytes", "sbytes");
  private static final Set<String> NOT_IP =
      Set.of("man", "arp", "rarp", "llc", "lldp", "ipx/spx", "decrc", "wlan");
  private static final Pattern MAC_ADDRESS =
      Pattern.compile("\\p{XDigit}{1,2}(?::\\p{XDigit}{1,2}){5}");

  @Override
  public String name() {
    return "argus";
  }

  @Override
  protected List<Column> columns() {
    return List.of(
        START,
        DURATION,
        PROTOCOL,
        SOURCE,
        SOURCE_PORT,
        DESTINATION,
        DESTINATION_PORT,
        STATE,
        PACKETS,
        BYTES,
        SOURCE_PACKETS,
        SOURCE_BYTES);
  }

  @Override
  protected int fit(Header header) {
    return header.count(START, SOURCE, DESTINATION) == 3
            && header.count(PACKETS, SOURCE_PACKETS) > 0
        ? 78
        : 0;
  }

  @Override
  protected RowReader rows(Header header, Source source) {
    List.of(START, SOURCE, DESTINATION).forEach(header::require);
    header.require(PACKETS, SOURCE_PACKETS);
    ExporterGaps gaps = new ExporterGaps(source.reading());
    return new RowReader() {
      @Override
      public boolean passesOver(Row row) {
        String from = row.text(SOURCE);
        return NOT_IP.contains(row.text(PROTOCOL))
            || (from.indexOf(':') > 0 && MAC_ADDRESS.matcher(from).matches());
      }

      @Override
      public Instant time(Row row) {
        return ExportRow.after(row.time(START), row, DURATION);
      }

      @Override
      public Event read(Row row, Instant end) {
        Flow flow =
            ExportRow.flow(row, SOURCE, SOURCE_PORT, DESTINATION, DESTINATION_PORT, protocol(row));
        count(row, flow, source);
        String state = row.text(STATE);
        // With ra -Z b, the state is each side's flags: S_RA.
        if (flow.protocol == Flow.TCP && state.indexOf('_') >= 0) {
          flow.tcpFlags = Literals.tcpFlags(state.substring(0, state.indexOf('_')));
          flow.reverseTcpFlags = Literals.tcpFlags(state.substring(state.indexOf('_') + 1));
        }
        gaps.check(flow, "");
        flow.samplingRate = Flows.samplingRate(source.options(), "argus", 1);
        return Flows.event(flow, row.time(START), end, end, "argus");
      }
    };
  }

  /** Argus names some UDP traffic after what it carries. */
  private static String protocol(Row row) {
    String name = row.text(PROTOCOL);
    return name.equals("rtp") || name.equals("rtcp") || name.equals("udt") ? "udp" : name;
  }

  private static void count(Row row, Flow flow, Source source) {
    long packets = row.whole(PACKETS);
    long bytes = row.whole(BYTES);
    long sentPackets = row.whole(SOURCE_PACKETS);
    long sentBytes = row.whole(SOURCE_BYTES);
    if (sentPackets < 0 && sentBytes >= 0 && sentBytes < bytes && packets > 1) {
      source
          .reading()
          .assume(
              "there is no SrcPkts column, so packets are shared between the directions by their"
                  + " bytes");
      sentPackets =
          Math.max(
              sentBytes > 0 ? 1 : 0,
              Math.min(packets - 1, Math.round((double) packets * sentBytes / bytes)));
    }
    flow.undivided = sentPackets < 0 && sentBytes < 0;
    flow.packets = sentPackets < 0 ? packets : sentPackets;
    flow.bytes = sentBytes < 0 ? bytes : sentBytes;
    flow.reversePackets =
        Math.max(sentPackets < 0 && sentBytes < 0 ? -1 : packets - flow.packets, -1);
    flow.reverseBytes = Math.max(sentBytes < 0 ? -1 : bytes - flow.bytes, -1);
  }
}
