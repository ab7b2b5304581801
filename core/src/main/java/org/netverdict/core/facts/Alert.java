package org.netverdict.core.facts;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.event.Signature;

/**
 * One alert. Its subject is the destination. A rule with several patterns also sees the alerts of
 * the last hour from and to the hosts concerned.
 *
 * @param time the sensor's
 * @param source the address that it came from, or null
 * @param sourcePort -1 if there is none
 * @param destination the address that it went to
 * @param destinationPort -1 if there is none
 * @param transport such as "tcp"; empty if unknown
 * @param sourceHome whether the source is in a home network
 * @param destinationHome the same for the destination
 * @param signature the sensor's rule
 * @param blocked whether the sensor stopped the packet
 * @param key tells it from every other alert
 */
public record Alert(
    Instant time,
    @Nullable Address source,
    int sourcePort,
    Address destination,
    int destinationPort,
    String transport,
    boolean sourceHome,
    boolean destinationHome,
    Signature signature,
    boolean blocked,
    String key)
    implements OfSignature {
  @Override
  public List<Address> related() {
    return source == null ? List.of() : List.of(source);
  }

  @Override
  public Map<String, Object> evidence() {
    Map<String, Object> evidence = new LinkedHashMap<>();
    if (source != null) {
      evidence.put("source", source);
    }
    evidence.put("destination", destination);
    if (destinationPort >= 0) {
      evidence.put("destination_port", destinationPort);
    }
    evidence.put("sid", sid());
    evidence.put("name", signature.title());
    return evidence;
  }
}
