package org.netverdict.ml.situation;

import java.time.Instant;
import java.util.List;
import org.netverdict.core.facts.HostSituation;
import org.netverdict.core.state.Migration;

/** Opens the hosts that earlier releases stored. */
public final class SituationMigrations implements Migration.Provider {
  @Override
  public List<Migration> migrations() {
    return List.of(
        new Migration("situation/hosts", 1, store -> store.rewrite(HostV1.class, HostV1::current)),
        Migration.unchanged("situation/sweeps", 1));
  }

  /** A host with no journal. Its parts read as today's, in which the new fields start blank. */
  static final class HostV1 {
    StageFilter beliefs = new StageFilter();
    Contacts contacts = new Contacts();
    Causes causes = new Causes();
    PeriodicStreams streams = new PeriodicStreams();
    Standing standing = Standing.GOOD;
    long attackedAt;
    long probedAt;
    int attackedMinutes;
    boolean staged;
    boolean warned;
    long setAside;
    Instant changedAt = Instant.EPOCH;
    boolean waiting;
    String periodicAlert = "";
    String clearedFor = "";
    boolean newPeer;
    int inward;
    long inwardSince;
    double[] shown = new double[0];
    long shownAt;
    int shownTo;
    long chartedMinute;

    TrackedHost current() {
      TrackedHost tracked = new TrackedHost();
      HostState state = tracked.state;
      state.filter = beliefs;
      state.contacts = contacts;
      contacts.all().forEach(RecentAddresses::startAtLastSeen);
      state.causes = causes;
      state.streams = streams;
      state.standing = standing;
      state.attackedAt = attackedAt;
      state.probedAt = probedAt;
      state.attackedMinutes = attackedMinutes;
      state.staged = staged;
      state.warned = warned;
      state.attackAnnounced = standing == Standing.ATTACKED;
      state.setAside = setAside;
      state.changedAt = changedAt;
      state.waiting = waiting;
      state.periodicAlert = periodicAlert;
      state.clearedFor = clearedFor;
      state.newPeer = newPeer;
      state.shownAt = shownAt;
      long second = changedAt.getEpochSecond();
      if (standing == Standing.COMPROMISED) {
        rememberMalware(state.compromise, second);
      } else if (standing != Standing.GOOD) {
        state.reviewAt = second + 1;
      }
      tracked.base = state.copy();
      tracked.latest = changedAt;
      tracked.queued = waiting;
      tracked.chartedMinute = chartedMinute;
      return tracked;
    }

    /** The malware behind the stored verdict is no news when it calls again. */
    private void rememberMalware(Compromise compromise, long second) {
      SignatureReader reader = new SignatureReader(SignatureModel.shipped());
      for (HostSituation.Cause cause : causes.strongestFirst(0, Stage.COMPROMISED)) {
        if (cause.observation().equals(Symbol.BREACH.toString())) {
          compromise.addFamily(reader.read(cause.signature()).estimate().family());
          if (cause.peer() != null) {
            compromise.controllers.add(cause.peer(), second, HostState.NEVER);
          }
        }
      }
      compromise.newFamily = "";
      compromise.reported(second);
    }
  }
}
