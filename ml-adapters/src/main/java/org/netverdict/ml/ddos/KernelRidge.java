package org.netverdict.ml.ddos;

import java.util.Arrays;
import weka.classifiers.AbstractClassifier;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.matrix.Matrix;

/** Kernel ridge regression of a two-class label, with a Gaussian kernel. Cubic in the rows. */
public final class KernelRidge extends AbstractClassifier {
  private static final long serialVersionUID = 1;
  private static final double RIDGE = 1;
  private static final double GAMMA = 0.25;

  private double[][] rows = {};
  private double[] weights = {};

  @Override
  public void buildClassifier(Instances data) {
    rows = data.stream().map(KernelRidge::features).toArray(double[][]::new);
    Matrix gram = new Matrix(rows.length, rows.length);
    for (int i = 0; i < rows.length; i++) {
      for (int j = 0; j < rows.length; j++) {
        gram.set(i, j, kernel(rows[i], rows[j]) + (i == j ? RIDGE : 0));
      }
    }
    weights =
        gram.solve(new Matrix(data.attributeToDoubleArray(data.classIndex()), rows.length))
            .getColumnPackedCopy();
  }

  @Override
  public double[] distributionForInstance(Instance row) {
    double[] features = features(row);
    double sum = 0;
    for (int i = 0; i < rows.length; i++) {
      sum += weights[i] * kernel(rows[i], features);
    }
    double probability = Math.max(0, Math.min(1, sum));
    return new double[] {1 - probability, probability};
  }

  private static double kernel(double[] from, double[] to) {
    double distance = 0;
    for (int i = 0; i < from.length; i++) {
      distance += (from[i] - to[i]) * (from[i] - to[i]);
    }
    return Math.exp(-GAMMA * distance);
  }

  private static double[] features(Instance row) {
    return Arrays.copyOf(row.toDoubleArray(), row.classIndex());
  }
}
