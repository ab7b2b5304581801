package org.netverdict.connectors.flowexport;

import java.time.Instant;
import org.netverdict.connectors.table.Column;
import org.netverdict.connectors.table.Row;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Flows;
import org.netverdict.connectors.text.Literals;
import org.netverdict.core.Words;
import org.netverdict.core.event.Flow;

/** What the rows of nfdump and Argus share. */
final class ExportRow {
  private static final long LONGEST_FLOW_SECONDS = 10L * 365 * 86_400;

  private ExportRow() {}

  /** Starts a flow. For ICMP the port columns hold other things, such as "3.3" or "0x0008". */
  static Flow flow(
      Row row,
      Column source,
      Column sourcePort,
      Column destination,
      Column destinationPort,
      String name) {
    boolean ports = Literals.hasPorts(Literals.transport(name));
    return Flows.between(
        row.address(source),
        ports ? port(row, sourcePort) : -1,
        row.address(destination),
        ports ? port(row, destinationPort) : -1,
        name);
  }

  /** Adds a duration in seconds or, as newer nfdump writes it, as hours:minutes:seconds. */
  static Instant after(Instant start, Row row, Column duration) {
    String text = row.text(duration);
    double seconds = 0;
    if (text.indexOf(':') < 0) {
      seconds = row.number(duration);
    } else if (text.matches("(?:\\d{1,4}d )?\\d{1,4}:\\d\\d:\\d\\d(?:\\.\\d+)?")) {
      String[] parts = text.split("d |:", -1);
      for (int i = 0; i < parts.length; i++) {
        seconds = seconds * (i == parts.length - 3 ? 24 : 60) + Double.parseDouble(parts[i]);
      }
    } else {
      seconds = -1;
    }
    if (seconds < 0 || seconds > LONGEST_FLOW_SECONDS) {
      throw BadRecord.not("a duration", text);
    }
    return Double.isNaN(seconds) ? start : start.plusNanos(Math.round(seconds * 1e6) * 1000);
  }

  private static int port(Row row, Column column) {
    String text = row.text(column);
    if (text.startsWith("0x") && text.matches("0x\\p{XDigit}{1,4}")) {
      return Integer.decode(text);
    }
    if (!text.isEmpty() && Character.isLetter(text.charAt(0))) {
      throw new BadRecord(
          Words.quoted(text) + " is not a port's number; export without names, as ra -n does");
    }
    return row.port(column);
  }
}
