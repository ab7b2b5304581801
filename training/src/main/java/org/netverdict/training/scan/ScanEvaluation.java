package org.netverdict.training.scan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.netverdict.core.ModelId;
import org.netverdict.core.Site;
import org.netverdict.core.Words;
import org.netverdict.core.event.HostScan;
import org.netverdict.ml.model.Lazy;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelFile;
import org.netverdict.ml.model.Predictor;
import org.netverdict.ml.scan.CellScan;
import org.netverdict.ml.scan.ScanAnalysisType;
import org.netverdict.ml.scan.ScanBaseline;
import org.netverdict.ml.scan.ScanScorer;
import org.netverdict.training.model.Evaluation;
import org.netverdict.training.model.MethodResult;
import org.netverdict.training.model.Table;
import org.netverdict.training.model.TrainingRequest;
import weka.core.Instance;
import weka.core.Instances;

/** Measures scan classifiers, with the real rules, on cells that they were not trained on. */
final class ScanEvaluation {
  private static final int FOLDS = 5;
  private static final Map<String, String> PAPER =
      Map.of(
          ScanLearner.MM_LDA,
          "mean recall 0.98 (1.00, 0.98, 0.97)",
          "lda",
          "0.90 normal and congestion, 0.17 low SNR",
          "cart",
          "0.99 congestion, fails the others",
          "knn",
          "0.95 within set 1",
          "nb",
          "under 0.70 within set 1",
          "lr",
          "under 0.70 within set 1",
          "svm",
          "under 0.70 within set 1");

  private record Split(List<HostScan> training, Lazy<Instances> features, List<HostScan> test) {}

  private final TrainingRequest request;
  private final ScanLearner learner;
  private final List<HostScan> data;
  private final List<HostScan> test;
  private final List<Split> splits = new ArrayList<>();

  ScanEvaluation(TrainingRequest request, List<HostScan> data) {
    this.request = request;
    this.learner = new ScanLearner(request);
    this.data = data;
    this.test = request.test().isEmpty() ? data : learner.read(request.test());
    if (!request.test().isEmpty()) {
      splits.add(split(data, test));
      return;
    }
    List<String> cells =
        data.stream()
            .map(ScanEvaluation::cell)
            .distinct()
            .sorted()
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.shuffle(cells, new Random(request.seed()));
    Map<String, Integer> foldOf = new HashMap<>();
    cells.forEach(cell -> foldOf.put(cell, foldOf.size() % FOLDS));
    for (int fold = 0; fold < Math.min(FOLDS, cells.size()); fold++) {
      Integer held = fold;
      Map<Boolean, List<HostScan>> parts =
          data.stream()
              .collect(Collectors.partitioningBy(scan -> held.equals(foldOf.get(cell(scan)))));
      splits.add(split(parts.getOrDefault(false, List.of()), parts.getOrDefault(true, List.of())));
    }
  }

  /** The algorithm's figures, unless some split has too little to train on. */
  Optional<MethodResult> heldOut(String algorithm) {
    return canTrain() ? Optional.of(trained(algorithm).result()) : Optional.empty();
  }

  Evaluation run() {
    List<String> notes = new ArrayList<>();
    List<ScanOutcomes> trials = new ArrayList<>();
    if (request.model() != null || request.algorithm() == null) {
      Model model = ModelFile.load(ScanAnalysisType.NAME, request.model(), ScanBaseline.SCHEMA);
      String name = (request.model() == null ? "shipped " : "given ") + model.card().algorithm();
      trials.add(new ScanOutcomes(name, request).judge(test, ScanScorer.of(model)));
      notes.add(
          "The %s was trained on %s; its figures count only if this is other data."
              .formatted(name, model.card().data()));
    }
    List<Table> tables = new ArrayList<>();
    if (request.algorithm() != null || (request.model() == null && canTrain())) {
      (request.algorithm() == null
              ? ScanLearner.algorithms().keySet()
              : Set.of(request.algorithm()))
          .forEach(algorithm -> trials.add(trained(algorithm)));
      notes.add(
          request.test().isEmpty()
              ? "The other methods are cross-validated in "
                  + splits.size()
                  + " folds, split by cell."
              : "The other methods are trained on the data and measured on the test files.");
      FeatureSelection selection =
          FeatureSelection.of(TrainingFilters.withSymptoms(learner.features(data)));
      notes.add(
          "The correlated features explain R-squared %s of the mean RTT: %s mode."
              .formatted(
                  Words.number(selection.rSquared()),
                  selection.isCorrelated() ? "correlated" : "uncorrelated"));
      tables.add(selection.table());
    } else if (request.model() == null) {
      notes.add(
          "No other method was trained: that needs normal, low_snr and congestion terminals in"
              + " several cells.");
    }
    ScanOutcomes trivial = new ScanOutcomes("mean + 4 sd", request);
    splits.forEach(split ->
        trivial.judge(
            split.test(), RttLimit.of(split.training().isEmpty() ? data : split.training())));
    notes.add(
        "At first sight, as in the paper, the likely cause of a terminal that is listed for a"
            + " rescan counts as its outcome.");
    notes.add(
        "Every method is followed by the scan rules. Terminals labelled low_snr or congestion that"
            + " gave no answer count only in the last table.");
    List<MethodResult> methods =
        new ArrayList<>(
            trials.stream()
                .map(ScanOutcomes::result)
                .map(result ->
                    result.withPaper(PAPER.getOrDefault(result.name().replace("shipped ", ""), "")))
                .toList());
    methods.add(trivial.result().asBaseline());
    trials.add(trivial);
    tables.add(ScanOutcomes.recallBySymptom(trials));
    return new Evaluation(ScanAnalysisType.NAME, notes, methods, tables);
  }

  private boolean canTrain() {
    return splits.stream()
        .map(split -> TrainingFilters.withSymptoms(split.features().get()))
        .allMatch(rows ->
            rows.stream().map(Instance::classValue).distinct().count() == rows.numClasses());
  }

  private ScanOutcomes trained(String algorithm) {
    ScanOutcomes trial = new ScanOutcomes(algorithm, request);
    for (Split split : splits) {
      Predictor predictor =
          new Predictor(learner.train(algorithm, split.features().get()), ScanBaseline.SCHEMA);
      trial.judge(split.test(), ScanScorer.of(predictor, new ModelId(algorithm, "")));
    }
    return trial;
  }

  private Split split(List<HostScan> training, List<HostScan> held) {
    return new Split(training, new Lazy<>(() -> learner.features(training)), held);
  }

  private static String cell(HostScan scan) {
    return CellScan.cellOf(scan, Site.DEFAULT);
  }
}
