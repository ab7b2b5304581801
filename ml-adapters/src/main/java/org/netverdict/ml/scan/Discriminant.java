package org.netverdict.ml.scan;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.Predictor;
import org.netverdict.ml.model.Schema;
import weka.classifiers.functions.LDA;
import weka.core.Instances;

/** One two-class LDA, the paper's equations 9 to 17, fitted by Weka for each set of features. */
final class Discriminant implements Serializable {
  private static final long serialVersionUID = 1;

  /** Keeps the covariance invertible when features are constant or move together. */
  private static final double RIDGE = 1e-3;

  private static final double STEP = 0.01;

  // By bit mask of the features present: Nmap gives only the mean RTT, and leaving a feature out of
  // the means and covariance is exact for a normal distribution, as filling it in is not.
  private final double[][] weights;
  private final double[] midpoint;
  private final double logPriorOdds;

  /** Fits the score that is positive for the first class and negative for the second. */
  Discriminant(List<double[]> first, List<double[]> second) {
    this(first, second, List.of());
  }

  /** The same, with the covariance pooled over further classes too. */
  Discriminant(List<double[]> first, List<double[]> second, List<List<double[]>> further) {
    List<List<double[]>> classes =
        Stream.concat(Stream.of(first, second), further.stream()).toList();
    int size = first.getFirst().length;
    midpoint =
        IntStream.range(0, size).mapToDouble(i -> (mean(first, i) + mean(second, i)) / 2).toArray();
    logPriorOdds = StrictMath.log((double) first.size() / second.size());
    weights = new double[1 << size][size];
    for (int mask = 1; mask < weights.length; mask++) {
      int[] present =
          BitSet.valueOf(new long[] {mask}).stream()
              .filter(i -> !Double.isNaN(midpoint[i]))
              .toArray();
      if (present.length > 0) {
        fit(classes, present, weights[mask]);
      }
    }
  }

  /** The first class's discriminant function less the second's. */
  double score(double[] features) {
    int mask = 0;
    for (int i = 0; i < features.length; i++) {
      mask |= Double.isNaN(features[i]) ? 0 : 1 << i;
    }
    double score = logPriorOdds;
    for (int i = 0; i < features.length; i++) {
      score += weights[mask][i] == 0 ? 0 : weights[mask][i] * (features[i] - midpoint[i]);
    }
    return score;
  }

  /** Weka's LDA shows no weights, but its log odds are linear, so a small step gives each. */
  private void fit(List<List<double[]>> classes, int[] present, double[] into) {
    Schema schema =
        new Schema(
            IntStream.of(present).mapToObj(String::valueOf).toList(),
            IntStream.range(0, classes.size()).mapToObj(String::valueOf).toList());
    Instances data = schema.dataset("discriminant");
    for (int label = 0; label < classes.size(); label++) {
      List<double[]> rows = classes.get(label);
      double[] means = IntStream.of(present).mapToDouble(i -> mean(rows, i)).toArray();
      for (double[] row : rows) {
        double[] centred = new double[present.length];
        Arrays.setAll(
            centred,
            i ->
                (Double.isNaN(row[present[i]]) ? means[i] : row[present[i]])
                    - midpoint[present[i]]);
        data.add(Schema.row(centred, label));
      }
    }
    LDA lda = new LDA();
    lda.setRidge(RIDGE);
    try {
      lda.buildClassifier(data);
    } catch (Exception e) {
      throw new ModelException("no discriminant fits this data: " + e.getMessage(), e);
    }
    Predictor predictor = new Predictor(lda, schema);
    for (int i = 0; i < present.length; i++) {
      double[] step = new double[present.length];
      step[i] = STEP;
      double[] chances = predictor.distribution(step);
      double weight = (StrictMath.log(chances[0] / chances[1]) - logPriorOdds) / STEP;
      // Rounding keeps the file the same on processors whose last digits differ.
      into[present[i]] = Math.rint(weight * 1e6) / 1e6;
    }
  }

  private static double mean(List<double[]> rows, int feature) {
    return rows.stream()
        .mapToDouble(row -> row[feature])
        .filter(Double::isFinite)
        .average()
        .orElse(Double.NaN);
  }
}
