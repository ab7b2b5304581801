package org.netverdict.connectors.sensor;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.snort.RuleNames;
import org.netverdict.connectors.snort.SnortText;
import org.netverdict.connectors.text.Alerts;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.connectors.text.JsonLineDecoder;
import org.netverdict.connectors.text.Line;
import org.netverdict.connectors.text.LocalTimes;
import org.netverdict.connectors.text.Signatures;
import org.netverdict.connectors.text.Syslog;
import org.netverdict.connectors.text.Times;
import org.netverdict.connectors.wazuh.WazuhAlerts;
import org.netverdict.core.Words;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.format.Source;

/**
 * Decodes what intrusion sensors write, line by line and in any mix: plain, in syslog, or inside a
 * log shipper's JSON.
 */
final class SensorLog extends JsonLineDecoder {
  private static final int DEEPEST_WRAPPING = 4;
  private static final int MOST_REPEATS = 10_000;

  /** Summaries may stand for this many alerts at once, and then for one with each byte read. */
  private static final int REPEATS_AT_ONCE = 100_000;

  private static final int LOCATION_WORDS = 8;
  private static final Pattern PROGRAM = Pattern.compile("[\\w./-]{1,30}(?=\\[|$)");
  private static final Pattern REPEATED =
      Pattern.compile("message repeated (\\d{1,9}) times: \\[ ?(.*)]");
  private static final Pattern NEXT_RECORD =
      Pattern.compile(
          "\\d\\d/\\d\\d(?:/\\d\\d|/\\d{4})?-\\d\\d:\\d\\d:\\d\\d\\.\\d{6}"
              + " {1,2}\\[|\\{\"timestamp\":\"");

  private final LocalTimes local;
  private final Times times;
  private final Signatures signatures;
  private final SnortText snort;
  private @Nullable SensorJson json;
  private long repeatsLeft = REPEATS_AT_ONCE;
  private boolean inArchiveEntry;
  private String lastAction = "";

  SensorLog(Source source) {
    super(source);
    signatures = new Signatures(RuleNames.load(source.options())::complete);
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
  protected void record(Line line, Consumer<Event> sink) {
    repeatsLeft = Math.min(REPEATS_AT_ONCE, repeatsLeft + line.to() - line.from());
    Consumer<Event> events = event -> sink.accept(withActionChecked(event));
    try {
      route(line, 0, events);
    } catch (BadRecord e) {
      String text = line.text();
      Line clean = line.withoutStrayBytes();
      int strays = text.length() - clean.text().length();
      if (strays > 0 && clean.to() > 0 && rescue(clean, events)) {
        source.reading().skip("stray byte", strays);
        return;
      }
      // A sensor that is killed in mid-line starts its next record on that same line.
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

  private Event withActionChecked(Event event) {
    if (event instanceof IdsAlert alert && !alert.action().equals(lastAction)) {
      lastAction = alert.action();
      if (!lastAction.isEmpty() && !Alerts.isKnownAction(lastAction)) {
        source
            .reading()
            .assume(
                "the action "
                    + Words.quoted(lastAction)
                    + " is not known, and is taken to have let the packet pass");
      }
    }
    return event;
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
    int location = WazuhAlerts.archiveLocation(line);
    Syslog syslog = location < 0 && !inArchiveEntry ? Syslog.of(line) : null;
    if (location >= 0) {
      archived(line.rest(location), depth, events);
    } else if (inArchiveEntry && !isSensorRecord(line)) {
      source.reading().skip("Wazuh archive line", 1);
    } else if (inArchiveEntry) {
      inArchiveEntry = false;
      route(line, depth, events);
    } else if (syslog != null) {
      syslog(syslog, syslog.message(), depth, events);
    } else {
      snort.other(line, events);
    }
  }

  /** Reads what follows the arrow: a location, which may hold blanks, and any program's line. */
  private void archived(Line entry, int depth, Consumer<Event> events) {
    Line rest = entry;
    for (int word = 0; word < LOCATION_WORDS && rest.from() < rest.to(); word++) {
      rest = rest.rest(Bytes.find(rest.bytes(), rest.from(), rest.to(), ' '));
      if (isSensorRecord(rest)) {
        inArchiveEntry = false;
        route(rest, depth + 1, events);
        return;
      }
      if (isJson(rest) || Syslog.of(rest) != null) {
        break;
      }
    }
    inArchiveEntry = true;
    source.reading().skip("Wazuh archive line", 1);
  }

  /** Tells whether a sensor wrote the line. Another program's may only quote an alert. */
  static boolean isSensorRecord(Line line) {
    Syslog header = Syslog.of(line);
    Line message = header == null ? line : header.message();
    return (header != null && SnortText.isMessage(message))
        || ((isJson(message) || SnortText.isStamped(message))
            && SensorFormat.holdsAlerts(message.text()));
  }

  private void skipOther(String program) {
    Matcher name = PROGRAM.matcher(program);
    source.reading().skip((name.lookingAt() ? name.group() : "other") + " syslog line", 1);
  }

  private void syslog(Syslog header, Line message, int depth, Consumer<Event> events) {
    if (SnortText.isMessage(message)) {
      events.accept(snort.message(message, time(header.time(), message)));
    } else if (message.startsWith("message repeated ")) {
      repeated(header, message, depth, events);
    } else if (message.startsWith("@cee:")) {
      route(message.rest(message.from() + "@cee:".length()), depth + 1, events);
    } else if (isSensors(header, message)) {
      route(message, depth + 1, events);
    } else {
      skipOther(header.program());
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
  private void repeated(Syslog header, Line message, int depth, Consumer<Event> events) {
    Matcher summary = REPEATED.matcher(message.text());
    List<Event> once = new ArrayList<>();
    if (!summary.matches()
        || summary.group(2).isBlank()
        || summary.group(2).strip().startsWith("message repeated ")) {
      skipOther(header.program());
      return;
    }
    syslog(header, message.holding(summary.group(2)), depth + 1, once::add);
    int count = Integer.parseInt(summary.group(1));
    if (once.size() != 1 || !(once.getFirst() instanceof IdsAlert)) {
      once.forEach(events);
      return;
    }
    if (count > MOST_REPEATS) {
      throw new BadRecord(
          "the alert is repeated more than the limit of " + Words.count(MOST_REPEATS, "time"));
    }
    int taken = (int) Math.min(count, repeatsLeft);
    repeatsLeft -= taken;
    Collections.nCopies(taken, once.getFirst()).forEach(events);
    if (taken < count) {
      source.rejectLine(
          message.number(),
          "summaries stand for more than the limit of "
              + Words.count(REPEATS_AT_ONCE, "alert")
              + " and one for each byte read; this one counts "
              + Words.count(taken, "time"),
          message.text());
    }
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
        } else if (wrapped.program() != null && !SensorFormat.holdsAlerts(inner.text())) {
          skipOther(wrapped.program());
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
