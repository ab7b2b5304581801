package org.netverdict.connectors.suricata;

import org.netverdict.connectors.text.Field;
import org.netverdict.connectors.text.JsonDocument;
import org.netverdict.core.event.IdsAlert.Direction;
import org.netverdict.core.event.RuleMetadata;

/** Reads what an EVE alert says of its rule and of its packet's direction. */
public final class EveMetadata {
  private final Field severity;
  private final Field confidence;
  private final Field attackTarget;
  private final Field family;
  private final Field tactic;
  private final Field technique;
  private final Field target;
  private final Field direction;
  private final Field client;
  private final Field clientPort;

  /** Takes the start of the fields' names, for a document that holds EVE's in one of its own. */
  public EveMetadata(JsonDocument json, String prefix) {
    severity = field(json, prefix, "signature_severity");
    confidence = field(json, prefix, "confidence");
    attackTarget = field(json, prefix, "attack_target");
    family = field(json, prefix, "malware_family");
    tactic = field(json, prefix, "mitre_tactic_name");
    technique = field(json, prefix, "mitre_technique_id");
    target = json.field(prefix + "alert.target.ip");
    direction = json.field(prefix + "direction");
    client = json.field(prefix + "flow.src_ip");
    clientPort = json.field(prefix + "flow.src_port");
  }

  /** Elastic's integration moves some of the metadata one level up. */
  private static Field field(JsonDocument json, String prefix, String name) {
    json.alias(prefix + "alert." + name, prefix + "alert.metadata." + name);
    return json.field(prefix + "alert.metadata." + name);
  }

  /** Returns the rule's metadata, given the packet's source as the document writes it. */
  public RuleMetadata rule(Field source) {
    if (!severity
        .or(confidence)
        .or(attackTarget)
        .or(family)
        .or(tactic)
        .or(technique)
        .or(target)
        .isPresent()) {
      return RuleMetadata.NONE;
    }
    return new RuleMetadata(
        severity.text(),
        confidence.text(),
        attackTarget.text(),
        family.text(),
        tactic.text(),
        technique.text(),
        !target.isPresent()
            ? ""
            : target.text().equals(source.text()) ? RuleMetadata.SOURCE : RuleMetadata.DESTINATION,
        "",
        Direction.UNKNOWN);
  }

  public Direction direction(Field source, Field sourcePort) {
    if (direction.isPresent() || !client.isPresent()) {
      return switch (direction.text()) {
        case "to_server" -> Direction.TO_SERVER;
        case "to_client" -> Direction.TO_CLIENT;
        default -> Direction.UNKNOWN;
      };
    }
    boolean fromClient =
        client.text().equals(source.text())
            && (!clientPort.isPresent() || clientPort.text().equals(sourcePort.text()));
    return fromClient ? Direction.TO_SERVER : Direction.TO_CLIENT;
  }
}
