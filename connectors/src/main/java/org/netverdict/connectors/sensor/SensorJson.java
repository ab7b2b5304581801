package org.netverdict.connectors.sensor;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.ecs.EcsEvents;
import org.netverdict.connectors.snort.SnortFields;
import org.netverdict.connectors.snort.SnortText;
import org.netverdict.connectors.suricata.Eve;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.connectors.text.Field;
import org.netverdict.connectors.text.JsonDocument;
import org.netverdict.connectors.text.Line;
import org.netverdict.connectors.text.Signatures;
import org.netverdict.connectors.text.Times;
import org.netverdict.connectors.wazuh.WazuhAlerts;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.Source;

/** Tells the JSON of Suricata, Snort 3, Elastic and log shippers apart, in one pass over it. */
final class SensorJson {
  /**
   * The records inside a shipper's document, or inside a saved answer to a search.
   *
   * @param program from a syslog header that the shipper took off, if it did
   */
  record Wrapped(List<Line> records, String time, @Nullable String program) {}

  private final Source source;
  private final JsonDocument json = new JsonDocument();
  private final Eve eve;
  private final SnortFields snort;
  private final EcsEvents ecs;
  private final WazuhAlerts wazuh;
  private final Field message = json.field("message");
  private final Field original = json.field("event.original");
  private final Field log = json.field("log");
  private final Field logstashTime = json.field("@timestamp");
  private final Field vectorTime = json.field("timestamp");
  private final List<Field> programs =
      Stream.of("appname", "program", "process.name", "log.syslog.appname")
          .map(json::field)
          .toList();
  private final List<Field> bulkActions =
      Stream.of("index._index", "create._index", "index._id", "create._id")
          .map(json::field)
          .toList();
  private final Field searchTime = json.field("took");

  SensorJson(Source source, SnortText text, Times times, Signatures signatures) {
    this.source = source;
    json.unwrap("_source");
    eve = new Eve(source, json, times, signatures);
    snort = text.json(json);
    wazuh = new WazuhAlerts(source, json, times, signatures);
    ecs = new EcsEvents(source, json, times, signatures);
  }

  /** Decodes a document, or returns the records that it only wraps. Throws {@link BadRecord}. */
  @Nullable Wrapped read(Line line, Consumer<Event> events) {
    parse(line);
    if (wazuh.isPresent()) {
      return fromWazuh(line, events);
    }
    Field text = message.or(original).or(log);
    if (eve.isPresent()) {
      eve.read(line.received(), events);
    } else if (snort.isPresent()) {
      events.accept(snort.alert(line.received()));
    } else if (ecs.isPresent()) {
      ecs.read(line.received(), events);
    } else if (text.isPresent() && (!ecs.isOther() || SensorFormat.holdsAlerts(text.text()))) {
      return new Wrapped(
          text.text().lines().filter(part -> !part.isBlank()).map(line::holding).toList(),
          logstashTime.or(vectorTime).text(),
          programs.stream().filter(Field::isPresent).map(Field::text).findFirst().orElse(null));
    } else if (ecs.isOther() || bulkActions.stream().anyMatch(Field::isPresent)) {
      source.reading().skip("other ECS document", 1);
    } else if (searchTime.isPresent()) {
      return new Wrapped(JsonDocument.objects(line, "/hits/hits"), "", null);
    } else {
      throw new BadRecord(
          "the JSON is not from Snort or Suricata, and has neither ECS fields nor a \"message\"");
    }
    return null;
  }

  private void parse(Line line) {
    // A message such as C:\temp is sound JSON with the wrong meaning, so it cannot wait for a
    // failure.
    boolean suspect =
        line.at(1) == ' ' && Bytes.find(line.bytes(), line.from(), line.to(), '\\') < line.to();
    try {
      json.read(suspect ? Snort3Message.mended(line) : line);
    } catch (BadRecord e) {
      Line mended = Snort3Message.mended(line);
      if (suspect || mended.equals(line)) {
        throw e;
      }
      json.read(mended);
    }
  }

  /** A sensor's record says more than Wazuh's alert on it, so it takes that one's place. */
  private @Nullable Wrapped fromWazuh(Line line, Consumer<Event> events) {
    if (wazuh.holdsSensorData()) {
      return new Wrapped(List.of(JsonDocument.member(line, "data")), wazuh.time(), null);
    }
    Line logged = line.holding(wazuh.fullLog());
    if (SensorLog.isSensorRecord(logged)) {
      return new Wrapped(List.of(logged), wazuh.time(), null);
    }
    wazuh.read(line.received(), events);
    return null;
  }
}
