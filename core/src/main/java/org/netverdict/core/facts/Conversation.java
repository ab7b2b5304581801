package org.netverdict.core.facts;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;

/**
 * The flows that one source opened to one destination, port and protocol, with the replies. Its
 * subject is the source. It is news when it has grown, and starts anew after eight idle days.
 *
 * @param source the host that opened the connections
 * @param destination the host that it called
 * @param destinationPort -1 if the protocol has none
 * @param commonPort whether that port is under 1024, or another of a widespread service
 * @param transport such as "tcp"
 * @param sourceHome whether the source is in a home network
 * @param destinationHome the same for the destination
 * @param role the source's role as an asset, or empty
 * @param criticality the source's: "low", "medium", "high" or "critical"
 * @param sampled whether the exporter saw only some packets. Bytes and packets are then scaled up,
 *     and connections, failures and timing cannot be relied on.
 * @param firstSeen when it began
 * @param lastSeen its latest packet
 * @param connections attempts to connect; for UDP, bursts
 * @param failures those of them that were refused or got no answer
 * @param bytesOut from the source; 0 if the exporter does not part the directions
 * @param bytesIn to the source
 * @param packets in both directions
 * @param bytesOutLastHour from the source, in the hour up to {@code lastSeen}, to within five
 *     minutes
 * @param bytesInLastHour the same to the source
 * @param connectionSeconds how long a connection lasts on average
 * @param connectionsPerMinute the pace of the latest 32 connections
 * @param intervalSeconds the usual time between the latest calls. Connections that start together
 *     are one call.
 * @param regularity how alike those times are: 1 for a clock, 0.75 with half the interval as
 *     jitter, about 0.35 for chance, 0 for under seven calls
 * @param homeHosts how many home hosts call the destination, on any port
 * @param networkHosts how many call its /24 or /48
 * @param sourcePeers how many outside addresses the source calls, not counting DNS and NTP
 * @param usualDailyBytes what the source sent out of the site on its second busiest of the 14 days
 *     before; 0 if none is known
 */
public record Conversation(
    Instant time,
    Address source,
    Address destination,
    int destinationPort,
    boolean commonPort,
    String transport,
    boolean sourceHome,
    boolean destinationHome,
    String role,
    String criticality,
    boolean sampled,
    Instant firstSeen,
    Instant lastSeen,
    int connections,
    int failures,
    long bytesOut,
    long bytesIn,
    long packets,
    long bytesOutLastHour,
    long bytesInLastHour,
    double connectionSeconds,
    double connectionsPerMinute,
    double intervalSeconds,
    double regularity,
    int homeHosts,
    int networkHosts,
    int sourcePeers,
    long usualDailyBytes)
    implements TrafficFinding {

  /** Returns the bytes of the last hour in both directions. */
  public long bytesLastHour() {
    return bytesOutLastHour + bytesInLastHour;
  }

  /** Returns the seconds from {@code firstSeen} to {@code lastSeen}. */
  public long durationSeconds() {
    return Duration.between(firstSeen, lastSeen).toSeconds();
  }

  /** Returns the bytes of an average connection, in both directions. */
  public long bytesPerConnection() {
    return (bytesOut + bytesIn) / Math.max(1, connections);
  }

  @Override
  public Subject subject() {
    return Subject.of(source);
  }

  @Override
  public String key() {
    return destination + " " + transport + " " + destinationPort;
  }

  @Override
  public List<Address> related() {
    return List.of(destination);
  }

  @Override
  public Map<String, Object> evidence() {
    Map<String, Object> evidence = new LinkedHashMap<>();
    evidence.put("source", source);
    evidence.put("destination", destination);
    if (destinationPort >= 0) {
      evidence.put("destination_port", destinationPort);
    }
    evidence.put("transport", transport);
    evidence.put("first_seen", firstSeen);
    evidence.put("last_seen", lastSeen);
    evidence.put("duration_s", durationSeconds());
    evidence.put("connections", connections);
    evidence.put("failures", failures);
    evidence.put("bytes_out", bytesOut);
    evidence.put("bytes_in", bytesIn);
    evidence.put("bytes_last_hour", bytesLastHour());
    evidence.put("interval_s", intervalSeconds);
    evidence.put("regularity", regularity);
    evidence.put("home_hosts", homeHosts);
    return evidence;
  }
}
