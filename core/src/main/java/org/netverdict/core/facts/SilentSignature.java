package org.netverdict.core.facts;

import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.netverdict.core.Address;
import org.netverdict.core.event.Signature;

/**
 * A signature that has stopped reaching a destination. It is news after each whole minute of
 * silence, for a day.
 *
 * @param destination the host that the alerts went to
 * @param signature the sensor's rule
 * @param lastSeen the latest alert
 * @param silentSeconds the time since then, in whole minutes: 60, 120 and so on
 */
public record SilentSignature(
    Instant time, Address destination, Signature signature, Instant lastSeen, long silentSeconds)
    implements OfSignature {
  @Override
  public Map<String, Object> evidence() {
    return new TreeMap<>(
        Map.of(
            "sid", sid(), "name", name(), "last_seen", lastSeen, "silent_seconds", silentSeconds));
  }
}
