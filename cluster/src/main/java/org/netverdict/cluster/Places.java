package org.netverdict.cluster;

import java.time.Instant;

/** A place orders events: it is their second, then their turn within it. */
final class Places {
  static final long NONE = Long.MIN_VALUE;
  private static final int TURN_BITS = 24;

  private Places() {}

  /** Returns the first place of the time's second. */
  static long of(Instant time) {
    return time.getEpochSecond() << TURN_BITS;
  }

  static long second(long place) {
    return place >> TURN_BITS;
  }

  static Instant time(long place) {
    return Instant.ofEpochSecond(second(place));
  }
}
