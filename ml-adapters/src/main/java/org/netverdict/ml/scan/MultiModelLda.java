package org.netverdict.ml.scan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weka.classifiers.AbstractClassifier;
import weka.core.Instance;
import weka.core.Instances;

/**
 * MM-LDA as a Weka classifier: three two-class LDAs, for normal against low SNR, normal against
 * congestion, and low SNR against congestion. The classes must come in that order.
 */
public final class MultiModelLda extends AbstractClassifier {
  private static final long serialVersionUID = 1;
  private static final int NEIGHBOURS = 5;
  private static final int MOST_NEIGHBOURS_KEPT = 500;

  private final int[] columns;
  private final boolean uncorrelated;
  private double[] normalValues = {};
  private Discriminant[] models = {};

  /**
   * An untrained classifier.
   *
   * @param columns the features to use, the mean RTT first
   * @param uncorrelated the paper's mode in which the last of them is replaced by its mean distance
   *     to the nearest normal training values
   */
  public MultiModelLda(int[] columns, boolean uncorrelated) {
    this.columns = columns.clone();
    this.uncorrelated = uncorrelated && columns.length > 1;
  }

  @Override
  public void buildClassifier(Instances data) {
    if (uncorrelated) {
      double[] all =
          data.stream()
              .filter(row -> row.classValue() == 0)
              .mapToDouble(row -> row.value(columns[columns.length - 1]))
              .filter(Double::isFinite)
              .sorted()
              .toArray();
      int stride = all.length / MOST_NEIGHBOURS_KEPT + 1;
      normalValues =
          IntStream.range(0, all.length / stride).mapToDouble(i -> all[i * stride]).toArray();
    }
    List<List<double[]>> byClass = new ArrayList<>();
    for (int label = 0; label < 3; label++) {
      int wanted = label;
      byClass.add(
          data.stream()
              .filter(row -> row.classValue() == wanted)
              .map(row -> select(row.toDoubleArray()))
              .toList());
      if (byClass.get(label).isEmpty()) {
        throw new IllegalArgumentException(
            "no terminal is labelled " + data.classAttribute().value(label));
      }
    }
    models =
        new Discriminant[] {
          new Discriminant(byClass.get(0), byClass.get(1)),
          new Discriminant(byClass.get(0), byClass.get(2)),
          new Discriminant(byClass.get(1), byClass.get(2))
        };
  }

  /**
   * A terminal is abnormal when model 1 or model 2 says so; model 3 only tells the causes apart.
   */
  public ScanScorer.Scores scores(double[] features) {
    double[] selected = select(features);
    return new ScanScorer.Scores(
        Math.min(models[0].score(selected), models[1].score(selected)), models[2].score(selected));
  }

  @Override
  public double[] distributionForInstance(Instance row) {
    ScanScorer.Scores scores = scores(row.toDoubleArray());
    double normal = 1 / (1 + Math.exp(-scores.normal()));
    double lowSnr = 1 / (1 + Math.exp(-scores.lowSnr()));
    return new double[] {normal, (1 - normal) * lowSnr, (1 - normal) * (1 - lowSnr)};
  }

  private double[] select(double[] features) {
    double[] selected = new double[columns.length];
    Arrays.setAll(selected, i -> features[columns[i]]);
    if (uncorrelated) {
      double value = selected[columns.length - 1];
      selected[columns.length - 1] =
          Arrays.stream(normalValues)
              .map(normal -> Math.abs(normal - value))
              .sorted()
              .limit(NEIGHBOURS)
              .average()
              .orElse(Double.NaN);
    }
    return selected;
  }
}
