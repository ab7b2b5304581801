package org.netverdict.core.event;

import java.util.Locale;

/**
 * What a sensor's rule says of itself besides its message and class, from an alert or from the rule
 * file. What it does not say is empty.
 *
 * @param severity in lower case: "informational", "minor", "major" or "critical"
 * @param confidence in lower case: "low", "medium" or "high"
 * @param attackTarget the kind of machine at risk, such as "Client_Endpoint"
 * @param family the malware's name
 * @param tactic MITRE ATT&amp;CK's name, such as "Command and Control"
 * @param technique MITRE ATT&amp;CK's id, such as "T1071"
 * @param target the victim's end of the packet: "source" or "destination"
 * @param home the end of the packet that the rule's header puts at home, in the same words
 * @param flow the way that the rule's packets go
 */
public record RuleMetadata(
    String severity,
    String confidence,
    String attackTarget,
    String family,
    String tactic,
    String technique,
    String target,
    String home,
    IdsAlert.Direction flow) {
  public static final String SOURCE = "source";
  public static final String DESTINATION = "destination";
  public static final RuleMetadata NONE =
      new RuleMetadata("", "", "", "", "", "", "", "", IdsAlert.Direction.UNKNOWN);

  /** Takes the values as Emerging Threats spells them. */
  public RuleMetadata {
    severity = severity.toLowerCase(Locale.ROOT);
    confidence = confidence.toLowerCase(Locale.ROOT);
    tactic = tactic.replace("_And_", " and ").replace('_', ' ');
  }

  /** Returns this with its gaps filled from the other. */
  public RuleMetadata or(RuleMetadata other) {
    if (other.equals(NONE) || equals(NONE)) {
      return equals(NONE) ? other : this;
    }
    return new RuleMetadata(
        either(severity, other.severity),
        either(confidence, other.confidence),
        either(attackTarget, other.attackTarget),
        either(family, other.family),
        either(tactic, other.tactic),
        either(technique, other.technique),
        either(target, other.target),
        either(home, other.home),
        flow != IdsAlert.Direction.UNKNOWN ? flow : other.flow);
  }

  private static String either(String first, String second) {
    return first.isEmpty() ? second : first;
  }
}
