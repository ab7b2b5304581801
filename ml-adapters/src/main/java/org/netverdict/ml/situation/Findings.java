package org.netverdict.ml.situation;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.ModelId;
import org.netverdict.core.Site;
import org.netverdict.core.facts.HostSituation;
import org.netverdict.core.rule.RuleSet;

/** Makes a host's finding, unless rules have lately been shown one at least as bad in every way. */
final class Findings {
  /** A belief above this says that the host is in the state now, which restarts its quiet time. */
  private static final double LIKELIER_THAN_NOT = 0.5;

  /** Rules see an active host at least this often, so that an exception's end is noticed. */
  static final long REFRESH = 6 * Interpreter.HOUR;

  /** The weight's place among the measurements. */
  private static final int WEIGHT = 3;

  private final Site site;
  private final ModelId id;
  private final SituationModel model;
  private final Valuation valuation;
  private final long memorySeconds;
  private final int rulesVersion;

  Findings(
      Site site,
      SituationAnalysis.Loaded loaded,
      Valuation valuation,
      long memorySeconds,
      RuleSet rules) {
    this.site = site;
    this.id = loaded.id();
    this.model = loaded.model();
    this.valuation = valuation;
    this.memorySeconds = memorySeconds;
    this.rulesVersion = rules.version().hashCode();
  }

  /** Measures the host as of its latest change. A review is always news. */
  @Nullable HostSituation of(Address host, Track track, boolean review) {
    long second = track.changedAt.getEpochSecond();
    long minute = Math.floorDiv(second, 60);
    track.beliefs.advance(model, minute);
    double[] now = track.beliefs.now(model);
    double attacked = now[Stage.ATTACKED.index] + now[Stage.COMPROMISED.index];
    double probed = now[Stage.PROBED.index] + attacked;
    if (attacked > LIKELIER_THAN_NOT && minute > Math.floorDiv(track.attackedAt, 60)) {
      track.attackedMinutes++;
    }
    track.attackedAt =
        attacked > LIKELIER_THAN_NOT ? Math.max(second, track.attackedAt) : track.attackedAt;
    track.probedAt = probed > LIKELIER_THAN_NOT ? Math.max(second, track.probedAt) : track.probedAt;
    if (track.shownTo != rulesVersion) {
      track.shown = new double[0];
      track.shownTo = rulesVersion;
    }
    if (!isRecord(track, measurements(track, now, probed, attacked))
        && track.periodicAlert.isEmpty()
        && !track.newPeer
        && !review
        && Math.abs(second - track.shownAt) < REFRESH) {
      return null;
    }
    HostSituation finding =
        new HostSituation(
            host,
            track.changedAt,
            id,
            Valuation.criticality(site, host).toString(),
            track.standing.toString(),
            probabilities(now),
            Stream.of(model.forecast(track.beliefs.recent(now)))
                .map(Findings::probabilities)
                .toList(),
            valuation.of(now, track.standing),
            track.beliefs.attackWeight(),
            track.attackedMinutes,
            track.staged,
            track.warned,
            (double) (second - track.attackedAt) / Interpreter.HOUR,
            (double) (second - track.probedAt) / Interpreter.HOUR,
            track.causes.strongestFirst(minute, track.standing),
            attackers(track.contacts, second - memorySeconds),
            atHome(track.contacts.victims, second),
            atHome(track.contacts.scanned, second),
            track.setAside,
            track.periodicAlert,
            track.clearedFor);
    track.newPeer = false;
    track.shownAt = second;
    track.periodicAlert = "";
    track.clearedFor = "";
    return finding;
  }

  /** Lists what could take the host beyond its standing state, or raise its severity. */
  private double[] measurements(Track track, double[] now, double probed, double attacked) {
    if (track.standing == Stage.COMPROMISED) {
      return new double[1];
    }
    double risk = 0;
    if (!track.warned && attacked > 0) {
      for (double[] ahead : model.forecast(track.beliefs.recent(now))) {
        risk += ahead[Stage.COMPROMISED.index];
      }
    }
    return new double[] {
      track.standing.reaches(Stage.PROBED) ? 0 : probed,
      track.standing.reaches(Stage.ATTACKED) ? 0 : attacked,
      now[Stage.COMPROMISED.index],
      track.beliefs.attackWeight(),
      track.warned ? 0 : track.attackedMinutes,
      track.staged ? 0 : risk,
      track.staged ? risk : 0
    };
  }

  /** Forgets the weights of an earlier state, which said nothing of this one's severity. */
  static void restartWeight(Track track, HostSituation finding) {
    if (track.shown.length > WEIGHT) {
      track.shown[WEIGHT] = finding.weight();
    }
  }

  private static boolean isRecord(Track track, double[] measurements) {
    if (track.shown.length != measurements.length) {
      track.shown = measurements;
      return true;
    }
    boolean isRecord = false;
    for (int i = 0; i < measurements.length; i++) {
      if (measurements[i] > track.shown[i] * 1.001) {
        track.shown[i] = measurements[i];
        isRecord = true;
      }
    }
    return isRecord;
  }

  private static List<Address> attackers(Contacts contacts, long since) {
    List<Address> attackers = contacts.attackers.since(since);
    return attackers.isEmpty() ? contacts.probers.since(since) : attackers;
  }

  private List<Address> atHome(RecentAddresses peers, long second) {
    List<Address> found = peers.since(second - Interpreter.HOUR);
    found.removeIf(peer -> !site.isHome(peer));
    return found;
  }

  private static HostSituation.Probabilities probabilities(double[] belief) {
    return new HostSituation.Probabilities(belief[0], belief[1], belief[2], belief[3]);
  }
}
