package org.netverdict.core.facts;

import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.netverdict.core.Subject;

/**
 * How long one of the service's inputs has given no event.
 *
 * @param subject the input's name
 * @param time when this was measured
 * @param eventKind what the input last gave: "alert", "flow", "scan" and so on; empty if nothing
 * @param silentSeconds running time since its last event, or since it was first started
 * @param usualGapSeconds the longest pause of the last days that an event ended
 * @param limitSeconds the input's own {@code silent_after}, or 0
 */
public record InputSilence(
    Subject subject,
    Instant time,
    String eventKind,
    long silentSeconds,
    long usualGapSeconds,
    long limitSeconds)
    implements HealthFinding {
  @Override
  public String key() {
    return "silence";
  }

  @Override
  public Map<String, Object> evidence() {
    return new TreeMap<>(
        Map.of(
            "event_kind", eventKind,
            "silent_seconds", silentSeconds,
            "usual_gap_seconds", usualGapSeconds));
  }
}
