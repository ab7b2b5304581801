package org.netverdict.ml.ddos;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.FloodForecast;
import org.netverdict.core.state.Agenda;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Looks ahead for subjects whose attacks recur, shortly before each start that their period points
 * to.
 */
final class FloodForecaster {
  private static final int CAPACITY = 100_000;

  private final FloodScorer scorer;
  private final Attacks attacks;
  private final Agenda<Subject> due;

  /** The start that was last put to the rules, so that none is put twice. */
  private final Store<Subject, Long> asked;

  FloodForecaster(State state, FloodScorer scorer, Attacks attacks) {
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
    if (attacks.past(subject).size() > ForecastBacktest.LEAST_ATTACKS) {
      due.schedule(subject, second + 1);
    }
  }

  void ask(FloodThresholds thresholds, Step step, List<Question> questions) {
    for (Subject subject : due.takeDue(step.second())) {
      if (!attacks.isUnderAttack(subject)
          && attacks.past(subject).size() > ForecastBacktest.LEAST_ATTACKS) {
        lookAhead(subject, thresholds, step, questions);
      }
    }
  }

  long nextDue() {
    return due.nextDue();
  }

  private void lookAhead(
      Subject subject, FloodThresholds thresholds, Step step, List<Question> questions) {
    List<PastAttack> past = attacks.past(subject);
    AttackSchedule outlook = new AttackSchedule(past);
    long now = step.second();
    long from = now + (long) thresholds.of(subject, "ddos.forecast_least_lead_s");
    Long last = asked.get(subject);
    long start =
        outlook.nextStart(last == null ? from : Math.max(from, last + AttackSchedule.SPAN_SECONDS));
    if (start == Long.MAX_VALUE) {
      return;
    }
    long lead = (long) thresholds.of(subject, "ddos.forecast_lead_s");
    if (start - now > Math.max(lead, from - now)) {
      due.schedule(subject, start - Math.max(lead, from - now));
      return;
    }
    asked.put(subject, start);
    due.schedule(subject, start + AttackSchedule.SPAN_SECONDS);
    FloodScorer.Score score =
        scorer.forecast(outlook.features(now, start - AttackSchedule.SPAN_SECONDS / 2, false));
    ForecastBacktest record =
        new ForecastBacktest()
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
    questions.add(
        new Question.OfForecast(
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
                evidence)));
  }
}
