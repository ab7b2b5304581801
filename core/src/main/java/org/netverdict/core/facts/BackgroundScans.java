package org.netverdict.core.facts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;

/**
 * The outside addresses that probed home hosts in one day (UTC), given when it ends. Its subject is
 * the name "internet".
 *
 * @param day such as "2027-01-04"
 * @param scanners how many there were
 * @param ports the five ports that most of them swept, the commonest first
 * @param related the five that failed on most targets
 */
public record BackgroundScans(
    Instant time, String day, int scanners, List<Integer> ports, List<Address> related)
    implements TrafficFinding {
  @Override
  public Subject subject() {
    return Subject.of("internet");
  }

  @Override
  public Cadence cadence() {
    return Cadence.EACH;
  }

  @Override
  public Map<String, Object> evidence() {
    return new TreeMap<>(
        Map.of("day", day, "scanners", scanners, "swept_ports", ports, "busiest", related));
  }
}
