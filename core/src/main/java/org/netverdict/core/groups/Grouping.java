package org.netverdict.core.groups;

import static org.netverdict.core.groups.SpanCounts.ALERTS;
import static org.netverdict.core.groups.SpanCounts.FIVE_MINUTES;
import static org.netverdict.core.groups.SpanCounts.HOUR;
import static org.netverdict.core.groups.SpanCounts.MINUTE;
import static org.netverdict.core.groups.SpanCounts.PEERS;
import static org.netverdict.core.groups.SpanCounts.PORTS;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import org.netverdict.core.facts.AlertGroup;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.SignatureGroup;
import org.netverdict.core.facts.SourceGroup;

/** The three ways in which alerts are grouped. */
enum Grouping {
  BY_PORT(AlertGroup.class, "destinationPort"),
  BY_SIGNATURE(SignatureGroup.class, "sid"),
  BY_SOURCE(SourceGroup.class, "");

  final Class<? extends Fact> type;

  /** The field by which rules usually pick such groups. Groups that none picks are not kept. */
  final String selector;

  Grouping(Class<? extends Fact> type, String selector) {
    this.type = type;
    this.selector = selector;
  }

  long selected(long port, Signature signature) {
    return this == BY_PORT ? port : signature.sid();
  }

  @Nullable GroupKey keyOf(IdsAlert alert) {
    Address host = this == BY_SOURCE ? alert.source() : alert.destination();
    if (host == null) {
      return null;
    }
    return this == BY_SIGNATURE
        ? GroupKey.of(host, alert.signature())
        : GroupKey.of(host, this == BY_PORT ? alert.destinationPort() : 0);
  }

  void count(IdsAlert alert, GroupWindow window) {
    if (this == BY_SOURCE) {
      window.add(alert.time(), alert.signature(), alert.destination(), alert.destinationPort());
    } else {
      window.add(alert.time(), alert.signature(), alert.source(), -1);
    }
  }

  Fact fact(GroupKey key, GroupWindow group, Instant time, boolean home) {
    int minute = group.sum(MINUTE, ALERTS);
    int five = group.sum(FIVE_MINUTES, ALERTS);
    int hour = group.sum(HOUR, ALERTS);
    int minutePeers = group.sum(MINUTE, PEERS);
    int fivePeers = group.sum(FIVE_MINUTES, PEERS);
    int hourPeers = group.sum(HOUR, PEERS);
    Instant first = group.firstSeen();
    Instant last = group.lastSeen();
    return switch (this) {
      case BY_PORT ->
          new AlertGroup(
              time,
              key.host(),
              (int) key.number(),
              home,
              minute,
              five,
              hour,
              minutePeers,
              fivePeers,
              hourPeers,
              first,
              last,
              group.latestPeers(),
              group.latestSignatures());
      case BY_SIGNATURE ->
          new SignatureGroup(
              time,
              key.host(),
              group.latestSignature(),
              home,
              minute,
              five,
              hour,
              minutePeers,
              fivePeers,
              hourPeers,
              first,
              last,
              group.latestPeers());
      case BY_SOURCE ->
          new SourceGroup(
              time,
              key.host(),
              home,
              minute,
              five,
              hour,
              minutePeers,
              fivePeers,
              hourPeers,
              first,
              last,
              group.latestPeers(),
              group.latestSignatures(),
              group.sum(MINUTE, PORTS),
              group.sum(FIVE_MINUTES, PORTS),
              group.sum(HOUR, PORTS));
    };
  }
}
