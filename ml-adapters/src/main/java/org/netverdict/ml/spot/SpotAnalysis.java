package org.netverdict.ml.spot;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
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
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** Scores each busy path's windows against its history, and counts the votes every second. */
public final class SpotAnalysis implements Analysis {
  private static final int CAPACITY = 50_000;

  private final Site site;
  private final Supplier<SpotScorer> scorer;
  private final Store<DirectedPath, PathState> paths;
  private final SampleQueue queue;
  private final PathGroups groups;

  /** The paths that were judged before a late one of their group turned slow, and from when. */
  private final Map<DirectedPath, Long> outdated = new TreeMap<>();

  /** Whether those are being judged again, which outdates no others. */
  private boolean repeating;

  public SpotAnalysis(Site site, State stores, Supplier<SpotScorer> scorer) {
    this.site = site;
    this.scorer = scorer;
    paths =
        stores.store(
            new StoreSpec<>("paths", 1, DirectedPath.class, PathState.class),
            CAPACITY,
            (route, state) -> site.isHome(route.client()) && state.history.seconds() > 0);
    queue = new SampleQueue(stores, paths, CAPACITY);
    groups = new PathGroups(stores, CAPACITY);
  }

  @Override
  public void observe(Event event, Step step) {
    if (event instanceof TcpSample sample && sample.get(TcpMetric.THROUGHPUT_MBPS) >= 0) {
      queue.add(DirectedPath.of(sample), PathSample.of(sample), step);
    }
  }

  @Override
  public void measure(Step step, Consumer<Fact> facts) {
    if (queue.isEmpty()) {
      repeating = !outdated.isEmpty();
      if (repeating) {
        outdated.forEach(queue::repeatFrom);
        outdated.clear();
      } else {
        queue.start(step);
      }
    }
    if (!queue.isEmpty()) {
      long second = queue.nextSecond();
      measure(queue.giveNext(), second, step, facts);
    }
  }

  @Override
  public boolean isBacklogged() {
    return !queue.isEmpty() || !outdated.isEmpty();
  }

  private void measure(Set<DirectedPath> routes, long second, Step step, Consumer<Fact> facts) {
    Thresholds thresholds = step.rules().thresholds();
    List<PathVotes> voted = new ArrayList<>();
    for (DirectedPath route : routes) {
      PathState state = paths.edit(route, _ -> new PathState());
      if (state.transfer.isUnderWay(state.history)) {
        voted.add(vote(route, state, thresholds));
      }
    }
    // Paths that slow down in the same second must already see each other.
    for (PathVotes votes : voted) {
      if (1 - votes.share(SpotFeatures.NORMAL) > votes.threshold(thresholds, "spot.majority")
          && votes.speed() < votes.threshold(thresholds, "spot.slow_speed")) {
        PathGroups.Member slow = new PathGroups.Member(votes.route, votes.cell, second, true);
        boolean news = !repeating && second < step.second() && !groups.wasSlow(votes.route, second);
        groups.note(slow);
        if (news) {
          groups.slowAfter(slow).forEach(other -> outdated.merge(other, second, Math::min));
        }
      }
    }
    for (PathVotes votes : voted) {
      double recent = votes.threshold(thresholds, "spot.group_seconds");
      facts.accept(
          votes.finding(
              step,
              Instant.ofEpochSecond(second),
              Double.isNaN(votes.speed()) ? null : scorer.get().id(),
              groups.toServer(votes.route.server(), second, recent),
              groups.fromCell(votes.cell, second, recent)));
    }
  }

  private PathVotes vote(DirectedPath route, PathState state, Thresholds thresholds) {
    Address client = route.client().address();
    String cell = client == null ? route.client().toString() : site.cellOf(client);
    double seconds = thresholds.at(route.client(), cell, "spot.vote_seconds");
    Transfer transfer = state.transfer;
    transfer.trim(seconds);
    if (state.history.seconds() > 0) {
      scorer.get().score(transfer, route.upload(), state.history);
    } else {
      transfer.readings.forEach(reading -> reading.vote = SpotFeatures.NORMAL);
    }
    return new PathVotes(
        route, cell, state, transfer.voters(transfer.readings.size() - 1, seconds));
  }

  @Override
  public void learn(List<Decision> decisions, Step step) {
    for (Decision decision : decisions) {
      if (decision.isJudgement() && decision.fact() instanceof PathFinding finding) {
        learn(decision, finding, paths.edit(DirectedPath.of(finding), _ -> new PathState()), step);
      }
    }
  }

  private void learn(Decision decision, PathFinding finding, PathState state, Step step) {
    long second = finding.time().getEpochSecond();
    groups.note(
        new PathGroups.Member(
            DirectedPath.of(finding), finding.cell(), second, !decision.isClosing()));
    if (!decision.isClosing() && state.standing.isEmpty()) {
      state.faultSince = second;
    }
    state.standing = decision.isClosing() ? "" : decision.outcome();
    Thresholds thresholds = step.rules().thresholds();
    if (decision.isClosing()
        && finding.faultHours() >= thresholds.of(finding, "spot.relearn_hours")) {
      state.history = new PathHistory();
    }
    if (decision.isClosing()) {
      extendHistory(finding, state, thresholds);
    }
    state.transfer.readings.forEach(reading -> reading.learnt = true);
  }

  private static void extendHistory(PathFinding finding, PathState state, Thresholds thresholds) {
    boolean busy = !(finding.backlog() < thresholds.of(finding, "spot.busy_share"));
    boolean upToSpeed = finding.speed() >= thresholds.of(finding, "spot.slow_speed");
    // A whole vote must pass first, or the burst that opens a slow transfer would replace the
    // floor.
    boolean outgrown =
        upToSpeed && finding.voteSeconds() >= 0.9 * thresholds.of(finding, "spot.vote_seconds");
    if (state.provisional && busy && (outgrown || isStarting(finding, state, thresholds))) {
      state.transfer.readings.forEach(reading -> reading.learnt = false);
      state.history = new PathHistory();
    }
    if (state.history.seconds() == 0) {
      state.firstTransfer = state.transfer.number;
      state.provisional = !busy;
    }
    boolean representative;
    if (isStarting(finding, state, thresholds)) {
      representative = busy || (state.provisional && state.transfer.carriesData());
    } else {
      boolean faster = finding.speed() >= thresholds.of(finding, "spot.faster_speed");
      representative =
          busy && !state.provisional && (faster || (upToSpeed && finding.faultVotes() == 0));
    }
    for (PathReading reading : state.transfer.readings) {
      boolean sending =
          reading.get(TcpMetric.THROUGHPUT_MBPS) > 0 || reading.get(TcpMetric.BACKLOG) > 0;
      if (representative && !reading.learnt && (sending || state.provisional)) {
        state.history.add(reading);
      }
    }
  }

  private static boolean isStarting(PathFinding finding, PathState state, Thresholds thresholds) {
    return state.firstTransfer == state.transfer.number
        ? state.history.seconds() < thresholds.of(finding, "spot.first_history_seconds")
        : state.history.seconds() < thresholds.of(finding, "spot.history_seconds");
  }
}
