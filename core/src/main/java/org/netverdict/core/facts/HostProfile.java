package org.netverdict.core.facts;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.event.PortRange;

/**
 * All that is known of one host.
 *
 * @param address the host's
 * @param time the step's
 * @param home whether it is in a home network or a listed asset
 * @param missionPorts the asset's
 * @param scannedAt when the latest scan ended, or null
 * @param betweenScans the outcomes from the scan before until the latest, such as "situation
 *     attacked"
 * @param name the asset's name, or empty
 * @param criticality "low", "medium", "high" or "critical"
 * @param ports the host's latest scan; empty if it was never scanned
 * @param openedPorts open in that scan, but closed or silent in the one before
 * @param results the latest outcome of each analysis
 */
public record HostProfile(
    Address address,
    Instant time,
    boolean home,
    String name,
    String criticality,
    Set<Integer> missionPorts,
    List<PortRange> ports,
    Set<Integer> openedPorts,
    @Nullable Instant scannedAt,
    Set<String> betweenScans,
    Map<String, Result> results)
    implements Fact {
  /** An outcome, when it was first reached and when it was last confirmed. */
  public record Result(String outcome, Instant since, Instant time) {}

  @Override
  public Subject subject() {
    return Subject.of(address);
  }

  /** Returns the ports that were open in the latest scan. */
  public Set<Integer> openPorts() {
    return PortRange.open(ports);
  }

  /**
   * Returns Nmap's word for the port in the latest scan, or empty text if it was not scanned. With
   * no protocol given, an open port of any protocol counts first.
   */
  public String portState(String protocol, int port) {
    String state = "";
    for (PortRange range : ports) {
      if (range.contains(port) && (protocol.isEmpty() || range.protocol().equals(protocol))) {
        state = state.isEmpty() || range.isOpen() ? range.state() : state;
      }
    }
    return state;
  }

  /** Returns the analysis's latest outcome for this host, or empty text. */
  public String outcome(String analysis) {
    Result result = results.get(analysis);
    return result == null ? "" : result.outcome();
  }

  /**
   * Returns how long ago the analysis last judged this host; {@link Long#MAX_VALUE} if it never
   * has.
   */
  public long secondsSince(String analysis) {
    Result result = results.get(analysis);
    return result == null ? Long.MAX_VALUE : Duration.between(result.time(), time).toSeconds();
  }

  @Override
  public Map<String, Object> evidence() {
    Map<String, Object> evidence = new LinkedHashMap<>();
    evidence.put("name", name);
    evidence.put("criticality", criticality);
    evidence.put("open_ports", openPorts());
    evidence.put("opened_ports", openedPorts);
    new TreeMap<>(results).forEach((analysis, result) -> evidence.put(analysis, result.outcome()));
    return evidence;
  }
}
