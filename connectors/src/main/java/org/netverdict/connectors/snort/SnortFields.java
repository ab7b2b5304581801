package org.netverdict.connectors.snort;

import java.time.Instant;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.Alerts;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Field;
import org.netverdict.connectors.text.Literals;
import org.netverdict.connectors.text.LocalTimes;
import org.netverdict.connectors.text.Signatures;
import org.netverdict.core.Address;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;

/** The named values of one alert, which Snort 3's JSON and every CSV layout fill alike. */
public final class SnortFields {
  private final Field timestamp;
  private final Field seconds;
  private final Field rule;
  private final Field gid;
  private final Field sid;
  private final Field revision;
  private final Field message;
  private final Field classification;
  private final Field priority;
  private final Field protocol;
  private final Field action;
  private final End from;
  private final End to;
  private final SnortTime times;
  private final Signatures signatures;

  /** One end, given as an address and a port or as both in one. */
  private record End(Field address, Field port, Field both) {
    @Nullable Address ip() {
      String text = both.text();
      int colon = text.lastIndexOf(':');
      if (address.isPresent() || text.isEmpty() || colon == 0) {
        return address.address();
      }
      return Literals.address(colon < 0 ? text : text.substring(0, colon));
    }

    int portNumber() {
      String text = both.text();
      int colon = text.lastIndexOf(':');
      return port.isPresent() || colon < 0
          ? port.port()
          : Literals.port(Literals.count(text.substring(colon + 1), "a port"));
    }
  }

  SnortFields(Function<String, Field> fields, SnortTime times, Signatures signatures) {
    this.timestamp = fields.apply("timestamp");
    this.seconds = fields.apply("seconds");
    this.rule = fields.apply("rule");
    this.gid = fields.apply("gid");
    this.sid = fields.apply("sid");
    this.revision = fields.apply("rev");
    this.message = fields.apply("msg");
    this.classification = fields.apply("class");
    this.priority = fields.apply("priority");
    this.protocol = fields.apply("proto");
    this.action = fields.apply("action");
    this.from = new End(fields.apply("src_addr"), fields.apply("src_port"), fields.apply("src_ap"));
    this.to = new End(fields.apply("dst_addr"), fields.apply("dst_port"), fields.apply("dst_ap"));
    this.times = times;
    this.signatures = signatures;
  }

  /** Tells whether the JSON document that was just read is Snort's. */
  public boolean isPresent() {
    return sid.isPresent()
        || (rule.or(message).isPresent() && to.address().or(to.both()).isPresent())
        || (rule.isPresent() && timestamp.or(seconds).isPresent());
  }

  /** Returns the alert in the JSON document that was just read, or throws {@link BadRecord}. */
  public IdsAlert alert(Instant received) {
    return alert(SnortTime.Writer.SNORT_3, received);
  }

  IdsAlert alert(SnortTime.Writer writer, Instant received) {
    return Alerts.of(
        time(writer, received),
        signature(),
        from.ip(),
        from.portNumber(),
        to.ip(),
        to.portNumber(),
        protocol.text(),
        action.text());
  }

  private Instant time(SnortTime.Writer writer, Instant received) {
    if (!seconds.isPresent()) {
      return times.parse(timestamp.required().text(), writer, received);
    }
    String text = timestamp.text();
    int dot = text.indexOf('.');
    long micros =
        dot >= 0 && text.length() == dot + 7
            ? Literals.count(text.substring(dot + 1), "a time's fraction")
            : 0;
    return LocalTimes.instant(seconds.count(), micros * 1000);
  }

  private Signature signature() {
    long[] ids = {gid.isPresent() ? gid.id() : 1, sid.id(), revision.id()};
    if (rule.isPresent()) {
      String[] parts = rule.text().split(":", -1);
      if (parts.length != ids.length || parts[1].isEmpty()) {
        throw BadRecord.not("a rule such as 1:2003:8", rule.text());
      }
      Arrays.setAll(ids, i -> Math.max(Literals.count(parts[i], "a rule's number"), 0));
    } else {
      sid.or(message).required();
    }
    return signatures.of(
        ids[0], ids[1], ids[2], message.text(), classification.text(), priority.id());
  }
}
