package org.netverdict.core.groups;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.event.Signature;

/** The last hour of one group's alerts. */
final class GroupWindow {
  private static final int LATEST = 5;
  private static final int OWN_BYTES = 350;

  /** Far enough before the first alert that a late one has a positive second too. */
  private long origin;

  private final SpanCounts tally = new SpanCounts();
  private final LastSeen peers = new LastSeen();
  private @Nullable LastSeen ports;
  private long firstMicros;
  private long lastMicros;

  /** A ring of addresses' halves, written in place: most groups are never shown to anyone. */
  private long[] latestPeers = new long[2];

  private int peersWritten;
  private @Nullable Signature latestSignature;
  private List<Signature> otherSignatures = List.of();

  /** Whether it grew in the open step. */
  boolean grown;

  /** Whether a rule may have matched it when it was last looked at. */
  boolean offered;

  static long micros(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
  }

  static Instant instant(long micros) {
    return Instant.ofEpochSecond(micros / 1_000_000, micros % 1_000_000 * 1000);
  }

  static GroupWindow startingAt(Instant time) {
    GroupWindow window = new GroupWindow();
    window.origin = (time.getEpochSecond() / 60 - 62) * 60;
    window.firstMicros = micros(time);
    window.lastMicros = window.firstMicros;
    return window;
  }

  /**
   * Tells whether an alert of that second belongs here: not after an hour's gap, nor an hour late.
   */
  boolean reaches(long second) {
    return second < lastSecond() + SpanCounts.HOUR_SECONDS
        && second > origin + tally.now() - SpanCounts.HOUR_SECONDS;
  }

  /** Counts an alert. A negative port is not counted. */
  void add(Instant time, Signature signature, @Nullable Address peer, int port) {
    int second = (int) (time.getEpochSecond() - origin);
    boolean afterPause = time.getEpochSecond() - lastSecond() >= 300;
    firstMicros = Math.min(firstMicros, micros(time));
    lastMicros = Math.max(lastMicros, micros(time));
    tally.advanceTo(second);
    tally.add(second, SpanCounts.ALERTS);
    if (afterPause) {
      peersWritten = 0;
      otherSignatures = List.of();
    } else if (latestSignature != null && !latestSignature.equals(signature)) {
      noteOther(latestSignature);
    }
    latestSignature = signature;
    if (peer != null
        && peers.see(
                peer.isV4() ? (int) peer.low() : peer.hashCode(), second, tally, SpanCounts.PEERS)
            <= second - 60) {
      notePeer(peer);
    }
    if (port >= 0) {
      ports = ports != null ? ports : new LastSeen();
      ports.see(port, second, tally, SpanCounts.PORTS);
    }
  }

  void advanceTo(long second) {
    tally.advanceTo(
        (int)
            (Math.max(origin, Math.min(second, lastSecond() + SpanCounts.HOUR_SECONDS)) - origin));
  }

  /** Keeps only the latest seconds, to free memory. */
  void shorten(int seconds) {
    int limit = tally.now() - seconds;
    tally.forget(limit);
    peers.forget(limit, tally, SpanCounts.PEERS);
    if (ports != null) {
      ports.forget(limit, tally, SpanCounts.PORTS);
    }
  }

  int sum(int span, int measure) {
    return tally.sum(span, measure);
  }

  Instant firstSeen() {
    return instant(firstMicros);
  }

  Instant lastSeen() {
    return instant(lastMicros);
  }

  long lastSecond() {
    return Math.floorDiv(lastMicros, 1_000_000);
  }

  int bytes() {
    return OWN_BYTES + tally.bytes() + peers.bytes() + (ports == null ? 0 : ports.bytes());
  }

  boolean isBlank() {
    return latestSignature == null;
  }

  Signature latestSignature() {
    return requireNonNull(latestSignature);
  }

  List<Signature> latestSignatures() {
    if (otherSignatures.isEmpty()) {
      return List.of(latestSignature());
    }
    Set<Signature> latest = new LinkedHashSet<>(List.of(latestSignature()));
    latest.addAll(otherSignatures);
    return List.copyOf(latest);
  }

  List<Address> latestPeers() {
    List<Address> latest = new ArrayList<>(LATEST);
    for (int i = peersWritten - 1; i >= Math.max(0, peersWritten - LATEST); i--) {
      Address peer = new Address(latestPeers[i % LATEST * 2], latestPeers[i % LATEST * 2 + 1]);
      if (!latest.contains(peer)) {
        latest.add(peer);
      }
    }
    return latest;
  }

  private void notePeer(Address peer) {
    int at = peersWritten++ % LATEST * 2;
    if (at == latestPeers.length) {
      latestPeers = Arrays.copyOf(latestPeers, LATEST * 2);
    }
    latestPeers[at] = peer.high();
    latestPeers[at + 1] = peer.low();
  }

  private void noteOther(Signature signature) {
    if (otherSignatures.isEmpty()) {
      otherSignatures = new ArrayList<>(LATEST);
    }
    if (!otherSignatures.remove(signature) && otherSignatures.size() == LATEST - 1) {
      otherSignatures.remove(LATEST - 2);
    }
    otherSignatures.add(0, signature);
  }
}
