package org.netverdict.connectors.ecs;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.netverdict.connectors.suricata.EveMetadata;
import org.netverdict.connectors.text.Alerts;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Field;
import org.netverdict.connectors.text.Flows;
import org.netverdict.connectors.text.JsonDocument;
import org.netverdict.connectors.text.Literals;
import org.netverdict.connectors.text.Signatures;
import org.netverdict.connectors.text.Times;
import org.netverdict.core.Address;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import org.netverdict.core.format.Source;

/** Reads the documents that Elastic's Snort, Suricata and NetFlow integrations make. */
public final class EcsEvents {
  private static final List<String> STARTS = timeFields("start");
  private static final List<String> ENDS = timeFields("end");

  private final Source source;
  private final Times times;
  private final Signatures signatures;
  private final EveMetadata metadata;
  private final Map<String, Field> fields = new HashMap<>();

  public EcsEvents(Source source, JsonDocument json, Times times, Signatures signatures) {
    this.source = source;
    this.times = times;
    this.signatures = signatures;
    this.metadata = new EveMetadata(json, "suricata.eve.");
    json.alias("threat.tactic.name", "suricata.eve.alert.metadata.mitre_tactic_name");
    json.alias("threat.technique.id", "suricata.eve.alert.metadata.mitre_technique_id");
    Stream.of(
            "@timestamp",
            "event.kind",
            "event.dataset",
            "event.action",
            "event.type",
            "event.severity",
            "source.ip",
            "source.port",
            "source.packets",
            "source.bytes",
            "destination.ip",
            "destination.port",
            "destination.packets",
            "destination.bytes",
            "network.transport",
            "network.iana_number",
            "network.packets",
            "network.bytes",
            "observer.ip",
            "observer.name",
            "rule.id",
            "rule.name",
            "rule.description",
            "rule.version",
            "rule.category",
            "snort.gid",
            "suricata.eve.event_type",
            "suricata.eve.alert.gid",
            "suricata.eve.alert.rev",
            "suricata.eve.tcp.tcp_flags_ts",
            "suricata.eve.tcp.tcp_flags_tc",
            "netflow.type",
            "netflow.flow_direction",
            "netflow.icmp_type_code_ipv4",
            "netflow.post_nat_destination_ipv4_address",
            "netflow.tcp_control_bits",
            "netflow.sampling_interval",
            "netflow.exporter.sampling_interval")
        .forEach(name -> fields.put(name, json.field(name)));
    Stream.concat(STARTS.stream(), ENDS.stream())
        .forEach(name -> fields.put(name, json.field(name)));
  }

  /** Tells whether the document that was just read has been parsed into ECS fields. */
  public boolean isPresent() {
    return get("source.ip")
        .or(get("destination.ip"))
        .or(get("rule.id"))
        .or(get("suricata.eve.event_type"))
        .or(get("netflow.type"))
        .isPresent();
  }

  /** Tells whether it is an ECS document of some other kind. */
  public boolean isOther() {
    return get("event.kind").isPresent();
  }

  /** Decodes that document, or throws {@link BadRecord}. */
  public void read(Instant received, Consumer<Event> events) {
    String eveType = get("suricata.eve.event_type").text();
    String kind = get("event.kind").text().strip().toLowerCase(Locale.ROOT);
    boolean named = get("rule.id").or(get("rule.name")).or(get("rule.description")).isPresent();
    if (get("event.dataset").text().startsWith("netverdict.")) {
      // Judging our own verdicts as alerts would feed on itself.
      source.reading().skip("netverdict document", 1);
    } else if (named && (kind.equals("alert") || kind.isEmpty())) {
      events.accept(alert(received));
    } else if (eveType.isEmpty() ? isFlow() : eveType.equals("flow")) {
      events.accept(flow(received));
    } else {
      source.reading().skip("other ECS document", 1);
    }
  }

  private boolean isFlow() {
    String action = get("event.action").text();
    return !action.equals("netflow_options")
        && (action.equals("netflow_flow")
            || get("source.packets").or(get("network.packets")).isPresent());
  }

  private IdsAlert alert(Instant received) {
    // Other products' rule ids need not be numbers.
    String id = get("rule.id").text();
    long sid = id.matches("\\d{1,18}") ? Long.parseLong(id) : 0;
    String name = get("rule.name").or(get("rule.description")).text();
    Field gid = get("snort.gid").or(get("suricata.eve.alert.gid"));
    Signature signature =
        signatures.of(
            gid.isPresent() ? gid.id() : 1,
            sid,
            sid == 0 ? 0 : get("rule.version").or(get("suricata.eve.alert.rev")).id(),
            name.isEmpty() && sid == 0 ? id : name,
            get("rule.category").text(),
            get("event.severity").id(),
            metadata.rule(get("source.ip")));
    String type = get("event.type").text();
    return Alerts.of(
            time(get("@timestamp"), received),
            signature,
            get("source.ip").address(),
            get("source.port").port(),
            get("destination.ip").address(),
            get("destination.port").port(),
            protocol(),
            type.equals("denied") || type.equals("allowed") ? type : get("event.action").text())
        .going(metadata.direction(get("source.ip"), get("source.port")));
  }

  private FlowBatch flow(Instant received) {
    Flow flow =
        Flows.between(
            get("source.ip").address(),
            get("source.port").port(),
            get("destination.ip").address(),
            get("destination.port").port(),
            protocol());
    flow.packets = get("source.packets").or(get("network.packets")).count();
    flow.bytes = get("source.bytes").or(get("network.bytes")).count();
    flow.reversePackets = get("destination.packets").count();
    flow.reverseBytes = get("destination.bytes").count();
    Field flags = get("netflow.tcp_control_bits");
    flow.tcpFlags =
        flags.isPresent()
            ? (int) (flags.count() & 0xff)
            : Literals.hexFlags(get("suricata.eve.tcp.tcp_flags_ts").text());
    flow.reverseTcpFlags = Literals.hexFlags(get("suricata.eve.tcp.tcp_flags_tc").text());
    flow.egress = get("netflow.flow_direction").text().equals("1");
    flow.icmpType = flow.isIcmp() ? (int) (get("netflow.icmp_type_code_ipv4").count() >> 8) : -1;
    Address translated = get("netflow.post_nat_destination_ipv4_address").address();
    if (translated != null && translated.isV4() && !translated.equals(flow.destination())) {
      flow.translatedDestination = (int) translated.low();
    }
    String exporter = get("observer.ip").or(get("observer.name")).text();
    // NetFlow v5 keeps the sampling mode in the two bits above the rate.
    long rate =
        Math.max(
            get("netflow.sampling_interval").id(),
            get("netflow.exporter.sampling_interval").id() & 0x3fff);
    flow.samplingRate =
        Flows.samplingRate(source.options(), exporter, (int) Math.min(rate, 1 << 24));
    Field logged = get("@timestamp");
    return Flows.event(
        flow,
        time(first(STARTS).or(logged), received),
        time(first(ENDS).or(logged), received),
        time(logged, received),
        exporter.isEmpty() ? "ecs" : exporter);
  }

  /**
   * The NetFlow integration fills ECS's field only from uptimes, and leaves absolute times as is.
   */
  private static List<String> timeFields(String edge) {
    return Stream.concat(
            Stream.of("event." + edge),
            Stream.of("milli", "", "micro", "nano")
                .map(unit -> "netflow.flow_" + edge + "_" + unit + "seconds"))
        .toList();
  }

  private Field first(List<String> names) {
    Field found = get(names.getFirst());
    for (int i = 1; i < names.size() && !found.isPresent(); i++) {
      found = get(names.get(i));
    }
    return found;
  }

  private String protocol() {
    return get("network.iana_number").or(get("network.transport")).text();
  }

  private Instant time(Field field, Instant received) {
    return times.parse(field.required().text(), ZoneOffset.UTC, received);
  }

  private Field get(String name) {
    return requireNonNull(fields.get(name));
  }
}
