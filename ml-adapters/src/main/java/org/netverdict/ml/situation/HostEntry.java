package org.netverdict.ml.situation;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.event.IdsAlert;

/**
 * An entry in a host's journal: alike alerts of one minute as that host saw them, or its clearing.
 */
final class HostEntry {
  /** A replay spreads the alerts of one entry over this many moments at most. */
  private static final int MOST_MOMENTS = 16;

  /** The signature's id. */
  long signature;

  Instant time = Instant.EPOCH;
  Instant last = Instant.EPOCH;
  int count = 1;
  @Nullable Address peer;
  boolean peerHome;
  boolean sent;
  boolean reply;
  boolean blocked;
  int ownPort;
  int peerPort;
  String transport = "";

  /** The analyst's reason, if this is a clearing. */
  @Nullable String clearedFor;

  static HostEntry of(IdsAlert alert, SignatureKind kind, boolean sent, boolean peerHome) {
    HostEntry entry = at(alert.time());
    entry.signature = kind.id();
    entry.peer = sent ? alert.destination() : alert.source();
    entry.peerHome = peerHome;
    entry.sent = sent;
    entry.reply = entry.peer != null && kind.isReply(alert);
    entry.blocked = alert.blocked();
    entry.ownPort = sent ? alert.sourcePort() : alert.destinationPort();
    entry.peerPort = sent ? alert.destinationPort() : alert.sourcePort();
    entry.transport = alert.transport();
    return entry;
  }

  static HostEntry clearing(Instant time, String reason) {
    HostEntry entry = at(time);
    entry.clearedFor = reason.isBlank() ? "no reason given" : reason;
    return entry;
  }

  private static HostEntry at(Instant time) {
    HostEntry entry = new HostEntry();
    entry.time = time;
    entry.last = time;
    return entry;
  }

  long second() {
    return time.getEpochSecond();
  }

  long minute() {
    return Math.floorDiv(second(), 60);
  }

  boolean isClient() {
    return sent != reply;
  }

  int servicePort() {
    return isClient() ? peerPort : ownPort;
  }

  /** Adds the entry to a list, where it joins an alike one among those of its minute at the end. */
  void addTo(List<HostEntry> entries) {
    for (int i = entries.size() - 1; i >= 0 && clearedFor == null; i--) {
      HostEntry other = entries.get(i);
      if (other.minute() != minute() || other.clearedFor != null) {
        break;
      }
      if (isLike(other)) {
        other.count += count;
        other.time = time.isBefore(other.time) ? time : other.time;
        other.last = last.isAfter(other.last) ? last : other.last;
        return;
      }
    }
    entries.add(this);
  }

  private boolean isLike(HostEntry other) {
    return signature == other.signature
        && Objects.equals(peer, other.peer)
        && sent == other.sent
        && reply == other.reply
        && blocked == other.blocked
        && servicePort() == other.servicePort();
  }

  /** Returns entries of one moment each, evenly spread from the first alert to the last. */
  List<HostEntry> moments() {
    if (count == 1) {
      return List.of(this);
    }
    int parts = Math.min(count, MOST_MOMENTS);
    Duration span = Duration.between(time, last);
    List<HostEntry> moments = new ArrayList<>(parts);
    for (int i = 0; i < parts; i++) {
      HostEntry part = at(time.plusNanos(span.toNanos() * i / (parts - 1)));
      part.count = count / parts + (i < count % parts ? 1 : 0);
      part.signature = signature;
      part.peer = peer;
      part.peerHome = peerHome;
      part.sent = sent;
      part.reply = reply;
      part.blocked = blocked;
      part.ownPort = ownPort;
      part.peerPort = peerPort;
      part.transport = transport;
      moments.add(part);
    }
    return List.copyOf(moments);
  }
}
