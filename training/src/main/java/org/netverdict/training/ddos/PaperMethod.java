package org.netverdict.training.ddos;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.netverdict.ml.ddos.CountFrame;
import org.netverdict.ml.ddos.FixedThreshold;
import org.netverdict.ml.ddos.MovingAverage;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.Predictor;
import org.netverdict.ml.model.Schema;
import org.netverdict.ml.network.ReluNetwork;
import org.netverdict.training.model.TrainingRequest;
import org.netverdict.training.model.WekaClassifiers;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.filters.Filter;
import weka.filters.supervised.instance.SMOTE;

/** The detectors of Machaka et al., which see a host's counts alone and know no baseline. */
enum PaperMethod {
  LOGISTIC("Logistic regression on the count", CountFrame.COUNT, "99.192%"),
  NETWORK("A ReLU network with 6 hidden units, on the count", CountFrame.COUNT, "99.414%"),
  NETWORK_FRAMES("The network on frames of 12 counts", CountFrame.COUNTS, "98.842%"),
  NETWORK_FRAMES_SD(
      "The network on frames and their deviation", CountFrame.COUNTS_AND_DEVIATION, "99.405%"),
  KMEANS(
      "Two clusters of counts, with the elbow check; needs no labels", CountFrame.COUNT, "96.76%"),
  KMEANS_LOGISTIC("Logistic regression on k-means's labels", CountFrame.COUNT, "100%"),
  KMEANS_NETWORK("The network on k-means's labels", CountFrame.COUNT, "100%"),
  KMEANS_NETWORK_FRAMES("The network on frames, on k-means's labels", CountFrame.COUNTS, "99.64%"),
  KMEANS_NETWORK_FRAMES_SD(
      "The network on frames and deviation, on k-means's labels",
      CountFrame.COUNTS_AND_DEVIATION,
      "99.69%"),
  EWMA(
      "More than one deviation from the moving average; needs no labels",
      CountFrame.COUNTS,
      "71.299%"),
  LDA("Linear discriminant analysis of the count", CountFrame.COUNT, "99.837%");

  private static final int MOST_ROWS = 20_000;

  /**
   * SMOTE takes quadratic time, and with more rare rows than this the classes are near enough even.
   */
  private static final int MOST_SMOTED = 4000;

  final String description;
  final CountFrame frame;
  final String paperAccuracy;

  PaperMethod(String description, CountFrame frame, String paperAccuracy) {
    this.description = description;
    this.frame = frame;
    this.paperAccuracy = paperAccuracy;
  }

  static Optional<PaperMethod> named(String algorithm) {
    return Stream.of(values()).filter(method -> method.algorithm().equals(algorithm)).findFirst();
  }

  String algorithm() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  boolean clusters() {
    return name().startsWith("KMEANS");
  }

  /** Trains on labelled series or, for the k-means methods, on the given clusters' labels. */
  Classifier train(
      List<CountSeries> series, Supplier<CountClusters> clusters, TrainingRequest request) {
    if (this == KMEANS) {
      return new FixedThreshold(clusters.get().boundary());
    }
    if (this == EWMA) {
      return new MovingAverage();
    }
    Instances rows = frame.schema().dataset("ddos " + algorithm());
    for (CountSeries one : series) {
      for (int i = 0; i < one.size(); i++) {
        boolean attack = clusters() ? one.level(i) > clusters.get().boundary() : one.isAttack(i);
        rows.add(Schema.row(frame.of(one.ratesUpTo(i)), attack ? 1 : 0));
      }
    }
    CountSeries.requireBothClasses(rows);
    rows.randomize(new Random(request.seed()));
    // The rarer class comes first, so that thinning a long table loses none of it.
    int rare = rows.attributeStats(rows.classIndex()).nominalCounts[1] * 2 < rows.size() ? 1 : 0;
    Instances kept = new Instances(rows, 0);
    rows.stream().filter(row -> row.classValue() == rare).limit(MOST_ROWS / 2).forEach(kept::add);
    rows.stream()
        .filter(row -> row.classValue() != rare)
        .limit(MOST_ROWS - kept.size())
        .forEach(kept::add);
    boolean smote = request.choice("smote", "yes", "no").equals("yes");
    Classifier trained =
        WekaClassifiers.train(
            learner(request.seed()), smote ? balanced(kept, rare, request.seed()) : kept);
    return this == LDA ? boundaryOf(trained, kept) : trained;
  }

  /** Weka's LDA cannot be saved. On one count it is a threshold, which can. */
  private Classifier boundaryOf(Classifier lda, Instances rows) {
    Predictor predictor = new Predictor(lda, frame.schema());
    double low = rows.attributeStats(0).numericStats.min;
    double high = rows.attributeStats(0).numericStats.max;
    while (high - low > 1e-6) {
      double middle = (low + high) / 2;
      if (predictor.distribution(new double[] {middle})[1] > 0.5) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return new FixedThreshold(low);
  }

  private static Instances balanced(Instances rows, int rare, long seed) {
    int few = rows.attributeStats(rows.classIndex()).nominalCounts[rare];
    if (few < 2 || few > MOST_SMOTED) {
      return rows;
    }
    try {
      SMOTE smote = new SMOTE();
      smote.setRandomSeed(Long.hashCode(seed));
      smote.setPercentage(Math.max(0, 100.0 * (rows.size() - 2 * few) / few));
      smote.setInputFormat(rows);
      return Filter.useFilter(rows, smote);
    } catch (Exception e) {
      throw new ModelException("SMOTE cannot balance these rows: " + e.getMessage(), e);
    }
  }

  private Classifier learner(long seed) {
    if (name().contains("NETWORK")) {
      ReluNetwork network = new ReluNetwork().hidden(6).keep(1).learningRate(0.01).steps(4000, 64);
      network.setSeed(Long.hashCode(seed));
      return network;
    }
    return WekaClassifiers.create(
        this == LDA ? "LDA" : "Logistic -R 0.001 -M 100", seed, List.of());
  }
}
