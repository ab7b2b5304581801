package org.netverdict.core.facts;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.netverdict.core.event.Signature;

/** What the three kinds of alert group share. A group is news in each second in which it grows. */
public interface AlertCounts extends Fact {
  int countLastMinute();

  int countLastFiveMinutes();

  int countLastHour();

  int peersLastMinute();

  int peersLastFiveMinutes();

  int peersLastHour();

  Instant firstSeen();

  Instant lastSeen();

  /** Returns the evidence that every group has, to be added to. */
  static Map<String, Object> evidenceOf(AlertCounts group) {
    Map<String, Object> evidence = new LinkedHashMap<>();
    evidence.put("count_last_minute", group.countLastMinute());
    evidence.put("count_last_five_minutes", group.countLastFiveMinutes());
    evidence.put("count_last_hour", group.countLastHour());
    evidence.put("peers_last_minute", group.peersLastMinute());
    evidence.put("peers_last_five_minutes", group.peersLastFiveMinutes());
    evidence.put("peers_last_hour", group.peersLastHour());
    evidence.put("first_seen", group.firstSeen());
    evidence.put("last_seen", group.lastSeen());
    evidence.put("signatures", group.signatures().stream().map(Signature::title).toList());
    return evidence;
  }
}
