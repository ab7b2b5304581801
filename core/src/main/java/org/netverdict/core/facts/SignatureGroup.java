package org.netverdict.core.facts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.netverdict.core.Address;
import org.netverdict.core.event.Signature;

/**
 * The recent alerts of one signature to one destination. Its subject is the destination.
 *
 * @param destination the host that the alerts went to
 * @param signature the sensor's rule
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
 */
public record SignatureGroup(
    Instant time,
    Address destination,
    Signature signature,
    boolean home,
    int countLastMinute,
    int countLastFiveMinutes,
    int countLastHour,
    int peersLastMinute,
    int peersLastFiveMinutes,
    int peersLastHour,
    Instant firstSeen,
    Instant lastSeen,
    List<Address> related)
    implements AlertCounts, OfSignature {
  @Override
  public Map<String, Object> evidence() {
    Map<String, Object> evidence = AlertCounts.evidenceOf(this);
    evidence.put("sid", sid());
    evidence.put("name", name());
    return evidence;
  }
}
