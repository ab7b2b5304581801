package org.netverdict.core.event;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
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
 * @param origin known only in the service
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
    String label,
    Direction direction,
    @Nullable Origin origin)
    implements Event {

  /**
   * Where an alert was read.
   *
   * @param line 0 for a document
   */
  public record Origin(String name, long line) {}

  /** Which way the packet went within its connection. */
  public enum Direction {
    UNKNOWN,
    TO_SERVER,
    TO_CLIENT
  }

  /** Takes a missing {@code direction}, as in what an earlier release stored, for unknown. */
  public IdsAlert {
    direction = Objects.requireNonNullElse(direction, Direction.UNKNOWN);
  }

  public IdsAlert(
      Instant time,
      Signature signature,
      @Nullable Address source,
      int sourcePort,
      @Nullable Address destination,
      int destinationPort,
      String transport,
      String action,
      boolean blocked,
      String label) {
    this(
        time,
        signature,
        source,
        sourcePort,
        destination,
        destinationPort,
        transport,
        action,
        blocked,
        label,
        Direction.UNKNOWN,
        null);
  }

  public IdsAlert(
      Instant time,
      Signature signature,
      @Nullable Address source,
      int sourcePort,
      @Nullable Address destination,
      int destinationPort,
      String transport,
      String action,
      boolean blocked,
      String label,
      Direction direction) {
    this(
        time,
        signature,
        source,
        sourcePort,
        destination,
        destinationPort,
        transport,
        action,
        blocked,
        label,
        direction,
        null);
  }

  public IdsAlert readAt(Origin where) {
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
        label,
        direction,
        where);
  }

  @Override
  public String place() {
    return origin == null ? "" : origin.name() + (origin.line() > 0 ? ":" + origin.line() : "");
  }

  public IdsAlert going(Direction way) {
    return way == direction
        ? this
        : new IdsAlert(
            time,
            signature,
            source,
            sourcePort,
            destination,
            destinationPort,
            transport,
            action,
            blocked,
            label,
            way,
            origin);
  }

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
        text,
        direction,
        origin);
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
        label,
        direction,
        origin);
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
    if (direction != Direction.UNKNOWN) {
      fields.put("netverdict.alert.direction", direction.name().toLowerCase(Locale.ROOT));
    }
    RuleMetadata metadata = signature.metadata();
    fields.put("netverdict.alert.severity", metadata.severity());
    fields.put("netverdict.alert.confidence", metadata.confidence());
    fields.put("threat.software.name", metadata.family());
    fields.put("threat.tactic.name", metadata.tactic());
    fields.put("netverdict.label", label);
  }
}
