package org.netverdict.core;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One decision, ready for output. Never edited.
 *
 * @param incident shared by the verdicts of one incident
 * @param quiet a normal result, written only on request
 * @param informational an ECS event, not an alert
 * @param closing the verdict that ends its incident
 * @param related other hosts that the verdict names, such as attackers
 * @param tactic the MITRE ATT&amp;CK tactic's name, or empty
 * @param evidence JSON values only: text, numbers, booleans, and lists and maps of them
 */
public record Verdict(
    String id,
    Instant time,
    String incident,
    String analysis,
    String outcome,
    Subject subject,
    Severity severity,
    boolean quiet,
    boolean informational,
    boolean closing,
    String message,
    String advice,
    String rule,
    String rulesVersion,
    @Nullable ModelId model,
    List<Address> related,
    String tactic,
    Map<String, Object> evidence) {}
