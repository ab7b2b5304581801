package org.netverdict.ml.traffic;

import java.util.List;
import org.netverdict.core.facts.Conversation;
import org.netverdict.core.facts.FanOut;
import org.netverdict.core.facts.HostTraffic;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.rule.ThreatLists;

/** The least that a fact must have for any rule to match it. What has less is never made. */
final class Floors {
  private static final List<String> OF_CONVERSATION =
      List.of(
          "connections",
          "failures",
          "durationSeconds",
          "bytesOut",
          "bytesOutLastHour",
          "bytesIn",
          "bytesLastHour",
          "bytesInLastHour");
  private static final List<String> OF_HOST =
      List.of("peers", "ports", "onversations", "ervers", "bytesOutToday");

  final RuleSet rules;
  final ThreatLists threats;
  final double failedTargets;
  private final double connections;
  private final double failures;
  private final double millis;
  private final double bytesOut;
  private final double bytes;
  private final double hostRows;
  private final double hostMailRows;
  private final boolean hostBytes;

  Floors(RuleSet rules) {
    this.rules = rules;
    this.threats = rules.threats();
    double[] floors = rules.floors(Conversation.class, OF_CONVERSATION);
    connections = floors[0];
    failures = floors[1];
    millis = floors[2] * 1000;
    bytesOut = Math.min(floors[3], floors[4]);
    bytes = Math.min(floors[5], Math.min(floors[6], floors[7]));
    failedTargets = Math.max(2, rules.floors(FanOut.class, List.of("failedTargets"))[0]);
    floors = rules.floors(HostTraffic.class, OF_HOST);
    hostRows = Math.min(floors[0], Math.min(floors[1], floors[2]));
    hostMailRows = floors[3];
    hostBytes = floors[4] < Double.POSITIVE_INFINITY;
  }

  boolean areReachedBy(ConversationTable table, int row) {
    return table.bytesOut(row) >= bytesOut
        || table.bytes(row) >= bytes
        || table.last(row) - table.first(row) >= millis
        || table.connectionCount(row) >= connections
        || table.failureCount(row) >= failures;
  }

  boolean areReachedBy(Caller host) {
    return hostBytes || host.table.size() >= hostRows || host.mailRows >= hostMailRows;
  }
}
