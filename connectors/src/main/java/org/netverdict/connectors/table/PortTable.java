package org.netverdict.connectors.table;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.PortRange;
import org.netverdict.core.format.Source;

/** A table with one host a row and, under headers such as tcp80, each port's response class. */
public final class PortTable extends TableFormat {
  private static final Column HOST = Column.of("host", "ip", "address", "ip_address", "target");
  private static final Column NAT = Column.of("nat", "label", "is_nat");
  private static final Pattern PORT = Pattern.compile("(tcp|udp)(\\d{1,5})");
  private static final Pattern CLASS = Pattern.compile("(?:0x0)?([0-5])(?:[.,]0+)?(?:[eE]\\+?0+)?");
  private static final List<String> TCP_REASONS =
      List.of(
          "syn-ack", "reset", "no-response", "admin-prohibited", "host-prohibited", "host-unreach");
  private static final List<String> UDP_REASONS =
      List.of(
          "udp-response",
          "port-unreach",
          "no-response",
          "admin-prohibited",
          "host-prohibited",
          "host-unreach");

  private static final List<PortRange.Response> CLASSES = List.of(PortRange.Response.values());

  /** One column, with the range that each of its six values stands for. */
  private record Port(int index, List<PortRange> byClass) {}

  @Override
  public String name() {
    return "ports";
  }

  @Override
  protected List<Column> columns() {
    return List.of(Column.TIME, HOST, NAT);
  }

  @Override
  protected boolean alsoReads(String header) {
    return PORT.matcher(Header.key(header)).matches();
  }

  @Override
  protected int fit(Header header) {
    return header.cells().stream()
                .filter(cell -> PORT.matcher(Header.key(cell)).matches())
                .limit(2)
                .count()
            == 2
        ? 85
        : 0;
  }

  @Override
  protected RowReader rows(Header header, Source source) {
    List<Port> ports = ports(header);
    if (ports.isEmpty()) {
      throw new UserError("the table has no column headed like tcp80 or udp53");
    }
    Set<String> techniques =
        ports.stream()
            .map(port -> port.byClass().get(0).protocol().equals("tcp") ? "syn" : "udp")
            .collect(Collectors.toCollection(TreeSet::new));
    ScanTimes times = new ScanTimes(header, source);
    return new RowReader() {
      private long rows;

      @Override
      public Instant time(Row row) {
        return times.of(
            row, "", header.has(HOST) ? row.required(HOST) : "line " + row.lineNumber());
      }

      @Override
      public Event read(Row row, Instant time) {
        String host = header.has(HOST) ? row.required(HOST) : "row " + ++rows;
        return new HostScan(
            time,
            ScanTimes.run(time, ""),
            HostCell.named(host),
            "",
            HostScan.Status.ASSUMED_UP,
            "",
            techniques,
            ranges(row, ports, header),
            true,
            HostScan.Timing.NONE,
            row.text(NAT));
      }
    };
  }

  private static List<PortRange> ranges(Row row, List<Port> ports, Header header) {
    List<PortRange> ranges = new ArrayList<>(ports.size());
    for (Port port : ports) {
      if (port.index() >= row.size()) {
        throw new BadRecord(
            "the row has "
                + Words.count(row.size(), "cell")
                + " and the header "
                + header.cells().size());
      }
      String cell = row.text(port.index());
      if (cell.length() == 1 && cell.charAt(0) >= '0' && cell.charAt(0) <= '5') {
        ranges.add(port.byClass().get(cell.charAt(0) - '0'));
      } else if (!Row.isEmpty(cell)) {
        Matcher spelt = CLASS.matcher(cell);
        if (!spelt.matches()) {
          throw BadRecord.not(
              "a response class from 0 to 5, as " + header.cells().get(port.index()) + " must be",
              cell);
        }
        ranges.add(port.byClass().get(Integer.parseInt(spelt.group(1))));
      }
    }
    if (ranges.isEmpty()) {
      throw new BadRecord("the row has no response for any port");
    }
    return List.copyOf(ranges);
  }

  private static List<Port> ports(Header header) {
    Map<String, Port> ports = new TreeMap<>();
    for (int index = 0; index < header.cells().size(); index++) {
      Matcher name = PORT.matcher(Header.key(header.cells().get(index)));
      if (name.matches() && Integer.parseInt(name.group(2)) <= 65_535) {
        String protocol = name.group(1);
        int number = Integer.parseInt(name.group(2));
        List<PortRange> byClass =
            IntStream.range(0, TCP_REASONS.size())
                .mapToObj(value -> range(protocol, number, value))
                .toList();
        if (ports.put(protocol + (100_000 + number), new Port(index, byClass)) != null) {
          throw new UserError("two columns are headed " + name.group() + "; remove one");
        }
      }
    }
    return List.copyOf(ports.values());
  }

  private static PortRange range(String protocol, int port, int value) {
    boolean tcp = protocol.equals("tcp");
    PortRange.Response response = CLASSES.get(value);
    String state =
        switch (response) {
          case OPEN -> "open";
          case CLOSED -> "closed";
          case SILENT -> tcp ? "filtered" : "open|filtered";
          default -> "filtered";
        };
    return new PortRange(
        protocol, port, 1, state, (tcp ? TCP_REASONS : UDP_REASONS).get(value), response, false);
  }
}
