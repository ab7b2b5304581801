package org.netverdict.ml.ddos;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.CountSample;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.FloodLull;
import org.netverdict.core.facts.FloodSender;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.state.State;

/**
 * Is this host being flooded, and will it be? In each round, flows and counts give questions, the
 * rules answer them, and the answers open and end attacks and decide what the baselines learn.
 */
final class DdosAnalysis implements Analysis {
  private final FloodScorer scorer;
  private final PendingWindows pending;
  private final FlowAggregator aggregator;
  private final Attacks attacks;
  private final FloodForecaster forecaster;
  private final FlowScoring flows;
  private final CountScoring counts;
  private final FloodCharts charts;
  private final Consumer<HomeSenders> toSite;

  private final List<Question> questions = new ArrayList<>();

  /** Asked about in the next round, once their victims' attacks have been confirmed. */
  private final List<Question.OfSender> senders = new ArrayList<>();

  private @Nullable FloodThresholds thresholds;
  private boolean closed;

  /** Lulls are asked about in a round of their own, once all traffic has been judged. */
  private boolean timeToClose;

  /**
   * Starts on what the state holds.
   *
   * @param toSite takes the senders of a flood to the part of a cluster that judges them; null if
   *     that is this one
   */
  DdosAnalysis(Site site, State state, FloodScorer scorer, @Nullable Consumer<HomeSenders> toSite) {
    this.scorer = scorer;
    this.toSite = toSite == null ? this::queue : toSite;
    charts = state.single("charts", 1, FloodCharts.class, FloodCharts::new);
    pending = new PendingWindows(state);
    aggregator = new FlowAggregator(site, state, pending);
    attacks = new Attacks(site, state);
    forecaster = new FloodForecaster(state, scorer, attacks);
    flows = new FlowScoring(site, state, scorer, attacks);
    counts = new CountScoring(site, state, scorer, attacks, charts);
  }

  @Override
  public void observe(Event event, Step step) {
    switch (event) {
      case FlowBatch batch -> aggregator.fold(batch, thresholds(step), step);
      case CountSample row -> counts.add(row);
      case CollectedWindows collected -> pending.add(collected);
      case HomeSenders note -> queue(note);
      default -> {}
    }
  }

  @Override
  public void measure(Step step, Consumer<Fact> facts) {
    boolean early = pending.isFull() || counts.isFull();
    timeToClose = false;
    questions.clear();
    // Of a sender's floods, the same one is named however a cluster has split the site.
    senders.sort(Comparator.comparing(question -> question.fact().victim()));
    questions.addAll(senders);
    senders.clear();
    if (!flows.isBacklogged()) {
      flows.merge(aggregator.take(step), step);
    }
    flows.ask(thresholds(step), step, questions);
    counts.ask(thresholds(step), step, questions);
    if (!questions.isEmpty()) {
      timeToClose =
          Math.min(attacks.nextDue(), forecaster.nextDue()) <= step.second()
              || (step.isLast() && !closed);
    } else if (!early) {
      attacks.askDueLulls(thresholds(step), step, questions);
      forecaster.ask(thresholds(step), step, questions);
      timeToClose = step.isLast() && !closed && !questions.isEmpty();
    }
    if (step.isLast() && questions.isEmpty() && !closed) {
      closed = true;
      long newestFlow = Math.min(step.second() + 1, pending.totals.newestFlowMillis / 1000);
      attacks.askLastLulls(newestFlow, thresholds(step), step, questions);
    }
    closed &= step.isLast();
    questions.forEach(question -> facts.accept(question.fact()));
  }

  @Override
  public void learn(List<Decision> decisions, Step step) {
    IdentityHashMap<Fact, String> outcomes = new IdentityHashMap<>();
    decisions.stream()
        .filter(Decision::isJudgement)
        .forEach(decision -> outcomes.put(decision.fact(), decision.outcome()));
    for (Question question : questions) {
      String outcome = outcomes.getOrDefault(question.fact(), "");
      boolean attack = outcome.equals(DdosType.ATTACK);
      switch (question) {
        case Question.OfWindow window -> {
          flows.learn(window, attack ? confirm(window.rise().surge, step) : null, thresholds(step));
          if (attack) {
            nameSenders(window.rise(), step);
          }
        }
        case Question.OfRow row ->
            counts.learn(row.row(), attack ? confirm(row.surge(), step) : null, thresholds(step));
        case Question.OfSender(FloodSender sender, Surge part) when attack ->
            attacks.confirm(
                new Attacks.Party(sender.subject(), true), part, thresholds(step), step);
        case Question.OfLull(FloodLull lull, Attack quiet) when outcome.equals(DdosType.ENDED) ->
            end(lull, quiet, step);
        case Question.OfSender _, Question.OfLull _, Question.OfForecast _ -> {}
      }
    }
  }

  @Override
  public boolean isBacklogged() {
    return timeToClose
        || !senders.isEmpty()
        || flows.isBacklogged()
        || counts.isBacklogged()
        || pending.isFull();
  }

  @Override
  public void warmUp() {
    scorer.warmUp();
  }

  @Override
  public long nextDue() {
    return Math.min(pending.nextDue(), Math.min(attacks.nextDue(), forecaster.nextDue()));
  }

  private Attack confirm(Surge surge, Step step) {
    Attack attack =
        attacks.confirm(Attacks.Party.victim(surge.subject()), surge, thresholds(step), step);
    long unsettled = surge.origin().fromFlows() ? surge.course().reportingGap() : 0;
    attack.chart(surge.subject(), unsettled, point -> charts.add(point, step));
    return attack;
  }

  private void end(FloodLull lull, Attack attack, Step step) {
    if (!lull.outbound()) {
      attack.chart(lull.subject(), 0, point -> charts.add(point, step));
    }
    attacks.end(new Attacks.Party(lull.subject(), lull.outbound()), attack);
    forecaster.reconsider(lull.subject(), step.second());
  }

  private void nameSenders(FlowSurge rise, Step step) {
    List<Surge> parts = rise.homeSenders(rise.surge.size().floor() * thresholds(step).ongoingShare);
    if (!parts.isEmpty()) {
      toSite.accept(new HomeSenders(step.time(), rise.surge.subject(), parts));
    }
  }

  private void queue(HomeSenders note) {
    for (Surge part : note.parts()) {
      Map<String, Object> evidence = part.evidence(part.course().start(), true);
      evidence.put("victim", note.subject());
      Surge.Size size = part.size();
      senders.add(
          new Question.OfSender(
              new FloodSender(
                  part.subject(),
                  part.course().time(),
                  part.score().model(),
                  note.subject(),
                  part.word(),
                  size.rate(),
                  size.baseline(),
                  size.floor(),
                  evidence),
              part));
    }
  }

  private FloodThresholds thresholds(Step step) {
    thresholds = FloodThresholds.of(step.rules(), thresholds);
    return thresholds;
  }
}
