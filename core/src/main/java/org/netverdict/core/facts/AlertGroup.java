package org.netverdict.core.facts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.event.Signature;

/**
 * The recent alerts to one destination and port. Its subject is the destination.
 *
 * @param destination the host that the alerts went to
 * @param destinationPort its port; -1 if the alerts have none, as for ICMP
 * @param home whether the subject is in a home network
 * @param countLastMinute alerts in the last 60 seconds
 * @param countLastFiveMinutes alerts in the last 300 seconds
 * @param countLastHour alerts in the last hour
 * @param peersLastMinute distinct sources in the last 60 seconds
 * @param peersLastFiveMinutes distinct sources in the last 300 seconds
 * @param peersLastHour distinct sources in the last hour
 * @param firstSeen the first alert of the last hour, or an earlier one if the group has been busy
 *     since
 * @param lastSeen the latest alert
 * @param related the latest five sources
 * @param signatures the latest five signatures
 */
public record AlertGroup(
    Instant time,
    Address destination,
    int destinationPort,
    boolean home,
    int countLastMinute,
    int countLastFiveMinutes,
    int countLastHour,
    int peersLastMinute,
    int peersLastFiveMinutes,
    int peersLastHour,
    Instant firstSeen,
    Instant lastSeen,
    List<Address> related,
    List<Signature> signatures)
    implements AlertCounts {
  @Override
  public Subject subject() {
    return Subject.of(destination);
  }

  @Override
  public String key() {
    return Integer.toString(destinationPort);
  }

  @Override
  public Map<String, Object> evidence() {
    Map<String, Object> evidence = AlertCounts.evidenceOf(this);
    if (destinationPort >= 0) {
      evidence.put("destination_port", destinationPort);
    }
    return evidence;
  }
}
