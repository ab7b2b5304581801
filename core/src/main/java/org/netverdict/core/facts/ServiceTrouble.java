package org.netverdict.core.facts;

import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.netverdict.core.Subject;

/**
 * Something that goes wrong in the service itself.
 *
 * @param subject the rule, store or output
 * @param time when this was measured
 * @param kind "fault", "eviction", "reload", "output" or "late"
 * @param count how often in the last five minutes; 0 once it is over
 * @param lastingSeconds how long since it began
 * @param reason what the last failure said
 */
public record ServiceTrouble(
    Subject subject, Instant time, String kind, long count, long lastingSeconds, String reason)
    implements HealthFinding {
  @Override
  public String key() {
    return kind;
  }

  @Override
  public Map<String, Object> evidence() {
    return new TreeMap<>(
        Map.of("count", count, "lasting_seconds", lastingSeconds, "reason", reason));
  }
}
