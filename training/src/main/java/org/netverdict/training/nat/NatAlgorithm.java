package org.netverdict.training.nat;

import java.util.List;
import java.util.function.Supplier;
import org.netverdict.ml.nat.ProbeTree;
import org.netverdict.ml.nat.ResponseForest;
import org.netverdict.ml.network.ReluNetwork;
import org.netverdict.training.model.WekaClassifiers;
import weka.classifiers.Classifier;
import weka.core.Instances;

/**
 * A classifier that {@code --algorithm} can name.
 *
 * @param quick whether a thousand splits take seconds, not minutes
 */
record NatAlgorithm(
    String name, String about, String paper, boolean quick, Supplier<Classifier> untrained) {
  static final String DEFAULT = "forest";

  /** The paper's six classifiers and DT-FS, the default first. */
  static List<NatAlgorithm> all(long seed, int maxProbes) {
    return List.of(
        new NatAlgorithm(
            DEFAULT,
            "a random forest of 100 trees",
            "F1 0.947",
            true,
            () -> new ResponseForest(seed)),
        new NatAlgorithm(
            "tree",
            "one CART decision tree",
            "F1 0.942",
            true,
            () -> new ProbeTree(Integer.MAX_VALUE, seed)),
        new NatAlgorithm(
            ProbeTree.PART,
            "a tree whose paths ask for few ports",
            "F1 0.942, 30 probes",
            true,
            () -> new ProbeTree(maxProbes, seed)),
        weka("lr", "logistic regression", "F1 0.926", "Logistic -R 1 -C -M 50", seed),
        weka("svm", "a linear support vector machine", "F1 0.892", "SMO", seed),
        weka("knn", "five nearest neighbours", "F1 0.925", "IBk -K 5", seed),
        new NatAlgorithm(
            "mlp",
            "a network with 32 hidden units",
            "F1 0.927",
            false,
            () -> {
              ReluNetwork network =
                  new ReluNetwork().hidden(32).keep(1).learningRate(0.005).steps(600, 32);
              network.setSeed(Long.hashCode(seed));
              return network;
            }));
  }

  static NatAlgorithm named(String name, List<NatAlgorithm> known, long seed) {
    return known.stream()
        .filter(algorithm -> algorithm.name().equalsIgnoreCase(name))
        .findFirst()
        .orElse(
            new NatAlgorithm(
                name,
                "",
                "",
                false,
                () ->
                    WekaClassifiers.create(
                        name, seed, known.stream().map(NatAlgorithm::name).toList())));
  }

  Classifier train(Instances data) {
    return WekaClassifiers.train(untrained.get(), data);
  }

  private static NatAlgorithm weka(
      String name, String about, String paper, String specification, long seed) {
    return new NatAlgorithm(
        name, about, paper, false, () -> WekaClassifiers.create(specification, seed, List.of()));
  }
}
