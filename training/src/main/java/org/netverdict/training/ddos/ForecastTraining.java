package org.netverdict.training.ddos;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.netverdict.ml.ddos.AttackSchedule;
import org.netverdict.ml.ddos.ForecastBacktest;
import org.netverdict.ml.ddos.KernelRidge;
import org.netverdict.ml.ddos.PastAttack;
import org.netverdict.ml.model.Predictor;
import org.netverdict.ml.model.Schema;
import org.netverdict.training.model.Table;
import org.netverdict.training.model.WekaClassifiers;
import weka.classifiers.Classifier;
import weka.core.Instances;

/** Trains the paper's three forecasters on simulated schedules of attacks, and compares them. */
final class ForecastTraining {
  static final String LOGISTIC = "forecast-logistic";

  private static final String KERNEL_RIDGE = "forecast-kernel-ridge";
  static final List<String> FORECASTERS = List.of(LOGISTIC, KERNEL_RIDGE, "forecast-svr");

  private static final String SVR =
      "ClassificationViaRegression -W weka.classifiers.functions.SMOreg -- -K"
          + " \"weka.classifiers.functions.supportVector.RBFKernel -G 0.5\"";
  private static final long DAY = 86_400;
  private static final int SCHEDULES = 60;
  private static final int TEST_SCHEDULES = 6;
  private static final int KERNEL_ROWS = 400;
  private static final long[] LEADS = {900, 3600, 14_400};

  private ForecastTraining() {}

  static Classifier train(String forecaster, long seed) {
    RandomDraws draws = new RandomDraws(seed);
    Instances rows = AttackSchedule.SCHEMA.dataset("ddos forecasts");
    for (int i = 0; i < SCHEDULES; i++) {
      List<PastAttack> schedule = schedule(draws, i % 2 == 0);
      ForecastBacktest.replay(
          schedule,
          end(schedule),
          LEADS[i % LEADS.length],
          trial -> rows.add(Schema.row(trial.features(), trial.attacked() ? 1 : 0)));
    }
    rows.randomize(new Random(seed));
    return WekaClassifiers.train(
        forecaster.equals(KERNEL_RIDGE)
            ? new KernelRidge()
            : WekaClassifiers.create(
                forecaster.equals(LOGISTIC) ? "Logistic -R 1" : SVR, seed, FORECASTERS),
        forecaster.equals(LOGISTIC) ? rows : new Instances(rows, 0, KERNEL_ROWS));
  }

  /** Measures forecasters on schedules that they have not seen, and on the given series. */
  static Table compare(Collection<String> forecasters, List<List<PastAttack>> labelled, long seed) {
    Map<String, List<List<PastAttack>>> sets = new LinkedHashMap<>();
    RandomDraws draws = new RandomDraws(~seed);
    for (boolean recurring : new boolean[] {true, false}) {
      sets.put(
          recurring ? "recurring (simulated)" : "random (simulated)",
          Stream.generate(() -> schedule(draws, recurring)).limit(TEST_SCHEDULES).toList());
    }
    if (labelled.stream().anyMatch(series -> series.size() > ForecastBacktest.LEAST_ATTACKS)) {
      sets.put("as labelled", labelled.stream().filter(series -> !series.isEmpty()).toList());
    }
    Table table =
        Table.of(
            "Forecasts of an attack in a quarter of an hour",
            "attacks",
            "forecaster",
            "minutes ahead",
            "accuracy",
            "Brier",
            "RMSE",
            "Brier, same as now",
            "RMSE, same as now",
            "Brier, base rate");
    for (String name : forecasters) {
      Predictor predictor = new Predictor(train(name, seed), AttackSchedule.SCHEMA);
      sets.forEach((title, set) -> {
        for (long lead : LEADS) {
          ForecastBacktest test = new ForecastBacktest();
          set.forEach(series ->
              test.add(series, end(series), lead, features -> predictor.distribution(features)[1]));
          table.add(
              title,
              name,
              lead / 60,
              test.accuracy(),
              test.brier(),
              Math.sqrt(test.brier()),
              test.brierOfSameAsNow(),
              Math.sqrt(test.brierOfSameAsNow()),
              test.brierOfBaseRate());
        }
      });
    }
    return table;
  }

  /** Returns attacks at a period, a little off time and now and then left out; or at random. */
  private static List<PastAttack> schedule(RandomDraws draws, boolean recurring) {
    double period = draws.chance(0.25) ? DAY : draws.scale(1800, DAY / 2.0);
    double length = draws.scale(60, Math.min(3600, period / 5));
    double jitter = draws.chance(0.5) ? 0 : draws.scale(10, Math.min(300, period / 30));
    double skipped = draws.chance(0.6) ? 0 : 0.12;
    List<PastAttack> episodes = new ArrayList<>();
    double clock = 0;
    for (int left = draws.whole(8, 24); left > 0; left--) {
      clock += recurring ? period : length + 300 - period * Math.log(draws.even(1e-9, 1));
      long start = (long) (clock + jitter * draws.normal());
      if (!draws.chance(skipped)) {
        episodes.add(new PastAttack(start, start + (long) length, 0));
      }
    }
    return episodes;
  }

  private static long end(List<PastAttack> episodes) {
    return episodes.get(episodes.size() - 1).end() + AttackSchedule.SPAN_SECONDS;
  }
}
