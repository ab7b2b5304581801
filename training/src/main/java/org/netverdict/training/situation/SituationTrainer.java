package org.netverdict.training.situation;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.netverdict.core.Words;
import org.netverdict.ml.model.Lazy;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.Schema;
import org.netverdict.ml.situation.Hmm;
import org.netverdict.ml.situation.SituationModel;
import org.netverdict.ml.situation.SituationType;
import org.netverdict.ml.situation.Symbol;
import org.netverdict.ml.situation.Valuation;
import org.netverdict.training.model.Evaluation;
import org.netverdict.training.model.Table;
import org.netverdict.training.model.Trainer;
import org.netverdict.training.model.TrainingRequest;
import weka.core.Instance;
import weka.core.Instances;

/** Trains and evaluates the situation model. Each file is a scenario of its own. */
public final class SituationTrainer implements Trainer {
  /** With more files than this, training leaves the held-out scores to an evaluation. */
  private static final int MOST_FOLDS = 20;

  @Override
  public String analysis() {
    return SituationModel.ANALYSIS;
  }

  @Override
  public Map<String, String> algorithms() {
    Map<String, String> algorithms = new LinkedHashMap<>();
    algorithms.put(
        HmmLearner.FITTED, "a step is a minute; orders 1 to 4, fitted together by least squares");
    algorithms.put(
        HmmLearner.WEIGHTED, "a step is a minute; orders 1 to 4, weighted by autocorrelation");
    algorithms.put(HmmLearner.FIRST_ORDER, "a step is a minute; the first order alone");
    algorithms.put(
        HmmLearner.PAPER,
        "the paper's: weighted, and a step is the number of alerts with the most entropy");
    return algorithms;
  }

  @Override
  public Map<String, String> options() {
    return Map.of(
        "home_networks",
        "the data's home networks, parted by commas; default: the private ranges",
        "infected",
        "a tab-separated file with the columns file and infected, for the table of hosts");
  }

  @Override
  public Model train(TrainingRequest request) {
    String algorithm = request.algorithmOr(HmmLearner.FITTED);
    Function<List<Scenario>, SituationModel> learning =
        scenarios -> requireNonNull(learn(scenarios, List.of(algorithm), request).get(algorithm));
    List<Scenario> data = read(request.data(), request);
    Valuation valuation = new Valuation(request.rules().get().thresholds());
    ForecastErrors own = new ForecastErrors(valuation);
    ForecastErrors same = new ForecastErrors(valuation);
    if (data.size() <= MOST_FOLDS && data.stream().allMatch(scenario -> scenario.labelled)) {
      for (SituationEvaluation.Fold fold :
          SituationEvaluation.Fold.of(data, read(request.test(), request))) {
        SituationModel model = learning.apply(fold.training());
        List<HostTimeline> timelines = HmmLearner.timelines(fold.test(), model);
        own.add(timelines, ForecastErrors.Forecaster.of(model));
        same.add(timelines, ForecastErrors.Forecaster.sameAsNow());
      }
    }
    return request
        .modelBuilder(analysis(), algorithm, SituationModel.SCHEMA)
        .parameters(learning.apply(data))
        .score("brier", own.brier(1))
        .score("brier_same_as_now", same.brier(1))
        .build();
  }

  private static Map<String, SituationModel> learn(
      List<Scenario> scenarios, List<String> algorithms, TrainingRequest request) {
    int scale = algorithms.contains(HmmLearner.PAPER) ? HmmLearner.bestScale(scenarios) : 0;
    HmmLearner learner = new HmmLearner(scenarios, scale, start(request));
    Map<String, SituationModel> models = new LinkedHashMap<>();
    algorithms.forEach(algorithm -> models.put(algorithm, learner.model(algorithm)));
    return models;
  }

  private static Supplier<Hmm> start(TrainingRequest request) {
    return new Lazy<>(() -> SituationType.load(request.model()).model().hmm());
  }

  @Override
  public Evaluation evaluate(TrainingRequest request) {
    List<Scenario> data = read(request.data(), request);
    List<Scenario> test = request.test().isEmpty() ? data : read(request.test(), request);
    List<String> notes = new ArrayList<>();
    SituationEvaluation trial = new SituationEvaluation(request);
    List<SituationEvaluation.Fold> folds = new ArrayList<>();
    if (request.model() != null
        || request.options().containsKey("infected")
        || (request.test().isEmpty() && data.size() == 1)) {
      SituationType.Loaded loaded = SituationType.load(request.model());
      notes.add(
          "Measures "
              + Objects.requireNonNullElse(request.model(), "the shipped model")
              + " as it is. Give several scenarios and no model to train on all but one in turn.");
      test.forEach(scenario -> trial.measure(Map.of(loaded.id().name(), loaded.model()), scenario));
    } else if (request.test().isEmpty()) {
      notes.add(
          "Each of the " + data.size() + " files is measured with a model trained on the others.");
      folds.addAll(SituationEvaluation.Fold.of(data, List.of()));
    } else {
      notes.add(
          "Trained on "
              + Words.count(data.size(), "file")
              + " and measured on "
              + test.size()
              + " more.");
      folds.addAll(SituationEvaluation.Fold.of(data, test));
    }
    List<String> algorithms =
        request.algorithm() == null
            ? List.of(HmmLearner.FITTED, HmmLearner.WEIGHTED, HmmLearner.FIRST_ORDER)
            : List.of(request.algorithm());
    for (SituationEvaluation.Fold fold : folds) {
      Map<String, SituationModel> models = learn(fold.training(), algorithms, request);
      fold.test().forEach(scenario -> trial.measure(models, scenario));
    }
    notes.add(
        test.stream().allMatch(scenario -> scenario.labelled)
            ? "A host's true state in a step is the worst label among its alerts, and good if it"
                + " has none. Machines that mostly attack others are left out."
            : "Where a file has no labels, the true state is taken to be what the step's own alerts"
                + " stand for.");
    notes.add(
        "Forecasts see alerts only. The filter's figures are over the steps with a hostile alert or"
            + " label.");
    List<Table> tables = new ArrayList<>(trial.tables());
    if (!folds.isEmpty()
        && (request.algorithm() == null || algorithms.contains(HmmLearner.PAPER))) {
      tables.add(trial.byScale(folds, test, start(request)));
    }
    return new Evaluation(analysis(), notes, trial.methods(), tables);
  }

  @Override
  public Instances features(TrainingRequest request) {
    Instances steps = SituationModel.SCHEMA.dataset(analysis());
    for (HostTimeline timeline :
        HmmLearner.timelines(read(request.data(), request), HmmLearner.untrained(0))) {
      for (HostTimeline.Moment moment : timeline.moments) {
        double[] observed = new double[Symbol.COUNT];
        observed[moment.symbol().index] = 1;
        Instance row = Schema.row(observed, moment.truth().index);
        row.setWeight((double) moment.times());
        steps.add(row);
      }
    }
    return steps;
  }

  private static List<Scenario> read(List<Path> files, TrainingRequest request) {
    List<Scenario> scenarios =
        files.stream()
            .map(file -> Scenario.run(file, HmmLearner.untrained(0), request))
            .filter(scenario -> !scenario.targets().isEmpty())
            .toList();
    if (scenarios.isEmpty() && !files.isEmpty()) {
      throw new ModelException(
          "no alert in the data touches a home network; name yours with --option"
              + " home_networks=NETWORK");
    }
    return scenarios;
  }
}
