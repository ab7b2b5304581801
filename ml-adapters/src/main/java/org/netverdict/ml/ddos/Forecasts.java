package org.netverdict.ml.ddos;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.FloodForecast;
import org.netverdict.core.state.Agenda;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Looks ahead for subjects whose attacks recur, shortly before each start that their period points
 * to.
 */
final class Forecasts {
  private static final int CAPACITY = 100_000;

  private final Scorer scorer;
  private final Attacks attacks;
  private final Agenda<Subject> due;

  /** The start that was last put to the rules, so that none is put twice. */
  private final Store<Subject, Long> asked;

  Forecasts(State state, Scorer scorer, Attacks attacks) {
    this.scorer = scorer;
    this.attacks = attacks;
    due = new Agenda<>(state, "forecasts", Subject.class, CAPACITY);
    asked =
        state.store(
            new StoreSpec<>("forecasts-asked", 1, Subject.class, Long.class),
            CAPACITY,
            (subject, start) -> false);
  }

  /** Takes note that one of the subject's attacks has ended. */
  void reconsider(Subject subject, long second) {
    if (attacks.past(subject).size() > Backtest.LEAST_ATTACKS) {
      due.schedule(subject, second + 1);
    }
  }

  void dueForecasts(Limits limits, Step step, Consumer<Fact> facts) {
    for (Subject subject : due.takeDue(step.second())) {
      if (attacks.open(subject) == null && attacks.past(subject).size() > Backtest.LEAST_ATTACKS) {
        lookAhead(subject, limits, step, facts);
      }
    }
  }

  long nextDue() {
    return due.nextDue();
  }

  private void lookAhead(Subject subject, Limits limits, Step step, Consumer<Fact> facts) {
    List<Episode> past = attacks.past(subject);
    Outlook outlook = new Outlook(past);
    long now = step.second();
    long from = now + (long) limits.of(subject, "ddos.forecast_least_lead_s");
    Long last = asked.get(subject);
    long start =
        outlook.nextStart(last == null ? from : Math.max(from, last + Outlook.SPAN_SECONDS));
    if (start == Long.MAX_VALUE) {
      return;
    }
    long lead = (long) limits.of(subject, "ddos.forecast_lead_s");
    if (start - now > Math.max(lead, from - now)) {
      due.schedule(subject, start - Math.max(lead, from - now));
      return;
    }
    asked.put(subject, start);
    due.schedule(subject, start + Outlook.SPAN_SECONDS);
    Scorer.Score score =
        scorer.forecast(outlook.features(now, start - Outlook.SPAN_SECONDS / 2, false));
    Backtest record =
        new Backtest()
            .add(past, now, from - now, features -> scorer.forecast(features).probability());
    Map<String, Object> evidence = new LinkedHashMap<>();
    evidence.put("expected_at", Instant.ofEpochSecond(start));
    evidence.put("lead_minutes", (start - now) / 60);
    evidence.put("period_minutes", Math.round(outlook.period() / 60.0));
    evidence.put("probability", score.probability());
    evidence.put("attacks", past.size());
    evidence.put("foreseen", record.foreseen());
    evidence.put("brier", record.brier());
    evidence.put("brier_same_as_now", record.brierOfSameAsNow());
    evidence.put("brier_base_rate", record.brierOfBaseRate());
    facts.accept(
        new FloodForecast(
            subject,
            step.time(),
            score.model(),
            score.probability(),
            start - now,
            past.size(),
            record.foreseen(),
            record.brier(),
            record.brierOfSameAsNow(),
            record.brierOfBaseRate(),
            evidence));
  }
}
