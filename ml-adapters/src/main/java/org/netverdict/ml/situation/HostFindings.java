package org.netverdict.ml.situation;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.ModelId;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.HostProfile;
import org.netverdict.core.facts.HostSituation;
import org.netverdict.core.facts.Outcome;
import org.netverdict.core.rule.RuleSet;

/**
 * Makes a host's finding. A site's own rules get one for every second with a hostile alert. The
 * shipped ones only compare with lower limits, so while they alone look, a finding is left out if
 * they have lately been shown one at least as bad in every way.
 */
final class HostFindings {
  /** A belief above this says that the host is in the state now, which restarts its quiet time. */
  private static final double LIKELIER_THAN_NOT = 0.5;

  /** Rules see an active host at least this often, so that an exception's end is noticed. */
  static final long REFRESH = 6 * AlertInterpreter.HOUR;

  /** The weight's place among the measurements. */
  private static final int WEIGHT = 3;

  private static final int DNS_PORT = 53;
  private static final Set<String> RELAYS = Set.of("resolver", "proxy", "gateway");

  private final Site site;
  private final HomeNetworks home;
  private final ModelId id;
  private final SituationModel model;
  private final Valuation valuation;
  private final long memorySeconds;
  private final int rulesVersion;
  private final boolean showsAll;

  HostFindings(
      Site site,
      HomeNetworks home,
      SituationType.Loaded loaded,
      Valuation valuation,
      long memorySeconds,
      RuleSet rules) {
    this.site = site;
    this.home = home;
    this.id = loaded.id();
    this.model = loaded.model();
    this.valuation = valuation;
    this.memorySeconds = memorySeconds;
    this.rulesVersion = rules.version().hashCode();
    this.showsAll = rules.usedBySite(HostSituation.class) || rules.usedBySite(Outcome.class);
  }

  boolean showsAll() {
    return showsAll;
  }

  /** Measures the host as of its latest change. A review is always news. */
  @Nullable HostSituation of(Address host, TrackedHost tracked, boolean review, Step step) {
    HostState state = tracked.state;
    long second = state.changedAt.getEpochSecond();
    long minute = Math.floorDiv(second, 60);
    state.filter.advance(model, minute);
    double[] now = state.filter.now(model);
    double attacked = now[Stage.ATTACKED.index] + now[Stage.COMPROMISED.index];
    double probed = now[Stage.PROBED.index] + attacked;
    if (attacked > LIKELIER_THAN_NOT) {
      state.attackedMinutes += minute > Math.floorDiv(state.attackedAt, 60) ? 1 : 0;
      state.attackedAt = Math.max(second, state.attackedAt);
    }
    state.probedAt = probed > LIKELIER_THAN_NOT ? Math.max(second, state.probedAt) : state.probedAt;
    if (state.shownTo != rulesVersion) {
      state.shown = new double[0];
      state.shownTo = rulesVersion;
    }
    if (!isRecord(state, measurements(state, now, probed, attacked))
        && state.periodicAlert.isEmpty()
        && !(showsAll || review || state.newPeer || state.newSign)
        && second < state.reviewAt
        && Math.abs(second - state.shownAt) < REFRESH) {
      return null;
    }
    HostSituation finding = describe(host, tracked, now, step);
    state.newPeer = false;
    state.newSign = false;
    state.shownAt = second;
    state.periodicAlert = "";
    state.clearedFor = "";
    state.compromise.newFamily = "";
    state.compromise.news = null;
    return finding;
  }

  private HostSituation describe(Address host, TrackedHost tracked, double[] now, Step step) {
    HostState state = tracked.state;
    Compromise compromise = state.compromise;
    long second = state.changedAt.getEpochSecond();
    List<HostSituation.Cause> signs = state.signs.strongestFirst();
    List<Address> controllers = compromise.controllers.since(HostState.NEVER);
    boolean mayBeRelayed = !signs.isEmpty() || compromise.seenAt != HostState.NEVER;
    return new HostSituation(
        host,
        state.changedAt,
        id,
        Valuation.criticality(site, host).toString(),
        state.standing.toString(),
        probabilities(now),
        Stream.of(model.forecast(state.filter.recent(now)))
            .map(HostFindings::probabilities)
            .toList(),
        valuation.of(state.standing),
        state.filter.attackWeight(),
        state.attackedMinutes,
        state.staged,
        state.warned,
        hours(second - state.attackedAt),
        hours(second - state.probedAt),
        causes(state, second),
        attackers(state, controllers, second - memorySeconds),
        atHome(state.contacts.victims, second),
        atHome(state.contacts.scanned, second),
        state.setAside,
        state.periodicAlert,
        state.clearedFor,
        attackerMinutes(state),
        state.attackAnnounced,
        signs,
        state.signs.probability(second),
        state.signs.isCorroborated(),
        hours(second - suspectedAt(state, signs)),
        mayBeRelayed ? relay(host, tracked, step) : "",
        compromise.families,
        compromise.newFamily,
        controllers,
        compromise.newControllers,
        compromise.reportsAt(second),
        hours(second - compromise.reportedAt),
        home.assumedFor(host),
        valuation.byState());
  }

  static long suspectedAt(HostState state, List<HostSituation.Cause> signs) {
    return Math.max(
        state.compromise.seenAt,
        signs.isEmpty() ? HostState.NEVER : signs.getFirst().time().getEpochSecond());
  }

  private static int attackerMinutes(HostState state) {
    return Math.min(state.attackedMinutes, state.contacts.attackerMinutes);
  }

  private static double hours(long seconds) {
    return (double) seconds / AlertInterpreter.HOUR;
  }

  /** The alert that shows a new family or controller comes first. */
  private static List<HostSituation.Cause> causes(HostState state, long second) {
    Stage explained =
        state.standing == Standing.SUSPECTED && state.signs.isEmpty()
            ? Stage.COMPROMISED
            : state.standing.stage;
    List<HostSituation.Cause> causes =
        state.causes.strongestFirst(Math.floorDiv(second, 60), explained);
    HostSituation.Cause news = state.compromise.news;
    return news == null
        ? causes
        : Stream.concat(
                Stream.of(news),
                causes.stream().filter(cause -> !cause.signature().equals(news.signature())))
            .toList();
  }

  private String relay(Address host, TrackedHost tracked, Step step) {
    String role = site.roleOf(host);
    if (RELAYS.contains(role)) {
      return role;
    }
    HostProfile profile = step.profile(host, tracked.state.changedAt);
    if (profile.outcome("nat").equals("nat")) {
      return "gateway";
    }
    return tracked.answersLookups || profile.portState("", DNS_PORT).equals("open")
        ? "resolver"
        : "";
  }

  /** Lists what could take the host beyond its standing state, or raise its severity. */
  private double[] measurements(HostState state, double[] now, double probed, double attacked) {
    if (state.standing == Standing.COMPROMISED) {
      return new double[1];
    }
    double risk = 0;
    if (!state.warned && attacked > 0) {
      for (double[] ahead : model.forecast(state.filter.recent(now))) {
        risk += ahead[Stage.COMPROMISED.index];
      }
    }
    return new double[] {
      state.standing.reaches(Standing.PROBED) ? 0 : probed,
      state.attackAnnounced ? 0 : attacked,
      now[Stage.COMPROMISED.index],
      state.filter.attackWeight(),
      state.warned || attacked <= LIKELIER_THAN_NOT ? 0 : attackerMinutes(state),
      state.staged ? 0 : risk,
      state.staged ? risk : 0
    };
  }

  /** Forgets the weights of an earlier state, which said nothing of this one's severity. */
  static void restartWeight(HostState state, HostSituation finding) {
    if (state.shown.length > WEIGHT) {
      state.shown[WEIGHT] = finding.weight();
    }
  }

  private static boolean isRecord(HostState state, double[] measurements) {
    if (state.shown.length != measurements.length) {
      state.shown = measurements;
      return true;
    }
    boolean isRecord = false;
    for (int i = 0; i < measurements.length; i++) {
      if (measurements[i] > state.shown[i] * 1.001) {
        state.shown[i] = measurements[i];
        isRecord = true;
      }
    }
    return isRecord;
  }

  private static List<Address> attackers(HostState state, List<Address> controllers, long since) {
    List<Address> attackers = state.contacts.attackers.since(since);
    if (!controllers.isEmpty()) {
      return Stream.concat(controllers.stream(), attackers.stream()).distinct().toList();
    }
    return attackers.isEmpty() && !state.standing.reaches(Standing.SUSPECTED) && !state.newSign
        ? state.contacts.probers.since(since)
        : attackers;
  }

  private List<Address> atHome(RecentAddresses peers, long second) {
    List<Address> found = peers.since(second - AlertInterpreter.HOUR);
    found.removeIf(peer -> !home.isHome(peer));
    return found;
  }

  private static HostSituation.Probabilities probabilities(double[] belief) {
    return new HostSituation.Probabilities(belief[0], belief[1], belief[2], belief[3]);
  }
}
