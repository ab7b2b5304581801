package org.netverdict.training.scan;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.netverdict.core.Severity;
import org.netverdict.core.Site;
import org.netverdict.core.Words;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.rule.Thresholds;
import org.netverdict.core.state.State;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.Schema;
import org.netverdict.ml.scan.CellScan;
import org.netverdict.ml.scan.MultiModelLda;
import org.netverdict.ml.scan.PooledLda;
import org.netverdict.ml.scan.ScanBaseline;
import org.netverdict.ml.scan.ScanHistories;
import org.netverdict.ml.scan.ScanObservation;
import org.netverdict.training.model.LabelledScans;
import org.netverdict.training.model.TrainingRequest;
import org.netverdict.training.model.WekaClassifiers;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.Utils;

/** Turns labelled scans into features, and features into a trained classifier. */
final class ScanLearner {
  static final String MM_LDA = "mm-lda";
  static final List<String> OUTCOMES =
      List.of("normal", "low_snr", "congestion", "port_blocking", "no_connection", "degraded");

  /** The paper's comparison classifiers, as Weka has them. */
  private static final Map<String, String> WEKA =
      Map.of(
          "lda",
          PooledLda.class.getName(),
          "cart",
          "REPTree",
          "knn",
          "IBk -K 5",
          "nb",
          "NaiveBayes",
          "lr",
          "Logistic -R 0.01",
          "svm",
          "SMO");

  private final TrainingRequest request;

  ScanLearner(TrainingRequest request) {
    this.request = request;
  }

  static Map<String, String> algorithms() {
    Map<String, String> algorithms = new LinkedHashMap<>();
    algorithms.put(
        MM_LDA, "three two-class LDAs in cascade, with feature selection and training filters");
    algorithms.put("lda", "one three-class linear discriminant");
    algorithms.put("cart", "a pruned binary decision tree");
    algorithms.put("knn", "five nearest neighbours");
    algorithms.put("nb", "Gaussian naive Bayes");
    algorithms.put("lr", "logistic regression");
    algorithms.put("svm", "a linear support vector machine");
    return algorithms;
  }

  List<HostScan> read(List<Path> files) {
    List<HostScan> scans = LabelledScans.read(files, request);
    for (HostScan scan : scans) {
      if (!scan.label().isEmpty() && !OUTCOMES.contains(scan.label())) {
        throw new ModelException(
            "terminal "
                + Words.quoted(scan.host().toString())
                + " has the label "
                + Words.quoted(scan.label())
                + Words.suggestion(scan.label(), OUTCOMES));
      }
    }
    return scans;
  }

  /** Replays the scans as the analysis would see them, with the labels deciding what is healthy. */
  Instances features(List<HostScan> scans) {
    Thresholds thresholds = request.rules().get().thresholds();
    ScanHistories baselines = new ScanHistories(Site.DEFAULT, State.inMemory());
    Instances data = ScanBaseline.SCHEMA.dataset("netverdict-scan");
    for (List<CellScan> round : CellScan.rounds(scans, Site.DEFAULT)) {
      for (CellScan cell : round) {
        baselines.add(cell);
        for (ScanObservation seen : baselines.observeNext(cell.name(), thresholds)) {
          String label = seen.result().label();
          int index =
              ScanBaseline.SCHEMA
                  .classes()
                  .indexOf(label.equals("port_blocking") ? "normal" : label);
          if (seen.isTimed() && index >= 0) {
            data.add(Schema.row(seen.features(), index));
          }
          baselines.learn(seen, label.isEmpty() ? "normal" : label, Severity.LOW);
        }
      }
    }
    return data;
  }

  Classifier train(String algorithm, Instances all) {
    Instances data = TrainingFilters.withSymptoms(all);
    int[] counts = data.attributeStats(data.classIndex()).nominalCounts;
    if (counts[Utils.minIndex(counts)] == 0) {
      throw new ModelException(
          "no terminal to train on is labelled "
              + data.classAttribute().value(Utils.minIndex(counts))
              + "; the data needs normal terminals, and low_snr and congestion ones that are slower"
              + " than their earlier scans or their cell");
    }
    return algorithm.equalsIgnoreCase(MM_LDA)
        ? multiModel(data)
        : WekaClassifiers.train(
            WekaClassifiers.create(
                WEKA.getOrDefault(algorithm.toLowerCase(Locale.ROOT), algorithm),
                request.seed(),
                algorithms().keySet()),
            data);
  }

  private MultiModelLda multiModel(Instances all) {
    FeatureSelection selection = FeatureSelection.of(all);
    int[] columns =
        switch (request.choice("features", "selected", "all", "mean")) {
          case "all" -> IntStream.range(0, all.classIndex()).toArray();
          case "mean" -> new int[] {0};
          default -> selection.columns();
        };
    String mode = request.choice("mode", "auto", "correlated", "uncorrelated");
    Supplier<MultiModelLda> learner =
        () ->
            new MultiModelLda(
                columns,
                mode.equals("auto") ? !selection.isCorrelated() : mode.equals("uncorrelated"));
    String filter = request.choice("filter", "both", "variance", "slices", "none");
    Instances data = all;
    if (filter.equals("both") || filter.equals("variance")) {
      data = TrainingFilters.byVariance(data);
    }
    if (filter.equals("both") || filter.equals("slices")) {
      data = TrainingFilters.bySlices(data, learner, request.seed());
    }
    return WekaClassifiers.train(learner.get(), data);
  }
}
