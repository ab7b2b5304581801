package org.netverdict.core.facts;

import java.time.Instant;
import java.util.Map;
import org.netverdict.core.Subject;

/**
 * An open traffic incident on which no rule has matched for {@code traffic.end_after_s}.
 *
 * @param subject the incident's host
 * @param key that of the finding that opened it
 */
public record TrafficLull(Instant time, Subject subject, String key) implements TrafficFinding {
  @Override
  public Map<String, Object> evidence() {
    return Map.of();
  }
}
