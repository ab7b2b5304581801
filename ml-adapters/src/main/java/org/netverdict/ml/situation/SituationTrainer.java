package org.netverdict.ml.situation;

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
import org.netverdict.ml.model.Evaluation;
import org.netverdict.ml.model.Lazy;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.Schema;
import org.netverdict.ml.model.Table;
import org.netverdict.ml.model.Trainer;
import org.netverdict.ml.model.TrainingRequest;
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
        Learner.FITTED, "a step is a minute; orders 1 to 4, fitted together by least squares");
    algorithms.put(
        Learner.WEIGHTED, "a step is a minute; orders 1 to 4, weighted by autocorrelation");
    algorithms.put(Learner.FIRST_ORDER, "a step is a minute; the first order alone");
    algorithms.put(
        Learner.PAPER,
        "the paper's: weighted, and a step is the number of alerts with the most entropy");
    return algorithms;
  }

  @Override
  public Map<String, String> options() {
    return Map.of(
        "home_networks", "the data's home networks, parted by commas; default: the private ranges");
  }

  @Override
  public Model train(TrainingRequest request) {
    String algorithm = request.algorithmOr(Learner.FITTED);
    Function<List<Scenario>, SituationModel> learning =
        scenarios -> requireNonNull(learn(scenarios, List.of(algorithm), request).get(algorithm));
    List<Scenario> data = read(request.data(), request);
    Valuation valuation = new Valuation(request.rules().get().thresholds());
    Errors own = new Errors(valuation);
    Errors same = new Errors(valuation);
    if (data.size() <= MOST_FOLDS && data.stream().allMatch(scenario -> scenario.labelled)) {
      for (Trial.Fold fold : Trial.Fold.of(data, read(request.test(), request))) {
        SituationModel model = learning.apply(fold.training());
        List<Timeline> timelines = Learner.timelines(fold.test(), model);
        own.add(timelines, Errors.Forecaster.of(model));
        same.add(timelines, Errors.Forecaster.sameAsNow());
      }
    }
    return Model.builder(analysis(), algorithm, SituationModel.SCHEMA, request)
        .parameters(learning.apply(data))
        .score("brier", own.brier(1))
        .score("brier_same_as_now", same.brier(1))
        .build();
  }

  private static Map<String, SituationModel> learn(
      List<Scenario> scenarios, List<String> algorithms, TrainingRequest request) {
    int scale = algorithms.contains(Learner.PAPER) ? Learner.bestScale(scenarios) : 0;
    Learner learner = new Learner(scenarios, scale, start(request));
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
    Trial trial = new Trial(request);
    List<Trial.Fold> folds = new ArrayList<>();
    if (request.model() != null || (request.test().isEmpty() && data.size() == 1)) {
      SituationAnalysis.Loaded loaded = SituationType.load(request.model());
      notes.add(
          "Measures "
              + Objects.requireNonNullElse(request.model(), "the shipped model")
              + " as it is. Give several scenarios and no model to train on all but one in turn.");
      test.forEach(scenario -> trial.measure(Map.of(loaded.id().name(), loaded.model()), scenario));
    } else if (request.test().isEmpty()) {
      notes.add(
          "Each of the " + data.size() + " files is measured with a model trained on the others.");
      folds.addAll(Trial.Fold.of(data, List.of()));
    } else {
      notes.add(
          "Trained on "
              + Words.count(data.size(), "file")
              + " and measured on "
              + test.size()
              + " more.");
      folds.addAll(Trial.Fold.of(data, test));
    }
    List<String> algorithms =
        request.algorithm() == null
            ? List.of(Learner.FITTED, Learner.WEIGHTED, Learner.FIRST_ORDER)
            : List.of(request.algorithm());
    for (Trial.Fold fold : folds) {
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
    if (!folds.isEmpty() && (request.algorithm() == null || algorithms.contains(Learner.PAPER))) {
      tables.add(trial.byScale(folds, test, start(request)));
    }
    return new Evaluation(analysis(), notes, trial.methods(), tables);
  }

  @Override
  public Instances features(TrainingRequest request) {
    Instances steps = SituationModel.SCHEMA.dataset(analysis());
    for (Timeline timeline :
        Learner.timelines(read(request.data(), request), Learner.untrained(0))) {
      for (Timeline.Moment moment : timeline.moments) {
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
            .map(file -> Scenario.run(file, Learner.untrained(0), request))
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
