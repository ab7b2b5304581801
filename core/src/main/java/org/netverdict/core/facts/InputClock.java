package org.netverdict.core.facts;

import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.netverdict.core.Subject;

/**
 * How the times of an input's events compare with the service's clock.
 *
 * @param subject the input's name
 * @param time when this was measured
 * @param aheadSeconds the most that an event of the last five minutes was ahead
 * @param behindSeconds how far the newest event was behind
 * @param steadySeconds how long that has stayed the same; a backlog that is being read never does
 */
public record InputClock(
    Subject subject, Instant time, long aheadSeconds, long behindSeconds, long steadySeconds)
    implements HealthFinding {
  @Override
  public String key() {
    return "clock";
  }

  @Override
  public Map<String, Object> evidence() {
    return new TreeMap<>(
        Map.of(
            "ahead_seconds", aheadSeconds,
            "behind_seconds", behindSeconds,
            "steady_seconds", steadySeconds));
  }
}
