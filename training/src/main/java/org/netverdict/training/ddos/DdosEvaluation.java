package org.netverdict.training.ddos;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.netverdict.core.Words;
import org.netverdict.core.event.CountSample;
import org.netverdict.ml.ddos.CountFeatures;
import org.netverdict.ml.ddos.CountFrame;
import org.netverdict.ml.ddos.DdosType;
import org.netverdict.ml.ddos.FixedThreshold;
import org.netverdict.ml.ddos.FloodModel;
import org.netverdict.ml.ddos.FloodScorer;
import org.netverdict.ml.ddos.PastAttack;
import org.netverdict.ml.model.Lazy;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.Predictor;
import org.netverdict.ml.model.Schema;
import org.netverdict.training.model.Evaluation;
import org.netverdict.training.model.MethodResult;
import org.netverdict.training.model.Predictions;
import org.netverdict.training.model.Table;
import org.netverdict.training.model.TrainingRequest;
import org.netverdict.training.model.WekaClassifiers;
import weka.core.Instances;

/**
 * Compares the detectors, interval by interval and against true labels, and then the forecasters.
 */
final class DdosEvaluation {
  private static final double TRAINING_SHARE = 0.8;
  private static final int[] INTENSITIES = {2, 3, 5, 10, 20, 50};
  private static final int INCIDENT_PAUSE_SECONDS = 120;

  /** A method's answer for one row of a series. */
  private interface Detector {
    boolean isAttack(CountSeries series, int index);
  }

  private final TrainingRequest request;
  private final List<String> notes = new ArrayList<>();
  private final List<MethodResult> methods = new ArrayList<>();
  private final List<Table> tables = new ArrayList<>();
  private final Table errors =
      Table.of(
          "Errors, in per cent",
          "method",
          "accuracy",
          "false positives",
          "false negatives",
          "paper's accuracy");
  private final Table byIntensity =
      Table.of(
          "Recall by intensity",
          "method",
          "2 times",
          "3 times",
          "5 times",
          "10 times",
          "20 times",
          "50 times");
  private final List<CountSeries> labelled;
  private final List<CountSeries> training;
  private final List<CountSeries> judged;
  private final Instant testFrom;
  private final boolean injects;

  DdosEvaluation(TrainingRequest request) {
    this.request = request;
    List<CountSeries> data = CountSeries.required(request.data(), request);
    labelled = request.test().isEmpty() ? data : CountSeries.required(request.test(), request);
    String inject = request.choice("inject", "unlabelled", "yes", "no");
    injects =
        inject.equals("yes") || (inject.equals("unlabelled") && !CountSeries.hasAttack(labelled));
    RandomDraws draws = new RandomDraws(request.seed());
    judged = inject(labelled, draws);
    if (request.test().isEmpty()) {
      List<CountSample> rows = CountSeries.merged(judged);
      Instant cut = rows.get((int) (rows.size() * TRAINING_SHARE)).time();
      testFrom = cut;
      training =
          judged.stream()
              .map(one ->
                  new CountSeries(
                      one.rows().stream().filter(row -> row.time().isBefore(cut)).toList()))
              .filter(one -> one.size() > 0)
              .toList();
      notes.add(
          "Trained on the first 80% of the rows by time, and tested on the rest, from "
              + cut
              + ".");
    } else {
      testFrom = Instant.MIN;
      training = inject(data, draws);
      notes.add("Tested on the files of --test.");
    }
    if (training.isEmpty()) {
      throw new ModelException(
          "the tables have too few rows to hold some out; give a longer series");
    }
  }

  Evaluation run() {
    String only = request.algorithm();
    boolean all = only == null && request.model() == null;
    notes.add(
        "Every figure is against true labels. A false positive is normal traffic called an"
            + " attack.");
    if (all || request.model() != null || DdosTrainer.DEFAULT.equals(only)) {
      measurePipeline(
          request.model() == null ? DdosTrainer.DEFAULT : "model", FloodModel.of(request.model()));
    } else if (only != null
        && PaperMethod.named(only).isEmpty()
        && !ForecastTraining.FORECASTERS.contains(only)) {
      measurePipeline(only, new FloodModel(ForestTraining.train(training, List.of(), request)));
    }
    Lazy<CountClusters> clusters = new Lazy<>(() -> new CountClusters(training, request));
    for (PaperMethod method : PaperMethod.values()) {
      if (all || method.algorithm().equals(only)) {
        measurePaper(method, clusters);
      }
    }
    measureThreshold();
    tables.add(0, errors);
    if (injects) {
      tables.add(1, byIntensity);
    }
    if (all || (only != null && only.startsWith("kmeans"))) {
      tables.add(clusters.get().elbow());
    }
    List<String> forecasters =
        ForecastTraining.FORECASTERS.stream().filter(name -> all || name.equals(only)).toList();
    if (!forecasters.isEmpty()) {
      List<List<PastAttack>> episodes =
          labelled.stream()
              .map(one -> one.episodes(one::isAttack, INCIDENT_PAUSE_SECONDS))
              .toList();
      tables.add(ForecastTraining.compare(forecasters, episodes, request.seed()));
    }
    return new Evaluation(DdosType.NAME, notes.stream().distinct().toList(), methods, tables);
  }

  private List<CountSeries> inject(List<CountSeries> series, RandomDraws draws) {
    if (!injects) {
      return series;
    }
    double share = request.number("injected_share", 0.1, 0.001, 0.9);
    int least = (int) request.number("least_intensity", 2, 2, 50);
    int[] intensities = Arrays.stream(INTENSITIES).filter(times -> times >= least).toArray();
    notes.add(
        "The paper's protocol: the counts of %s%% of the intervals, chosen at random, were multiplied by one of %s."
            .formatted(Words.number(100 * share), Arrays.toString(intensities)));
    return series.stream().map(one -> one.injected(share, intensities, draws)).toList();
  }

  private void measurePipeline(String name, FloodScorer scorer) {
    CountReplay replay = new CountReplay(judged, scorer, request.rules().get());
    measure(name, "", (series, index) -> replay.calledAttack(series.rows().get(index)));
    notes.add(
        name
            + " runs through the analysis and the rules, and learns its baselines from the rows as"
            + " they come."
            + (name.equals(DdosTrainer.DEFAULT)
                ? " It is the shipped model, not trained again on this data."
                : ""));
    if (!injects) {
      tables.add(IncidentCount.of(judged, replay.openings(), INCIDENT_PAUSE_SECONDS));
    }
  }

  private void measurePaper(PaperMethod method, Lazy<CountClusters> clusters) {
    try {
      Predictor predictor =
          new Predictor(method.train(training, clusters, request), method.frame.schema());
      measure(
          method.algorithm(),
          method.paperAccuracy,
          (series, index) ->
              predictor.distribution(method.frame.of(series.ratesUpTo(index)))[1] > 0.5);
    } catch (ModelException e) {
      notes.add(
          (method.clusters() ? "The k-means methods are" : "The supervised methods are")
              + " left out: "
              + e.getMessage()
              + ".");
    }
  }

  private void measureThreshold() {
    Instances rows = CountFrame.COUNT.schema().dataset("counts");
    training.forEach(one ->
        IntStream.range(0, one.size())
            .forEach(
                i -> rows.add(Schema.row(new double[] {one.level(i)}, one.isAttack(i) ? 1 : 0))));
    Predictor best =
        new Predictor(
            WekaClassifiers.train(new FixedThreshold(0), rows), CountFrame.COUNT.schema());
    measure(
        "fixed threshold",
        "",
        (series, index) -> best.distribution(new double[] {series.level(index)})[1] > 0.5);
    methods.add(methods.remove(methods.size() - 1).asBaseline());
  }

  private void measure(String name, String paper, Detector detector) {
    Predictions predictions = new Predictions(CountFeatures.SCHEMA.classes());
    Map<String, List<Boolean>> answers = new HashMap<>();
    for (CountSeries series : judged) {
      for (int i = 0; i < series.size(); i++) {
        CountSample row = series.rows().get(i);
        if (!row.time().isBefore(testFrom)) {
          boolean called = detector.isAttack(series, i);
          predictions.add(series.isAttack(i) ? 1 : 0, called ? 1 : 0);
          answers.computeIfAbsent(row.label(), label -> new ArrayList<>()).add(called);
        }
      }
    }
    MethodResult result =
        predictions.result(name).withPaper(paper.isEmpty() ? "" : "accuracy " + paper);
    methods.add(result);
    errors.add(
        name,
        100 * result.accuracy(),
        100 * (1 - result.of("normal").recall()),
        100 * (1 - result.of("attack").recall()),
        paper);
    List<Object> recalls = new ArrayList<>(List.of(name));
    for (int times : INTENSITIES) {
      recalls.add(
          answers.getOrDefault(CountSeries.RAISED + times, List.of()).stream()
              .mapToDouble(CountFeatures::flag)
              .average()
              .orElse(Double.NaN));
    }
    byIntensity.add(recalls.toArray());
  }
}
