package org.netverdict.ml.situation;

import java.time.Instant;
import org.netverdict.core.Severity;
import org.netverdict.core.state.StoredAs;

/** All that one home host's alerts have come to, at one moment. */
final class HostState {
  /** A second before any event, from which differences do not overflow. */
  static final long NEVER = Long.MIN_VALUE / 4;

  static final long NO_REVIEW = Long.MAX_VALUE;

  @StoredAs("beliefs")
  StageFilter filter = new StageFilter();

  Contacts contacts = new Contacts();
  Causes causes = new Causes();
  PeriodicStreams streams = new PeriodicStreams();
  InfectionSigns signs = new InfectionSigns();
  Compromise compromise = new Compromise();

  /** The outcome that rules last gave, and its highest severity. */
  Standing standing = Standing.GOOD;

  Severity severity = Severity.LOW;
  long attackedAt = NEVER;
  long probedAt = NEVER;
  int attackedMinutes;
  boolean staged;
  boolean warned;
  boolean attackAnnounced;
  long setAside;

  /** When rules are to see the host again, even without an alert. */
  long reviewAt = NO_REVIEW;

  /** When the host's latest news came, and what rules are yet to be told of it. */
  Instant changedAt = Instant.EPOCH;

  boolean waiting;
  String periodicAlert = "";
  String clearedFor = "";

  /** Whether there is a new peer that correlation rules may care about. */
  boolean newPeer;

  /** Whether a sign of an infection has grown, or malware has shown something new. */
  boolean newSign;

  private int inward;
  private long inwardSince = NEVER;

  /** The highest measurements that rules were shown in this state, when last, and which rules. */
  double[] shown = new double[0];

  long shownAt = NEVER;
  int shownTo;

  HostState copy() {
    HostState copy = new HostState();
    copy.filter = filter.copy();
    copy.contacts = contacts.copy();
    copy.causes = causes.copy();
    copy.streams = streams.copy();
    copy.signs = signs.copy();
    copy.compromise = compromise.copy();
    copy.standing = standing;
    copy.severity = severity;
    copy.attackedAt = attackedAt;
    copy.probedAt = probedAt;
    copy.attackedMinutes = attackedMinutes;
    copy.staged = staged;
    copy.warned = warned;
    copy.attackAnnounced = attackAnnounced;
    copy.setAside = setAside;
    copy.reviewAt = reviewAt;
    copy.changedAt = changedAt;
    copy.waiting = waiting;
    copy.periodicAlert = periodicAlert;
    copy.clearedFor = clearedFor;
    copy.newPeer = newPeer;
    copy.newSign = newSign;
    copy.inward = inward;
    copy.inwardSince = inwardSince;
    copy.shown = shown.clone();
    copy.shownAt = shownAt;
    copy.shownTo = shownTo;
    return copy;
  }

  /** Takes over a worse standing that has been announced, with the alerts that explain it. */
  void hold(HostState announced) {
    standing = announced.standing;
    severity = announced.severity;
    causes = announced.causes.copy();
    compromise = announced.compromise.copy();
    attackedAt = Math.max(attackedAt, announced.attackedAt);
    probedAt = Math.max(probedAt, announced.probedAt);
    warned |= announced.warned;
  }

  void changed(Instant time) {
    changedAt = time;
    waiting = true;
  }

  /** Counts one more home host that this one has turned on, and returns the count of this hour. */
  int countInward(long second) {
    if (Math.abs(second - inwardSince) >= AlertInterpreter.HOUR) {
      inwardSince = second;
      inward = 0;
    }
    return ++inward;
  }
}
