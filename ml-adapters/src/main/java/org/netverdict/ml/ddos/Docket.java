package org.netverdict.ml.ddos;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Share;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.FloodLull;
import org.netverdict.core.facts.FloodSender;
import org.netverdict.core.rule.Decision;

/**
 * The findings of one step, each with what is to happen once the rules have answered. A subject has
 * one at a time, so the next window is always judged in the light of the last.
 */
final class Docket {
  private static final String ATTACK = "attack";
  private static final String ENDED = "ended";

  private record Question(Fact fact, Consumer<String> onAnswer) {}

  /** Of a sender's floods, the same one is named however a cluster has split the site. */
  private static final Comparator<Question> BY_VICTIM =
      Comparator.comparing(question -> ((FloodSender) question.fact()).victim());

  private final Attacks attacks;
  private final Share share;
  private final Charts charts;
  private final Forecasts forecasts;
  private final List<Question> questions = new ArrayList<>();
  private final List<Question> followUps = new ArrayList<>();
  private final Set<Subject> waiting = new HashSet<>();

  Docket(Attacks attacks, Charts charts, Forecasts forecasts, Share share) {
    this.share = share;
    this.attacks = attacks;
    this.charts = charts;
    this.forecasts = forecasts;
  }

  /** Starts a step with what the last one's answers left to ask. */
  void open() {
    questions.clear();
    waiting.clear();
    followUps.sort(BY_VICTIM);
    questions.addAll(followUps);
    followUps.clear();
  }

  boolean isEmpty() {
    return questions.isEmpty();
  }

  boolean hasFollowUps() {
    return !followUps.isEmpty();
  }

  boolean awaits(Subject subject) {
    return waiting.contains(subject);
  }

  /** Asks whether a surge is an attack. */
  void ask(Surge surge, Limits limits, Step step, Consumer<Boolean> onAnswer) {
    waiting.add(surge.subject());
    questions.add(
        new Question(
            attacks.finding(surge),
            outcome -> {
              boolean attack = outcome.equals(ATTACK);
              if (attack) {
                confirm(surge, limits, step);
              }
              onAnswer.accept(attack);
            }));
  }

  /** Asks about a lull, whose answer may end an attack, or about a forecast. */
  void ask(Fact fact, Step step) {
    waiting.add(fact.subject());
    questions.add(
        new Question(
            fact,
            outcome -> {
              if (outcome.equals(ENDED) && fact instanceof FloodLull lull) {
                if (!lull.outbound()) {
                  chart(lull.subject(), 0, step);
                }
                attacks.end(new Attacks.Party(lull.subject(), lull.outbound()));
                forecasts.reconsider(lull.subject(), lull.time().getEpochSecond());
              }
            }));
  }

  void show(Consumer<Fact> facts) {
    questions.forEach(question -> facts.accept(question.fact()));
  }

  void answer(List<Decision> decisions) {
    IdentityHashMap<Fact, String> outcomes = new IdentityHashMap<>();
    decisions.stream()
        .filter(Decision::isJudgement)
        .forEach(decision -> outcomes.put(decision.fact(), decision.outcome()));
    questions.forEach(
        question -> question.onAnswer().accept(outcomes.getOrDefault(question.fact(), "")));
  }

  private void confirm(Surge surge, Limits limits, Step step) {
    Surge.Size size = surge.size();
    attacks.confirm(new Attacks.Party(surge.subject(), false), surge, size.rate(), limits, step);
    Parties parties = surge.parties();
    chart(surge.subject(), parties == null ? 0 : surge.reportingGap(), step);
    if (parties != null) {
      double least = size.floor() * limits.ongoingShare / size.rate();
      Senders senders = new Senders(surge, parties.homeSendersAbove(least));
      if (share.isSiteWide()) {
        askAbout(senders, limits, step);
      } else if (!senders.hosts().isEmpty()) {
        share.pass(senders);
      }
    }
  }

  /** Asks, in the next step, whether each of the hosts is sending a flood. */
  void askAbout(Senders senders, Limits limits, Step step) {
    senders.hosts().forEach(sender -> askAbout(sender, senders.surge(), limits, step));
  }

  private void chart(Subject victim, long settledSeconds, Step step) {
    Attack attack = attacks.open(victim);
    if (attack != null) {
      attack.chart(victim, settledSeconds, point -> charts.add(point, step));
    }
  }

  private void askAbout(Heaviest.Entry sender, Surge surge, Limits limits, Step step) {
    Subject host = Subject.of(sender.address());
    double rate = sender.share() * surge.size().rate();
    Map<String, Object> evidence = surge.evidence(surge.start());
    evidence.keySet().removeAll(List.of("sources", "top_sources", "recent_rate", "recent_step_s"));
    evidence.put("direction", "outbound");
    evidence.put("victim", surge.subject());
    evidence.put("rate", rate);
    evidence.put("filter", surge.filter(sender.address()));
    followUps.add(
        new Question(
            new FloodSender(
                host,
                surge.time(),
                surge.score().model(),
                surge.subject(),
                surge.word(),
                rate,
                surge.size().baseline(),
                surge.size().floor(),
                evidence),
            outcome -> {
              if (outcome.equals(ATTACK)) {
                attacks.confirm(new Attacks.Party(host, true), surge, rate, limits, step);
              }
            }));
  }
}
