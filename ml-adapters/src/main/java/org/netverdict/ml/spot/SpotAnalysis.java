package org.netverdict.ml.spot;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.TcpMetric;
import org.netverdict.core.event.TcpSample;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.PathFinding;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Thresholds;
import org.netverdict.core.state.Agenda;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** Scores each busy path's windows against its history, and counts the votes every second. */
public final class SpotAnalysis implements Analysis {
  private static final int CAPACITY = 50_000;

  private final Site site;
  private final Supplier<SpotScorer> scorer;
  private final Store<DirectedPath, PathState> tracks;
  private final Agenda<DirectedPath> sampled;
  private final PathGroups groups;

  public SpotAnalysis(Site site, State state, Supplier<SpotScorer> scorer) {
    this.site = site;
    this.scorer = scorer;
    tracks =
        state.store(
            new StoreSpec<>("paths", 1, DirectedPath.class, PathState.class),
            CAPACITY,
            (route, track) -> site.isHome(route.client()) && track.history.seconds() > 0);
    sampled = new Agenda<>(state, "sampled", DirectedPath.class, CAPACITY);
    groups = new PathGroups(state);
  }

  @Override
  public void observe(Event event, Step step) {
    if (event instanceof TcpSample sample && sample.get(TcpMetric.THROUGHPUT_MBPS) >= 0) {
      DirectedPath route = DirectedPath.of(sample);
      if (Transfer.isActive(sample) || tracks.get(route) != null) {
        PathState track = tracks.edit(route, _ -> new PathState());
        track.transfer.add(sample, track.history);
        sampled.schedule(route, step.second());
      }
    }
  }

  @Override
  public void measure(Step step, Consumer<Fact> facts) {
    List<DirectedPath> routes = sampled.takeDue(Long.MAX_VALUE);
    if (routes.isEmpty()) {
      return;
    }
    Thresholds thresholds = step.rules().thresholds();
    List<PathVotes> ballots = new ArrayList<>();
    for (DirectedPath route : routes) {
      PathState track = tracks.edit(route, _ -> new PathState());
      if (track.transfer.isUnderWay(track.history)) {
        ballots.add(vote(route, track, thresholds));
      }
    }
    // Paths that slow down in the same second must already see each other.
    for (PathVotes ballot : ballots) {
      if (1 - ballot.share(SpotFeatures.NORMAL) > ballot.threshold(thresholds, "spot.majority")
          && ballot.speed() < ballot.threshold(thresholds, "spot.slow_speed")) {
        groups.note(new PathGroups.Member(ballot.route, ballot.cell, step.second(), true));
      }
    }
    for (PathVotes ballot : ballots) {
      double recent = ballot.threshold(thresholds, "spot.group_seconds");
      facts.accept(
          ballot.finding(
              step,
              Double.isNaN(ballot.speed()) ? null : scorer.get().id(),
              groups.toServer(ballot.route.server(), step.second(), recent),
              groups.fromCell(ballot.cell, step.second(), recent)));
    }
  }

  private PathVotes vote(DirectedPath route, PathState track, Thresholds thresholds) {
    Address client = route.client().address();
    String cell = client == null ? route.client().toString() : site.cellOf(client);
    double seconds = thresholds.at(route.client(), cell, "spot.vote_seconds");
    Transfer transfer = track.transfer;
    transfer.trim(seconds);
    if (track.history.seconds() > 0) {
      scorer.get().score(transfer, route.upload(), track.history);
    } else {
      transfer.readings.forEach(reading -> reading.vote = SpotFeatures.NORMAL);
    }
    return new PathVotes(
        route, cell, track, transfer.voters(transfer.readings.size() - 1, seconds));
  }

  @Override
  public void learn(List<Decision> decisions, Step step) {
    for (Decision decision : decisions) {
      if (decision.isJudgement() && decision.fact() instanceof PathFinding finding) {
        learn(decision, finding, tracks.edit(DirectedPath.of(finding), _ -> new PathState()), step);
      }
    }
  }

  private void learn(Decision decision, PathFinding finding, PathState track, Step step) {
    groups.note(
        new PathGroups.Member(
            DirectedPath.of(finding), finding.cell(), step.second(), !decision.isClosing()));
    if (!decision.isClosing() && track.standing.isEmpty()) {
      track.faultSince = step.second();
    }
    track.standing = decision.isClosing() ? "" : decision.outcome();
    Thresholds thresholds = step.rules().thresholds();
    if (decision.isClosing()
        && finding.faultHours() >= thresholds.of(finding, "spot.relearn_hours")) {
      track.history = new PathHistory();
    }
    if (decision.isClosing()) {
      extendHistory(finding, track, thresholds);
    }
    track.transfer.readings.forEach(reading -> reading.learnt = true);
  }

  private static void extendHistory(PathFinding finding, PathState track, Thresholds thresholds) {
    boolean busy = !(finding.backlog() < thresholds.of(finding, "spot.busy_share"));
    boolean upToSpeed = finding.speed() >= thresholds.of(finding, "spot.slow_speed");
    // A whole vote must pass first, or the burst that opens a slow transfer would replace the
    // floor.
    boolean outgrown =
        upToSpeed && finding.voteSeconds() >= 0.9 * thresholds.of(finding, "spot.vote_seconds");
    if (track.provisional && busy && (outgrown || isStarting(finding, track, thresholds))) {
      track.transfer.readings.forEach(reading -> reading.learnt = false);
      track.history = new PathHistory();
    }
    if (track.history.seconds() == 0) {
      track.firstTransfer = track.transfer.number;
      track.provisional = !busy;
    }
    boolean representative;
    if (isStarting(finding, track, thresholds)) {
      representative = busy || (track.provisional && track.transfer.carriesData());
    } else {
      boolean faster = finding.speed() >= thresholds.of(finding, "spot.faster_speed");
      representative =
          busy && !track.provisional && (faster || (upToSpeed && finding.faultVotes() == 0));
    }
    for (PathReading reading : track.transfer.readings) {
      boolean sending =
          reading.get(TcpMetric.THROUGHPUT_MBPS) > 0 || reading.get(TcpMetric.BACKLOG) > 0;
      if (representative && !reading.learnt && (sending || track.provisional)) {
        track.history.add(reading);
      }
    }
  }

  private static boolean isStarting(PathFinding finding, PathState track, Thresholds thresholds) {
    return track.firstTransfer == track.transfer.number
        ? track.history.seconds() < thresholds.of(finding, "spot.first_history_seconds")
        : track.history.seconds() < thresholds.of(finding, "spot.history_seconds");
  }
}
