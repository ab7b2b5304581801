package org.netverdict.core.facts;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.ModelId;
import org.netverdict.core.Subject;
import org.netverdict.core.rule.Evidence;

/**
 * An open attack that has not shown itself for a while.
 *
 * @param subject the victim, or the home host that was sending
 * @param time when this was noticed
 * @param model the model that scored the attack
 * @param outbound whether the subject was sending the flood
 * @param quietSeconds how long nothing has shown the attack
 * @param longestPause the longest pause, in seconds, after which this attack has come back
 * @param reportingGap how many seconds may pass between two reports of unbroken traffic
 * @param evidence what a verdict carries
 */
public record FloodLull(
    Subject subject,
    Instant time,
    @Nullable ModelId model,
    boolean outbound,
    long quietSeconds,
    long longestPause,
    long reportingGap,
    Map<String, Object> evidence)
    implements Finding {
  public FloodLull {
    evidence = Evidence.plainMap(evidence);
  }

  @Override
  public String key() {
    return outbound ? FloodSender.KEY : "";
  }

  @Override
  public String analysis() {
    return "ddos";
  }

  @Override
  public Cadence cadence() {
    return Cadence.CHANGE;
  }
}
