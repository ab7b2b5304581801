package org.netverdict.core.facts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.event.Signature;

/**
 * One source's probes and attacks on home hosts within an hour. Rules get it when the hosts reach
 * {@code correlation.sweep_hosts}.
 *
 * @param source the address that sends them
 * @param time of the alert that reached the count
 * @param home whether the source is a home host itself
 * @param hosts how many it has reached
 * @param seconds how long that took
 * @param latest the last of them
 * @param signature of the latest alert
 */
public record Sweep(
    Address source,
    Instant time,
    boolean home,
    int hosts,
    long seconds,
    Address latest,
    Signature signature)
    implements Fact {
  @Override
  public Subject subject() {
    return Subject.of(source);
  }

  @Override
  public List<Address> related() {
    return List.of(latest);
  }

  @Override
  public List<Signature> signatures() {
    return List.of(signature);
  }

  @Override
  public Map<String, Object> evidence() {
    return new TreeMap<>(
        Map.of(
            "source",
            source,
            "hosts",
            hosts,
            "seconds",
            seconds,
            "latest_target",
            latest,
            "signature",
            signature.title()));
  }
}
