package org.netverdict.connectors.wazuh;

import static java.util.Objects.requireNonNull;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.Alerts;
import org.netverdict.connectors.text.Field;
import org.netverdict.connectors.text.JsonDocument;
import org.netverdict.connectors.text.Line;
import org.netverdict.connectors.text.Signatures;
import org.netverdict.connectors.text.Times;
import org.netverdict.core.Address;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.RuleMetadata;
import org.netverdict.core.event.Signature;
import org.netverdict.core.format.Source;

/**
 * Reads the records of Wazuh's alerts.json and archives.json, and finds the sensors' among them.
 */
public final class WazuhAlerts {
  /** From this level Wazuh calls an event highly important. Lower ones say too little. */
  private static final int HIGH_LEVEL = 12;

  private static final Pattern ARCHIVE_HEADER =
      Pattern.compile("\\d{4} [A-Z][a-z]{2} \\d\\d \\d\\d:\\d\\d:\\d\\d (?:\\([^)]*\\) )?\\S*->");

  private final Source source;
  private final Times times;
  private final Signatures signatures;
  private final Map<String, Field> fields = new HashMap<>();
  private final Field manager;

  public WazuhAlerts(Source source, JsonDocument json, Times times, Signatures signatures) {
    this.source = source;
    this.times = times;
    this.signatures = signatures;
    this.manager = json.field("manager.name");
    Stream.of(
            "timestamp",
            "location",
            "full_log",
            "agent.id",
            "agent.ip",
            "rule.id",
            "rule.level",
            "rule.description",
            "rule.groups",
            "rule.mitre.id",
            "rule.mitre.tactic",
            "data.event_type",
            "data.dest_ip",
            "data.alert.signature",
            "data.dst_ap",
            "data.dst_addr",
            "data.srcip",
            "data.srcport",
            "data.dstip",
            "data.dstport",
            "data.protocol",
            "data.action",
            "data.win.eventdata.ipAddress")
        .forEach(name -> fields.put(name, json.field(name)));
  }

  /** Returns where the location starts in a line of archives.log, or -1 for any other line. */
  public static int archiveLocation(Line line) {
    if (line.at(4) != ' ' || line.at(8) != ' ') {
      return -1;
    }
    Matcher header =
        ARCHIVE_HEADER.matcher(
            new String(
                line.bytes(),
                line.from(),
                Math.min(line.to() - line.from(), 600),
                StandardCharsets.ISO_8859_1));
    return header.lookingAt() ? line.from() + header.end() : -1;
  }

  /** Tells whether a text starts with a line of archives.log. */
  public static boolean startsArchive(String text) {
    return ARCHIVE_HEADER.matcher(text).lookingAt();
  }

  /** Tells whether the document that was just read is Wazuh's. */
  public boolean isPresent() {
    return manager.isPresent() && get("agent.id").or(get("rule.level")).isPresent();
  }

  /** Tells whether Wazuh has decoded a sensor's JSON record into {@code data}. */
  public boolean holdsSensorData() {
    return (get("data.event_type").isPresent()
            && get("data.dest_ip").or(get("data.alert.signature")).isPresent())
        || get("data.dst_ap").or(get("data.dst_addr")).isPresent();
  }

  /** Returns the log line that Wazuh was given, or empty text. */
  public String fullLog() {
    return get("full_log").text();
  }

  public String time() {
    return get("timestamp").text();
  }

  /**
   * Decodes one of Wazuh's own alerts, as an alert to the agent's host. Throws {@link BadRecord}.
   */
  public void read(Instant received, Consumer<Event> events) {
    if (!get("rule.id").isPresent()) {
      source.reading().skip("Wazuh archive record", 1);
      return;
    }
    Signature signature =
        signatures.of(
            0,
            get("rule.id").id(),
            0,
            get("rule.description").text(),
            get("rule.groups").text(),
            get("rule.level").id() >= HIGH_LEVEL ? 1 : 0,
            new RuleMetadata(
                "",
                "",
                "",
                "",
                get("rule.mitre.tactic").text(),
                get("rule.mitre.id").text(),
                "",
                "",
                IdsAlert.Direction.UNKNOWN));
    // A device that logs by syslog has no agent, and its address is the location.
    Address host =
        Stream.of("data.dstip", "agent.ip", "location")
            .map(this::address)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    Address from =
        address(get("data.srcip").isPresent() ? "data.srcip" : "data.win.eventdata.ipAddress");
    events.accept(
        Alerts.of(
            times.parse(get("timestamp").required().text(), received),
            signature,
            from,
            port("data.srcport"),
            host,
            port("data.dstport"),
            get("data.protocol").text().matches("(?i)tcp|udp|icmp")
                ? get("data.protocol").text()
                : "",
            Alerts.blocks(get("data.action").text().toLowerCase(Locale.ROOT))
                ? get("data.action").text()
                : ""));
  }

  /** Decoders put names and dashes in these fields too. */
  private @Nullable Address address(String name) {
    return Address.tryParse(get(name).text());
  }

  private int port(String name) {
    String text = get(name).text();
    return text.matches("\\d{1,5}") && Integer.parseInt(text) <= 0xffff
        ? Integer.parseInt(text)
        : -1;
  }

  private Field get(String name) {
    return requireNonNull(fields.get(name));
  }
}
