package org.netverdict.core.facts;

import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.netverdict.core.Subject;

/**
 * What an input lost in one way in the last five minutes.
 *
 * @param subject the input's name
 * @param time when this was measured
 * @param kind "rejected" for records that could not be read, "dropped" for messages that never were
 * @param lost how many
 * @param events how many events it gave in that time
 */
public record InputLoss(Subject subject, Instant time, String kind, long lost, long events)
    implements HealthFinding {
  @Override
  public String key() {
    return kind;
  }

  @Override
  public Map<String, Object> evidence() {
    return new TreeMap<>(Map.of("lost", lost, "events", events));
  }
}
