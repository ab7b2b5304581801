package org.netverdict.training.scan;

import java.util.Arrays;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.netverdict.ml.scan.MultiModelLda;
import org.netverdict.training.model.WekaClassifiers;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** The ways in which training data is thinned before MM-LDA sees it. */
final class TrainingFilters {
  private static final int SLICES = 10;
  private static final double SLICE_ACCURACY = 0.95;

  /** The mean RTT feature of a terminal that is slower than usual by half the noise. */
  private static final double LEAST_SYMPTOM = 0.2;

  private TrainingFilters() {}

  /** Drops terminals labelled as faulty that were no slower: they teach nothing about the fault. */
  static Instances withSymptoms(Instances data) {
    return keep(data, row -> row.classValue() == 0 || row.value(0) >= LEAST_SYMPTOM);
  }

  /** Section 4.4: drops samples whose RTT strays from their class by more than its variance. */
  static Instances byVariance(Instances data) {
    double[] means = new double[data.numClasses()];
    double[] variances = new double[data.numClasses()];
    for (int label = 0; label < means.length; label++) {
      int wanted = label;
      double[] values =
          data.stream()
              .filter(row -> row.classValue() == wanted)
              .mapToDouble(row -> row.value(0))
              .toArray();
      means[label] = Utils.mean(values);
      variances[label] = values.length > 1 ? Utils.variance(values) : 0;
    }
    return keep(
        data,
        row ->
            Utils.smOrEq(
                Math.pow(row.value(0) - means[(int) row.classValue()], 2),
                variances[(int) row.classValue()]));
  }

  /**
   * Section 6.2.5: trains on each random slice alone, and drops the slices whose model tells normal
   * from abnormal less than 95% of the time. If none would be left, all are.
   */
  static Instances bySlices(Instances data, Supplier<MultiModelLda> learner, long seed) {
    int slices =
        Math.min(
            SLICES,
            Arrays.stream(data.attributeStats(data.classIndex()).nominalCounts).min().orElse(0));
    if (slices < 2) {
      return data;
    }
    Instances shuffled = new Instances(data);
    shuffled.randomize(new Random(seed));
    shuffled.stratify(slices);
    Instances kept = new Instances(data, 0);
    for (int i = 0; i < slices; i++) {
      Instances slice = shuffled.testCV(slices, i);
      MultiModelLda model = WekaClassifiers.train(learner.get(), slice);
      long right =
          data.stream()
              .filter(row ->
                  (model.scores(row.toDoubleArray()).normal() >= 0) == (row.classValue() == 0))
              .count();
      if (right >= SLICE_ACCURACY * data.size()) {
        kept.addAll(slice);
      }
    }
    return kept.isEmpty() ? data : kept;
  }

  private static Instances keep(Instances data, Predicate<Instance> which) {
    Instances kept = new Instances(data, 0);
    data.stream().filter(which).forEach(kept::add);
    return kept;
  }
}
