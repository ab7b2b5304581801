package org.netverdict.core.event;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;

/**
 * An alert from Snort, Suricata or a table.
 *
 * @param sourcePort -1 if there is none, as for ICMP; the same for the destination
 * @param transport in lower case, such as "tcp"; empty if unknown
 * @param action what the sensor says it did, in lower case; empty if it does not say
 * @param blocked whether the packet was really stopped
 * @param label for training and evaluation only; usually empty
 */
public record IdsAlert(
    Instant time,
    Signature signature,
    @Nullable Address source,
    int sourcePort,
    @Nullable Address destination,
    int destinationPort,
    String transport,
    String action,
    boolean blocked,
    String label)
    implements Event {
  public IdsAlert labelled(String text) {
    return new IdsAlert(
        time,
        signature,
        source,
        sourcePort,
        destination,
        destinationPort,
        transport,
        action,
        blocked,
        text);
  }

  @Override
  public Event shifted(Duration by) {
    return new IdsAlert(
        time.plus(by),
        signature,
        source,
        sourcePort,
        destination,
        destinationPort,
        transport,
        action,
        blocked,
        label);
  }

  @Override
  public String kind() {
    return "alert";
  }

  @Override
  public void describe(int record, Fields fields) {
    fields.put("source.ip", source);
    fields.putIfKnown("source.port", sourcePort);
    fields.put("destination.ip", destination);
    fields.putIfKnown("destination.port", destinationPort);
    fields.put("network.transport", transport);
    if (signature.sid() > 0) {
      fields.put("rule.id", Long.toString(signature.sid()));
      fields.put("rule.version", Long.toString(signature.revision()));
      fields.put("netverdict.alert.gid", signature.gid());
    }
    fields.put("rule.name", signature.name());
    fields.put("rule.category", signature.classification());
    fields.put("event.severity", signature.priority() > 0 ? signature.priority() : null);
    fields.put("event.action", action);
    fields.put("netverdict.alert.blocked", blocked);
    fields.put("netverdict.label", label);
  }
}
