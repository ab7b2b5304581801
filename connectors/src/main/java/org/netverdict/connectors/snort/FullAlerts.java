package org.netverdict.connectors.snort;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Line;
import org.netverdict.connectors.text.Literals;
import org.netverdict.connectors.text.Remembered;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.Source;

/**
 * Reads alert_full, whose records span lines: the rule, perhaps its class, the time with the
 * addresses, and the IP header, which names the protocol. What follows that is not needed.
 */
final class FullAlerts {
  private static final Pattern IP_HEADER = Pattern.compile("(\\S{1,20}) TTL:\\d");
  private static final int LONGEST_HEADING = 1 << 16;

  static final class Pending {
    long line;
    String heading = "";
    String time = "";
    String addresses = "";
  }

  private final Source source;
  private final Headings headings;
  private final SnortTime times;
  private final Pending pending;

  FullAlerts(Source source, Headings headings, SnortTime times) {
    this.source = source;
    this.headings = headings;
    this.times = times;
    this.pending = Remembered.of(source, "full-alert", Pending.class, Pending::new);
  }

  boolean isOpen() {
    return pending.line > 0;
  }

  void open(Line line) {
    pending.line = line.number();
    pending.heading = line.text();
    pending.time = "";
    pending.addresses = "";
  }

  /** Tells whether the line belongs to the open record. If it does not, the record has ended. */
  boolean take(Line line, Consumer<Event> events) {
    String text = line.text();
    Matcher header = IP_HEADER.matcher(text);
    boolean timed = !pending.time.isEmpty();
    if (!timed
        && pending.heading.length() < LONGEST_HEADING
        && (text.startsWith("[Classification:")
            || text.startsWith("[Priority:")
            || text.startsWith("[AppID:"))) {
      pending.heading += " " + text;
    } else if (!timed
        && SnortTime.startsAt(line.bytes(), line.from(), line.to())
        && !text.contains("[**]")) {
      String[] parts = text.split(" ", 2);
      pending.time = parts[0];
      pending.addresses = parts.length == 1 || text.contains(" type:0x") ? "" : parts[1];
    } else if (timed && header.lookingAt()) {
      close(header.group(1), line.received(), events);
    } else if (timed
        && pending.addresses.isEmpty()
        && text.contains(" -> ")
        && !text.contains("[")) {
      // With -e the link layer takes the time's line, and the addresses share the IP header's.
      String[] words = text.split(" ", 4);
      pending.addresses = String.join(" ", Arrays.copyOf(words, Math.min(words.length, 3)));
      if (words.length == 4 && header.reset(words[3]).lookingAt()) {
        close(header.group(1), line.received(), events);
      }
    } else {
      close("", line.received(), events);
      return false;
    }
    return true;
  }

  void close(String protocol, Instant received, Consumer<Event> events) {
    long line = pending.line;
    pending.line = 0;
    try {
      if (pending.time.isEmpty()) {
        throw new BadRecord("the alert has no time");
      }
      byte[] text = pending.heading.getBytes(UTF_8);
      Heading heading = headings.of(text, 0, text.length);
      String transport = Literals.transport(protocol);
      byte[] ends = pending.addresses.getBytes(UTF_8);
      Endpoints endpoints =
          ends.length == 0
              ? Endpoints.NONE
              : Endpoints.parse(ends, 0, ends.length, Literals.hasPorts(transport));
      SnortTime.Writer writer =
          heading.writer() == SnortTime.Writer.SNORT_3
              ? SnortTime.Writer.SNORT_3
              : SnortTime.Writer.SNORT_2;
      events.accept(
          endpoints.alert(times.parse(pending.time, writer, received), heading, transport));
    } catch (BadRecord e) {
      source.rejectLine(
          line,
          e.reason(),
          (pending.heading + "\n" + pending.time + " " + pending.addresses).strip());
    }
  }
}
