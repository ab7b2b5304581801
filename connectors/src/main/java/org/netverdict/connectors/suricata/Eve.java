package org.netverdict.connectors.suricata;

import java.time.Instant;
import java.util.function.Consumer;
import org.netverdict.connectors.text.Alerts;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Field;
import org.netverdict.connectors.text.Flows;
import org.netverdict.connectors.text.JsonDocument;
import org.netverdict.connectors.text.Literals;
import org.netverdict.connectors.text.Signatures;
import org.netverdict.connectors.text.Times;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import org.netverdict.core.format.Source;

/** Reads the alerts and flows among Suricata's EVE records, and counts the other types. */
public final class Eve {
  private final Source source;
  private final Times times;
  private final Signatures signatures;
  private final Field type;
  private final Field timestamp;
  private final Field sensor;
  private final Field from;
  private final Field fromPort;
  private final Field to;
  private final Field toPort;
  private final Field protocol;
  private final Rule rule;
  private final EveMetadata metadata;
  private final Counts counts;
  private final Field backPackets;
  private final Field backBytes;
  private final Field backFlags;
  private final Field icmpType;

  private record Rule(
      Field gid,
      Field sid,
      Field revision,
      Field name,
      Field category,
      Field severity,
      Field action) {}

  private record Counts(Field packets, Field bytes, Field start, Field end, Field flags) {}

  public Eve(Source source, JsonDocument json, Times times, Signatures signatures) {
    this.source = source;
    this.times = times;
    this.signatures = signatures;
    type = json.field("event_type");
    timestamp = json.field("timestamp");
    sensor = json.field("host");
    from = json.field("src_ip");
    fromPort = json.field("src_port");
    to = json.field("dest_ip");
    toPort = json.field("dest_port");
    protocol = json.field("proto");
    rule =
        new Rule(
            json.field("alert.gid"),
            json.field("alert.signature_id"),
            json.field("alert.rev"),
            json.field("alert.signature"),
            json.field("alert.category"),
            json.field("alert.severity"),
            json.field("alert.action"));
    metadata = new EveMetadata(json, "");
    counts =
        new Counts(
            json.field("flow.pkts_toserver"),
            json.field("flow.bytes_toserver"),
            json.field("flow.start"),
            json.field("flow.end"),
            json.field("tcp.tcp_flags_ts"));
    backPackets = json.field("flow.pkts_toclient");
    backBytes = json.field("flow.bytes_toclient");
    backFlags = json.field("tcp.tcp_flags_tc");
    icmpType = json.field("icmp_type");
  }

  /** Tells whether the document that was just read is an EVE record. */
  public boolean isPresent() {
    return type.isPresent();
  }

  /** Decodes that document, or throws {@link BadRecord}. */
  public void read(Instant received, Consumer<Event> events) {
    switch (type.text()) {
      case "alert" -> events.accept(alert(received));
      case "flow" -> events.accept(flow(received));
      default -> source.reading().skip(noun(type.text()), 1);
    }
  }

  private static String noun(String type) {
    return type.length() > 30 ? "other EVE record" : "EVE " + type + " record";
  }

  private IdsAlert alert(Instant received) {
    rule.sid().or(rule.name()).required();
    Signature signature =
        signatures.of(
            rule.gid().isPresent() ? rule.gid().id() : 1,
            rule.sid().id(),
            rule.revision().id(),
            rule.name().text(),
            rule.category().text(),
            rule.severity().id(),
            metadata.rule(from));
    return Alerts.of(
            time(timestamp, received),
            signature,
            from.address(),
            fromPort.port(),
            to.address(),
            toPort.port(),
            protocol.text(),
            rule.action().text())
        .going(metadata.direction(from, fromPort));
  }

  private FlowBatch flow(Instant received) {
    Flow record =
        Flows.between(
            from.address(), fromPort.port(), to.address(), toPort.port(), protocol.text());
    record.packets = counts.packets().count();
    record.bytes = counts.bytes().count();
    record.reversePackets = backPackets.count();
    record.reverseBytes = backBytes.count();
    record.tcpFlags = Literals.hexFlags(counts.flags().text());
    record.reverseTcpFlags = Literals.hexFlags(backFlags.text());
    record.icmpType = icmpType.isPresent() ? (int) (icmpType.count() & 0xff) : -1;
    return Flows.event(
        record,
        time(counts.start().or(timestamp), received),
        time(counts.end().or(timestamp), received),
        time(timestamp, received),
        sensor.isPresent() ? sensor.text() : "suricata");
  }

  private Instant time(Field field, Instant received) {
    return times.parse(field.required().text(), received);
  }
}
