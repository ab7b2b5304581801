package org.netverdict.core.facts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.event.Signature;

/**
 * The recent alerts from one source. Its subject is the source.
 *
 * @param source the host that the alerts came from
 * @param home whether the subject is in a home network
 * @param countLastMinute alerts in the last 60 seconds
 * @param countLastFiveMinutes alerts in the last 300 seconds
 * @param countLastHour alerts in the last hour
 * @param peersLastMinute distinct destinations in the last 60 seconds
 * @param peersLastFiveMinutes distinct destinations in the last 300 seconds
 * @param peersLastHour distinct destinations in the last hour
 * @param firstSeen the first alert of the last hour, or an earlier one if the group has been busy
 *     since
 * @param lastSeen the latest alert
 * @param related the latest five destinations
 * @param signatures the latest five signatures
 * @param portsLastMinute distinct destination ports in the last 60 seconds
 * @param portsLastFiveMinutes distinct destination ports in the last 300 seconds
 * @param portsLastHour distinct destination ports in the last hour
 */
public record SourceGroup(
    Instant time,
    Address source,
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
    List<Signature> signatures,
    int portsLastMinute,
    int portsLastFiveMinutes,
    int portsLastHour)
    implements AlertCounts {
  @Override
  public Subject subject() {
    return Subject.of(source);
  }

  @Override
  public Map<String, Object> evidence() {
    Map<String, Object> evidence = AlertCounts.evidenceOf(this);
    evidence.put("ports_last_minute", portsLastMinute);
    evidence.put("ports_last_five_minutes", portsLastFiveMinutes);
    evidence.put("ports_last_hour", portsLastHour);
    return evidence;
  }
}
