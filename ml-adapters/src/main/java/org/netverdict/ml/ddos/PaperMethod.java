package org.netverdict.ml.ddos;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.netverdict.ml.model.Schema;
import org.netverdict.ml.model.TrainingRequest;
import org.netverdict.ml.model.WekaClassifiers;
import org.netverdict.ml.network.ReluNetwork;
import org.netverdict.ml.scan.PooledLda;
import weka.classifiers.Classifier;
import weka.core.Instances;

/** The detectors of Machaka et al., which see a host's counts alone and know no baseline. */
enum PaperMethod {
  LOGISTIC("Logistic regression on the count", Frame.COUNT, "99.192%"),
  NETWORK("A ReLU network with 6 hidden units, on the count", Frame.COUNT, "99.414%"),
  NETWORK_FRAMES("The network on frames of 12 counts", Frame.COUNTS, "98.842%"),
  NETWORK_FRAMES_SD(
      "The network on frames and their deviation", Frame.COUNTS_AND_DEVIATION, "99.405%"),
  KMEANS("Two clusters of counts, with the elbow check; needs no labels", Frame.COUNT, "96.76%"),
  KMEANS_LOGISTIC("Logistic regression on k-means's labels", Frame.COUNT, "100%"),
  KMEANS_NETWORK("The network on k-means's labels", Frame.COUNT, "100%"),
  KMEANS_NETWORK_FRAMES("The network on frames, on k-means's labels", Frame.COUNTS, "99.64%"),
  KMEANS_NETWORK_FRAMES_SD(
      "The network on frames and deviation, on k-means's labels",
      Frame.COUNTS_AND_DEVIATION,
      "99.69%"),
  EWMA("More than one deviation from the moving average; needs no labels", Frame.COUNTS, "71.299%"),
  LDA("Linear discriminant analysis of the count", Frame.COUNT, "99.837%");

  private static final int MOST_ROWS = 20_000;

  final String description;
  final Frame frame;
  final String paperAccuracy;

  PaperMethod(String description, Frame frame, String paperAccuracy) {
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
  Classifier train(List<Series> series, Supplier<Clusters> clusters, TrainingRequest request) {
    if (this == KMEANS) {
      return new FixedThreshold(clusters.get().boundary());
    }
    if (this == EWMA) {
      return new MovingAverage();
    }
    Instances rows = frame.schema().dataset("ddos " + algorithm());
    for (Series one : series) {
      for (int i = 0; i < one.size(); i++) {
        boolean attack = clusters() ? one.level(i) > clusters.get().boundary() : one.isAttack(i);
        rows.add(Schema.row(frame.of(one.ratesUpTo(i)), attack ? 1 : 0));
      }
    }
    Series.requireBothClasses(rows);
    rows.randomize(new Random(request.seed()));
    // The rarer class comes first, so that thinning a long table loses none of it.
    int rare = rows.attributeStats(rows.classIndex()).nominalCounts[1] * 2 < rows.size() ? 1 : 0;
    Instances kept = new Instances(rows, 0);
    rows.stream().filter(row -> row.classValue() == rare).limit(MOST_ROWS / 2).forEach(kept::add);
    rows.stream()
        .filter(row -> row.classValue() != rare)
        .limit(MOST_ROWS - kept.size())
        .forEach(kept::add);
    if (request.choice("smote", "yes", "no").equals("yes")) {
      Smote.balance(kept, rare, request.seed());
    }
    return WekaClassifiers.train(learner(request.seed()), kept);
  }

  private Classifier learner(long seed) {
    if (name().contains("NETWORK")) {
      ReluNetwork network = new ReluNetwork().hidden(6).keep(1).learningRate(0.01).steps(4000, 64);
      network.setSeed(Long.hashCode(seed));
      return network;
    }
    return this == LDA
        ? new PooledLda()
        : WekaClassifiers.create("Logistic -R 0.001 -M 100", seed, List.of());
  }
}
