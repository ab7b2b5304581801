package org.netverdict.ml.ddos;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.Share;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.CountSample;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.FloodLull;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.state.State;

/** Is this host being flooded, and will it be? Joins the folding, the judging and the incidents. */
final class DdosAnalysis implements Analysis {
  private final Scorer scorer;
  private final FlowFolder folder;
  private final Attacks attacks;
  private final Forecasts forecasts;
  private final Docket docket;
  private final WindowJudge windows;
  private final CountJudge counts;
  private @Nullable Limits limits;
  private boolean closed;

  /** Lulls are asked about in a step of their own, once all traffic has been judged. */
  private boolean timeToClose;

  DdosAnalysis(Site site, State state, Scorer scorer, Share share) {
    this.scorer = scorer;
    Charts charts = state.single("charts", 1, Charts.class, Charts::new);
    folder = new FlowFolder(site, state);
    attacks = new Attacks(site, state);
    forecasts = new Forecasts(state, scorer, attacks);
    docket = new Docket(attacks, charts, forecasts, share);
    windows = new WindowJudge(site, state, scorer, attacks, docket);
    counts = new CountJudge(site, state, scorer, attacks, docket, charts);
  }

  @Override
  public void observe(Event event, Step step) {
    if (event instanceof FlowBatch batch) {
      folder.fold(batch, limits(step), step);
    } else if (event instanceof CountSample row) {
      counts.add(row);
    } else if (event instanceof Folded folded) {
      folder.add(folded);
    } else if (event instanceof Senders senders) {
      docket.askAbout(senders, limits(step), step);
    }
  }

  @Override
  public void measure(Step step, Consumer<Fact> facts) {
    boolean early = folder.isFull() || counts.isFull();
    timeToClose = false;
    docket.open();
    windows.merge(folder.take(), step);
    windows.judge(limits(step), step);
    counts.judge(limits(step), step);
    if (docket.isEmpty()) {
      if (!early) {
        attacks.dueLulls(step, lull -> docket.ask(lull, step));
        forecasts.dueForecasts(limits(step), step, forecast -> docket.ask(forecast, step));
      }
      if (step.isLast() && docket.isEmpty() && !closed) {
        closed = true;
        askAboutBacklog(step);
      }
    } else {
      timeToClose = nextDue() <= step.second() || (step.isLast() && !closed);
    }
    closed &= step.isLast();
    docket.show(facts);
  }

  /**
   * Asks about attacks that later flows show to be over, although no time has passed since their
   * export: a capture that was converted to flows in one go.
   */
  private void askAboutBacklog(Step step) {
    for (Attacks.Party party : attacks.openParties()) {
      FloodLull lull = attacks.lullBefore(party, folder.newestFlow(), limits(step), step);
      if (lull != null) {
        docket.ask(lull, step);
      }
    }
  }

  @Override
  public void learn(List<Decision> decisions, Step step) {
    docket.answer(decisions);
  }

  @Override
  public boolean isBacklogged() {
    return timeToClose
        || docket.hasFollowUps()
        || windows.isBacklogged()
        || counts.isBacklogged()
        || folder.isFull();
  }

  @Override
  public void warmUp() {
    scorer.warmUp();
  }

  @Override
  public long nextDue() {
    return Math.min(attacks.nextDue(), forecasts.nextDue());
  }

  private Limits limits(Step step) {
    limits = Limits.of(step.rules(), limits);
    return limits;
  }
}
