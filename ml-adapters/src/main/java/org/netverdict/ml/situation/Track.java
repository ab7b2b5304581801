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

  /** How often the host has turned on another home host, and how often rules know of. */
  long inward;

  long inwardShown;

  /** The highest measurements that rules were shown since {@code shownAt}, and which rules. */
  double[] shown = new double[0];

  long shownAt = NEVER;
  int shownTo;

  long chartedMinute = NEVER;
}
