package org.netverdict.core.facts;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;

/**
 * One source's failed attempts, within an hour, on many ports of one host or on one port of many
 * hosts. An attempt has failed if it had at most a few small packets and nothing came of it.
 *
 * @param source the host that made them, which is the subject
 * @param sourceHome whether it is in a home network
 * @param role its role as an asset, or empty
 * @param acrossPorts whether the targets are the ports of one host, and not hosts
 * @param port the port tried on every host; -1 across ports, and for ICMP
 * @param transport such as "tcp"
 * @param inward whether the hosts that it tried are in home networks
 * @param failedTargets the ports or hosts on which it failed
 * @param answeredTargets those that answered in the same time
 * @param seconds from the first of the attempts to the last
 * @param focus these failures as a share of all the source's in that time and direction. A
 *     peer-to-peer program fails on many different ports.
 * @param wellKnownPorts how many of the failures were on ports under 1024
 * @param sourcePorts how many source ports the attempts came from
 * @param repliesSeen whether the exporters show replies in this direction. If not, UDP and ICMP
 *     always seem to fail.
 * @param scannersBefore for an outside source, how many others had probed home hosts earlier that
 *     day (UTC)
 * @param related the host, or the first five hosts
 */
public record FanOut(
    Instant time,
    Address source,
    boolean sourceHome,
    String role,
    boolean acrossPorts,
    int port,
    String transport,
    boolean inward,
    int failedTargets,
    int answeredTargets,
    double seconds,
    double focus,
    int wellKnownPorts,
    int sourcePorts,
    boolean repliesSeen,
    int scannersBefore,
    List<Address> related)
    implements TrafficFinding {

  /** Returns the share of the targets on which it failed. */
  public double failedShare() {
    return (double) failedTargets / (failedTargets + answeredTargets);
  }

  /** Returns the transport and the port in words, such as "tcp port 445". */
  public String service() {
    return port < 0 ? transport : transport + " port " + port;
  }

  /** Returns the failed targets per second, over at least a second. */
  public double targetsPerSecond() {
    return failedTargets / Math.max(1, seconds);
  }

  @Override
  public Subject subject() {
    return Subject.of(source);
  }

  @Override
  public String key() {
    return acrossPorts ? "ports" : "hosts";
  }

  @Override
  public Map<String, Object> evidence() {
    Map<String, Object> evidence = new LinkedHashMap<>();
    evidence.put("source", source);
    if (acrossPorts) {
      evidence.put("destination", related.getFirst());
    } else if (port >= 0) {
      evidence.put("destination_port", port);
    }
    evidence.put("transport", transport);
    evidence.put("failed_targets", failedTargets);
    evidence.put("answered_targets", answeredTargets);
    evidence.put("duration_s", seconds);
    return evidence;
  }
}
