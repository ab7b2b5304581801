package org.netverdict.ml.situation;

import java.time.Instant;

/** All that is remembered of one home host. */
final class Track {
  /** A second before any event, from which differences do not overflow. */
  static final long NEVER = Long.MIN_VALUE / 4;

  Beliefs beliefs = new Beliefs();
  Contacts contacts = new Contacts();
  Causes causes = new Causes();
  Streams streams = new Streams();

  /** The outcome that rules last gave. */
  Stage standing = Stage.GOOD;

  long attackedAt = NEVER;
  long probedAt = NEVER;
  int attackedMinutes;
  boolean staged;
  boolean warned;
  long setAside;

  /** When the host's latest news came, and what rules are yet to be told of it. */
  Instant changedAt = Instant.EPOCH;

  boolean waiting;
  String periodicAlert = "";
  String clearedFor = "";

  /** Whether there is a new peer that correlation rules may care about. */
  boolean newPeer;

  private int inward;
  private long inwardSince = NEVER;

  /** The highest measurements that rules were shown in this state, when last, and which rules. */
  double[] shown = new double[0];

  long shownAt = NEVER;
  int shownTo;

  long chartedMinute = NEVER;

  /** Counts one more home host that this one has turned on, and returns the count of this hour. */
  int countInward(long second) {
    if (Math.abs(second - inwardSince) >= Interpreter.HOUR) {
      inwardSince = second;
      inward = 0;
    }
    return ++inward;
  }
}
