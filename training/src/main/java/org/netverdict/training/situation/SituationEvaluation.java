package org.netverdict.training.situation;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.netverdict.ml.situation.Hmm;
import org.netverdict.ml.situation.SituationModel;
import org.netverdict.ml.situation.Stage;
import org.netverdict.ml.situation.Symbol;
import org.netverdict.ml.situation.Valuation;
import org.netverdict.training.model.MethodResult;
import org.netverdict.training.model.Predictions;
import org.netverdict.training.model.Table;
import org.netverdict.training.model.TrainingRequest;

/** Measures forecasts and verdicts on scenarios that the model was not trained on. */
final class SituationEvaluation {
  /** What is learnt from, and what is measured on. */
  record Fold(List<Scenario> training, List<Scenario> test) {
    /** Holds out the test files if there are any, else each of several files in turn. */
    static List<Fold> of(List<Scenario> data, List<Scenario> test) {
      if (!test.isEmpty()) {
        return List.of(new Fold(data, test));
      }
      return data.size() < 2
          ? List.of()
          : data.stream()
              .map(held ->
                  new Fold(data.stream().filter(other -> other != held).toList(), List.of(held)))
              .toList();
    }
  }

  private static final String SAME = "same as now";
  private static final String TOLD = "same as now, told the true state";
  private static final double PER_THOUSAND = 1000;

  private final TrainingRequest request;
  private final Valuation valuation;
  private final InfectedHosts infected;
  private final Map<String, ForecastErrors> errors = new LinkedHashMap<>();
  private final Table byScenario =
      Table.of(
          "One-step Brier score x 1000, by scenario",
          "scenario",
          "host minutes",
          "changes",
          "model",
          SAME,
          TOLD);
  private final VerdictTally tally = new VerdictTally();
  private final Predictions filtered = new Predictions(SituationModel.SCHEMA.classes());
  private final Predictions lastMinute = new Predictions(SituationModel.SCHEMA.classes());

  SituationEvaluation(TrainingRequest request) {
    this.request = request;
    this.infected = new InfectedHosts(request.options().get("infected"));
    this.valuation = new Valuation(request.rules().get().thresholds());
  }

  /** Measures models that share a filter. The first gives the verdicts. */
  void measure(Map<String, SituationModel> models, Scenario scenario) {
    SituationModel first = models.values().iterator().next();
    List<HostTimeline> timelines = scenario.timelines(first);
    Map<String, ForecastErrors.Forecaster> forecasters = new LinkedHashMap<>();
    models.forEach((name, model) -> forecasters.put(name, ForecastErrors.Forecaster.of(model)));
    ForecastErrors.Forecaster same = ForecastErrors.Forecaster.sameAsNow();
    ForecastErrors.Forecaster told =
        ForecastErrors.Forecaster.staying(moment -> moment.truth().certain());
    forecasters.put(SAME, same);
    forecasters.put(TOLD, told);
    forecasters.put(
        "always good", ForecastErrors.Forecaster.staying(moment -> Stage.GOOD.certain()));
    forecasters.forEach((name, forecaster) ->
        errors
            .computeIfAbsent(name, _ -> new ForecastErrors(valuation))
            .add(timelines, forecaster));
    ForecastErrors own =
        new ForecastErrors(valuation).add(timelines, ForecastErrors.Forecaster.of(first));
    byScenario.add(
        scenario.name(),
        own.steps(),
        own.changes(),
        PER_THOUSAND * own.brier(1),
        PER_THOUSAND * new ForecastErrors(valuation).add(timelines, same).brier(1),
        PER_THOUSAND * new ForecastErrors(valuation).add(timelines, told).brier(1));
    timelines.forEach(this::classify);
    Scenario judged = Scenario.run(scenario.file, first, request);
    tally.add(judged);
    infected.add(judged);
  }

  private void classify(HostTimeline timeline) {
    Stage before = Stage.GOOD;
    for (HostTimeline.Moment moment : timeline.moments) {
      if (moment.symbol() != Symbol.NOTHING || moment.truth() != Stage.GOOD) {
        filtered.add(moment.truth().index, moment.belief());
        lastMinute.add(moment.truth().index, before.certain());
      }
      before = moment.truth();
    }
  }

  List<MethodResult> methods() {
    return List.of(
        filtered.result("filter"), lastMinute.result("same as last minute").asBaseline());
  }

  List<Table> tables() {
    Table forecasts =
        Table.of(
            "Forecasts (Brier score x 1000; RMSE of the situation value)",
            "method",
            "Brier 1",
            "Brier 2",
            "Brier 3",
            "gain on same as now",
            "gain on it when told",
            "Brier 1 on changes",
            "RMSE 1",
            "RMSE 2",
            "RMSE 3");
    double same = requireNonNull(errors.get(SAME)).brier(1);
    double told = requireNonNull(errors.get(TOLD)).brier(1);
    errors.forEach((name, sums) ->
        forecasts.add(
            name,
            PER_THOUSAND * sums.brier(1),
            PER_THOUSAND * sums.brier(2),
            PER_THOUSAND * sums.brier(3),
            1 - sums.brier(1) / same,
            1 - sums.brier(1) / told,
            PER_THOUSAND * sums.brierOnChanges(),
            sums.rmse(1),
            sums.rmse(2),
            sums.rmse(3)));
    return List.of(forecasts, byScenario, tally.verdicts, tally.warnings, infected.table());
  }

  /** Makes the paper's tables 1 and 5 to 7, in which a step is a number of alerts. */
  Table byScale(List<Fold> folds, List<Scenario> all, Supplier<Hmm> start) {
    Table table =
        Table.of(
            "The paper's weighted HMM by scale (alerts a step)",
            "scale",
            "entropy",
            "weights of orders 1 to 4",
            "MSE 1",
            "RMSE 1",
            "MSE 2",
            "RMSE 2",
            "MSE 3",
            "RMSE 3",
            "RMSE 1, first order");
    for (int scale = SampleEntropy.FIRST_SCALE; scale <= SampleEntropy.LAST_SCALE; scale++) {
      ForecastErrors weighted = new ForecastErrors(valuation);
      ForecastErrors plain = new ForecastErrors(valuation);
      double[] weights = new double[SituationModel.ORDERS];
      for (Fold fold : folds) {
        HmmLearner learner = new HmmLearner(fold.training(), scale, start);
        SituationModel model = learner.model(HmmLearner.PAPER);
        List<HostTimeline> timelines = HmmLearner.timelines(fold.test(), model);
        weighted.add(timelines, ForecastErrors.Forecaster.of(model));
        plain.add(timelines, ForecastErrors.Forecaster.of(learner.model(HmmLearner.FIRST_ORDER)));
        HmmCounts.addTo(
            new double[][] {weights}, new double[][] {learner.weights()}, 1.0 / folds.size());
      }
      String listed =
          Arrays.stream(weights)
              .mapToObj(weight -> String.format(Locale.ROOT, "%.2f", weight))
              .collect(Collectors.joining(" "));
      table.add(
          scale,
          HmmLearner.entropy(all, scale),
          listed,
          weighted.mse(1),
          weighted.rmse(1),
          weighted.mse(2),
          weighted.rmse(2),
          weighted.mse(3),
          weighted.rmse(3),
          plain.rmse(1));
    }
    return table;
  }
}
