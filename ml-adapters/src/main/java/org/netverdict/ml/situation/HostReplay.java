package org.netverdict.ml.situation;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.netverdict.core.Address;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.HostSituation;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Phase;

/**
 * Brings one host's state through a stretch of the past, as an ordered run would have. The rules
 * are asked at each moment on the way, since what they decide shapes the state; the findings that
 * changed something are then given to the pipeline, which announces those that are news.
 */
final class HostReplay {
  private record Moment(HostEntry entry, boolean isNew) {}

  private final Address host;
  private final TrackedHost tracked;
  private final HostUpdater updater;
  private final Step step;
  private final Consumer<Fact> facts;

  /** Findings before this second have been given already. */
  private long from = Long.MIN_VALUE;

  private boolean hasNewEntry;

  HostReplay(
      Address host, TrackedHost tracked, HostUpdater updater, Step step, Consumer<Fact> facts) {
    this.host = host;
    this.tracked = tracked;
    this.updater = updater;
    this.step = step;
    this.facts = facts;
  }

  /** Takes in the host's late entries, with all that came after them. */
  void run(HostJournal journal) {
    Instant start = requireNonNull(tracked.replayFrom);
    HostState announced = tracked.state;
    // A stored time so far ahead of the pipeline's was a stray stamp's, and costs only its entry.
    Instant limit = step.time().plusSeconds(Step.HORIZON_SECONDS);
    boolean stray = tracked.latest.isAfter(limit);
    Instant reached = stray ? start : tracked.latest;
    List<HostEntry> reopened = journal.rewind(host, tracked, start);
    if (tracked.latest.isAfter(limit) || tracked.state.changedAt.isAfter(limit)) {
      tracked.state = new HostState();
      tracked.latest = Instant.MIN;
    }
    List<Moment> moments = new ArrayList<>();
    reopened.forEach(entry -> add(entry, false, moments));
    tracked.late.forEach(entry -> add(entry, true, moments));
    moments.removeIf(moment -> moment.entry().time.isAfter(limit));
    moments.sort(Comparator.comparing(moment -> moment.entry().time));
    tracked.late = new ArrayList<>(0);
    tracked.replayFrom = null;
    from = start.getEpochSecond();
    boolean cleared = !announced.clearedFor.isEmpty();
    for (Moment moment : moments) {
      HostEntry entry = moment.entry();
      judgeBefore(entry.second());
      hasNewEntry |= moment.isNew();
      cleared |= moment.isNew() && entry.clearedFor != null;
      updater.retake(host, tracked, entry, moment.isNew(), step);
    }
    tracked.advanceTo(reached);
    judgeBefore(tracked.latest.getEpochSecond() + 1);
    boolean holds =
        announced.standing == Standing.COMPROMISED || (!stray && !tracked.latest.isAfter(reached));
    if (!cleared && holds && !tracked.state.standing.reaches(announced.standing)) {
      // No verdict is withdrawn, and the pipeline must hear that this one still stands.
      tracked.state.hold(announced);
      tracked.state.changed(tracked.latest);
      judge(true);
    }
  }

  private static void add(HostEntry entry, boolean isNew, List<Moment> moments) {
    entry.moments().forEach(part -> moments.add(new Moment(part, isNew)));
  }

  /** Judges the host's waiting news and its reviews, as far as they are due before that second. */
  void judgeBefore(long second) {
    HostState state = tracked.state;
    if (state.waiting && state.changedAt.getEpochSecond() < second) {
      judge(false);
    }
    while (!state.waiting && state.reviewAt < second) {
      state.changed(Instant.ofEpochSecond(state.reviewAt));
      state.reviewAt = HostState.NO_REVIEW;
      tracked.advanceTo(state.changedAt);
      judge(true);
    }
  }

  private void judge(boolean review) {
    HostState state = tracked.state;
    boolean wanted = review || hasNewEntry || state.newPeer;
    hasNewEntry = false;
    HostSituation finding = updater.finding(host, tracked, review, step);
    if (finding != null) {
      List<Decision> decisions =
          step.rules().fire(Phase.DECIDE, List.of(finding), step).stream()
              .filter(decision ->
                  decision.fact().equals(finding)
                      && decision.rule().pack().equals(SituationModel.ANALYSIS))
              .toList();
      boolean news = updater.settle(finding, state, decisions, step);
      if ((news || wanted) && finding.time().getEpochSecond() >= from) {
        facts.accept(finding);
      }
    }
  }
}
