package org.netverdict.connectors.sensor;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Collections;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.snort.SnortText;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.JsonLineDecoder;
import org.netverdict.connectors.text.Line;
import org.netverdict.connectors.text.LocalTimes;
import org.netverdict.connectors.text.Signatures;
import org.netverdict.connectors.text.Syslog;
import org.netverdict.connectors.text.Times;
import org.netverdict.core.Words;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.Source;

/**
 * Decodes what intrusion sensors write, line by line and in any mix: plain, in syslog, or inside a
 * log shipper's JSON.
 */
final class SensorLog extends JsonLineDecoder {
  private static final int DEEPEST_WRAPPING = 4;
  private static final int MOST_REPEATS = 10_000;
  private static final Pattern REPEATED =
      Pattern.compile("message repeated (\\d{1,9}) times: \\[ ?(.*)]");
  private static final Pattern NEXT_RECORD =
      Pattern.compile(
          "\\d\\d/\\d\\d(?:/\\d\\d|/\\d{4})?-\\d\\d:\\d\\d:\\d\\d\\.\\d{6}"
              + " {1,2}\\[|\\{\"timestamp\":\"");

  private final LocalTimes local;
  private final Times times;
  private final Signatures signatures = new Signatures();
  private final SnortText snort;
  private @Nullable SensorJson json;

  SensorLog(Source source) {
    super(source);
    local = new LocalTimes(source);
    times = new Times(source, local);
    snort = new SnortText(source, local, signatures);
  }

  @Override
  protected void start(ByteBuffer head) {
    super.start(head);
    local.preview(head);
  }

  @Override
  protected void record(Line line, Consumer<Event> events) {
    try {
      route(line, 0, events);
    } catch (BadRecord e) {
      // A sensor that is killed in mid-line starts its next record on that same line.
      String text = line.text();
      Matcher next = NEXT_RECORD.matcher(text);
      boolean found = !line.startsWith("<") && next.find(Math.min(text.length(), 6));
      if (!found || !rescue(line.holding(text.substring(next.start())), events)) {
        throw e;
      }
      source.rejectLine(
          line.number(),
          "a record is cut short, and the next starts on its line",
          text.substring(0, next.start()));
    }
  }

  @Override
  public void finish(Consumer<Event> events) {
    snort.finish(events);
  }

  private boolean rescue(Line rest, Consumer<Event> events) {
    try {
      route(rest, 0, events);
      return true;
    } catch (BadRecord e) {
      return false;
    }
  }

  private void route(Line line, int depth, Consumer<Event> events) {
    if (depth > DEEPEST_WRAPPING) {
      throw new BadRecord("the record is wrapped more than " + DEEPEST_WRAPPING + " times");
    }
    if (snort.read(line, events)) {
      return;
    }
    if (isJson(line)) {
      document(line, depth, events);
      return;
    }
    Syslog syslog = Syslog.of(line);
    if (syslog != null) {
      syslog(syslog, syslog.message(), depth, events);
    } else {
      snort.other(line, events);
    }
  }

  private void syslog(Syslog header, Line message, int depth, Consumer<Event> events) {
    if (SnortText.isMessage(message)) {
      events.accept(snort.message(message, time(header.time(), message)));
    } else if (message.startsWith("message repeated ")) {
      repeated(header, message, events);
    } else if (message.startsWith("@cee:")) {
      route(message.rest(message.from() + "@cee:".length()), depth + 1, events);
    } else if (isSensors(header, message)) {
      route(message, depth + 1, events);
    } else {
      source.reading().skip("other syslog line", 1);
    }
  }

  /** Other programs log JSON and dates too, and their lines are not damage. */
  private static boolean isSensors(Syslog header, Line message) {
    if (!isJson(message) && !SnortText.isStamped(message)) {
      return false;
    }
    String program = header.program().toLowerCase(Locale.ROOT);
    String text = message.text();
    return program.contains("snort")
        || program.contains("suricata")
        || SensorFormat.holdsAlerts(text);
  }

  /** Expands rsyslog's summary of identical lines, since the number of alerts matters. */
  private void repeated(Syslog header, Line message, Consumer<Event> events) {
    Matcher summary = REPEATED.matcher(message.text());
    Line original = summary.matches() ? message.holding(summary.group(2)) : message;
    if (!SnortText.isMessage(original)) {
      source.reading().skip("other syslog line", 1);
      return;
    }
    int count = Integer.parseInt(summary.group(1));
    if (count > MOST_REPEATS) {
      throw new BadRecord(
          "the alert is repeated more than the limit of " + Words.count(MOST_REPEATS, "time"));
    }
    Collections.nCopies(count, snort.message(original, time(header.time(), message)))
        .forEach(events);
  }

  private void document(Line line, int depth, Consumer<Event> events) {
    if (json == null) {
      json = new SensorJson(source, snort, times, signatures);
    }
    SensorJson.Wrapped wrapped = json.read(line, events);
    if (wrapped == null) {
      return;
    }
    for (Line inner : wrapped.records()) {
      try {
        if (SnortText.isMessage(inner) && !inner.startsWith("[**]")) {
          events.accept(snort.message(inner, time(wrapped.time(), inner)));
        } else if (wrapped.fromSyslog() && !SensorFormat.holdsAlerts(inner.text())) {
          source.reading().skip("other syslog line", 1);
        } else {
          route(inner, depth + 1, events);
        }
      } catch (BadRecord e) {
        source.rejectLine(
            line.number(), e.reason(), (wrapped.records().size() == 1 ? line : inner).text());
      }
    }
  }

  private Instant time(String written, Line line) {
    if (!written.isEmpty()) {
      return times.parse(written, line.received());
    }
    if (!source.live()) {
      throw new BadRecord("the alert has no time");
    }
    source.reading().assume("alerts that have no time are dated when they arrive");
    return line.received();
  }

  private static boolean isJson(Line line) {
    return line.at(0) == '{' && line.rest(line.from() + 1).at(0) == '"';
  }
}
