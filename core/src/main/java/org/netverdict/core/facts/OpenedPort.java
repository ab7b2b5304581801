package org.netverdict.core.facts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;

/**
 * A port that a scan found open, and the scan before closed or silent. It is given once.
 *
 * @param address the host's
 * @param port its number
 * @param transport "tcp" or "udp"
 * @param home whether the host is in a home network
 * @param missionPort whether the host's asset lists the port
 * @param betweenScans the outcomes from the scan before until this one, such as "scan congestion"
 */
public record OpenedPort(
    Instant time,
    Address address,
    int port,
    String transport,
    boolean home,
    boolean missionPort,
    List<String> betweenScans)
    implements Fact {
  @Override
  public Subject subject() {
    return Subject.of(address);
  }

  @Override
  public String key() {
    return transport + " " + port;
  }

  @Override
  public Map<String, Object> evidence() {
    return new TreeMap<>(Map.of("port", port, "transport", transport));
  }
}
