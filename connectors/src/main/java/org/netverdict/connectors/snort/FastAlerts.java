package org.netverdict.connectors.snort;

import java.time.Instant;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.connectors.text.Line;
import org.netverdict.connectors.text.Literals;
import org.netverdict.core.event.IdsAlert;

/** Reads one-line alerts: Snort's alert_fast, Suricata's fast.log, and their syslog messages. */
final class FastAlerts {
  private final Headings headings;
  private final SnortTime times;

  FastAlerts(Headings headings, SnortTime times) {
    this.headings = headings;
    this.times = times;
  }

  /** Reads a line that starts with the sensor's time, which ends at the given place. */
  IdsAlert stamped(Line line, int timeEnd) {
    byte[] bytes = line.bytes();
    int headingEnd = headingEnd(line, timeEnd);
    Heading heading = headings.of(bytes, timeEnd, headingEnd);
    Instant time = times.parse(bytes, line.from(), timeEnd, heading.writer(), line.received());
    return alert(
        line, headingEnd, heading, time, SnortTime.isSuricata(bytes, line.from(), timeEnd));
  }

  /** Reads a message whose time was in its syslog header. */
  IdsAlert unstamped(Line line, Instant time) {
    int headingEnd = headingEnd(line, line.from());
    return alert(line, headingEnd, headings.of(line.bytes(), line.from(), headingEnd), time, false);
  }

  private static int headingEnd(Line line, int from) {
    byte[] bytes = line.bytes();
    return bytes[line.to() - 1] == ']' && !endsInAddress(line, from)
        ? line.to()
        : afterProtocol(line, from);
  }

  private static boolean endsInAddress(Line line, int from) {
    int open = Bytes.findLast(line.bytes(), from, line.to(), '[');
    return open - 3 >= from && Bytes.startsWith(line.bytes(), open - 3, open, "-> ");
  }

  private static int afterProtocol(Line line, int from) {
    int brace = Bytes.findLast(line.bytes(), from, line.to(), '}');
    return brace < 0 ? line.to() : brace + 1;
  }

  private static IdsAlert alert(
      Line line, int headingEnd, Heading heading, Instant time, boolean suricata) {
    if (headingEnd < line.to()) {
      return Endpoints.parse(line.bytes(), headingEnd, line.to(), suricata || heading.ports())
          .alert(time, heading, heading.transport());
    }
    // Only decoders and preprocessors raise alerts on packets with no IP header.
    boolean ip = Literals.protocol(heading.protocol()) >= 0;
    if (ip
        || (heading.protocol().isEmpty()
            && heading.signature().gid() == 1
            && !line.text().contains("[Raw pkt:"))) {
      throw new BadRecord("the alert is cut short before its addresses");
    }
    return Endpoints.NONE.alert(time, heading, heading.transport());
  }
}
