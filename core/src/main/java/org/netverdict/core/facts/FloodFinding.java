package org.netverdict.core.facts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.ModelId;
import org.netverdict.core.Subject;
import org.netverdict.core.rule.Evidence;

/**
 * A rise in the traffic to one host or network, as the model scores it. Traffic under its floor, or
 * close to its baseline, gives no finding. Rates are per second, in the finding's unit.
 *
 * @param subject the host or network that receives the traffic
 * @param time when the flows were exported, or the time of the count table's row
 * @param model the model that gave the probability
 * @param kind "syn", "tcp", "udp", "reflection", "icmp", "ip", or "unknown" if counts do not tell
 * @param unit "packets", "flows" or "bytes"
 * @param fromFlows whether flow records show this, rather than a count table
 * @param probability the model's probability that this is a flood
 * @param rate the rate of this kind of traffic, after sampling
 * @param baseline the rate that the subject's history expects at this hour
 * @param floor the lowest rate that is a flood, from the {@code ddos.floor_…} threshold that
 *     applies
 * @param volume the packets, flows or bytes behind the rate
 * @param samples the packets that the exporter really saw; the volume, if it does not sample
 * @param sources about how many addresses send it; 0 if unknown
 * @param network whether the subject is a whole network
 * @param topTargetShare for a network, the share that goes to its most targeted host
 * @param networkAttackRate for a host, the rate of an attack on its network at that time, or 0
 * @param underAttack whether the subject's incident is open
 * @param attackSeconds how long that incident has lasted
 * @param openingRate that incident's highest rate in its first half minute
 * @param related the busiest sources
 * @param evidence what a verdict carries
 */
public record FloodFinding(
    Subject subject,
    Instant time,
    @Nullable ModelId model,
    String kind,
    String unit,
    boolean fromFlows,
    double probability,
    double rate,
    double baseline,
    double floor,
    double volume,
    double samples,
    double sources,
    boolean network,
    double topTargetShare,
    double networkAttackRate,
    boolean underAttack,
    long attackSeconds,
    double openingRate,
    List<Address> related,
    Map<String, Object> evidence)
    implements Finding {
  public FloodFinding {
    evidence = Evidence.plainMap(evidence);
  }

  @Override
  public String analysis() {
    return "ddos";
  }

  @Override
  public Cadence cadence() {
    return Cadence.CHANGE;
  }
}
