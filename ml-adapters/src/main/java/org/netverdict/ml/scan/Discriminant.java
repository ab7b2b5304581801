package org.netverdict.ml.scan;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import weka.core.matrix.Matrix;

/** One two-class LDA: the paper's equations 9 to 17, with each class centred on its mean. */
final class Discriminant implements Serializable {
  private static final long serialVersionUID = 1;

  /** Keeps the covariance invertible when features are constant or move together. */
  private static final double RIDGE = 1e-3;

  // By bit mask of the features present: Nmap gives only the mean RTT, and leaving a feature out of
  // the means and covariance is exact for a normal distribution, as filling it in is not.
  private final double[][] weights;
  private final double[] midpoint;
  private final double logPriorOdds;

  /** Fits the score that is positive for the first class and negative for the second. */
  Discriminant(List<double[]> first, List<double[]> second) {
    this(first, second, List.of(first, second));
  }

  /** The same, with the covariance pooled over the given classes. */
  Discriminant(List<double[]> first, List<double[]> second, List<List<double[]>> pooled) {
    int size = first.get(0).length;
    double[] firstMean = means(first);
    double[] secondMean = means(second);
    midpoint =
        IntStream.range(0, size).mapToDouble(i -> (firstMean[i] + secondMean[i]) / 2).toArray();
    logPriorOdds = StrictMath.log((double) first.size() / second.size());
    Matrix covariance =
        pooled.stream()
            .map(Discriminant::scatter)
            .reduce(Matrix::plus)
            .orElseThrow()
            .times(1.0 / pooled.stream().mapToInt(List::size).sum())
            .plus(Matrix.identity(size, size).times(RIDGE));
    Matrix difference = new Matrix(firstMean, size).minus(new Matrix(secondMean, size));
    weights = new double[1 << size][size];
    for (int mask = 1; mask < weights.length; mask++) {
      int[] present =
          BitSet.valueOf(new long[] {mask}).stream()
              .filter(i -> !Double.isNaN(midpoint[i]))
              .toArray();
      if (present.length > 0) {
        Matrix solved =
            covariance.getMatrix(present, present).solve(difference.getMatrix(present, 0, 0));
        for (int i = 0; i < present.length; i++) {
          weights[mask][present[i]] = solved.get(i, 0);
        }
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

  private static double[] means(List<double[]> rows) {
    return IntStream.range(0, rows.get(0).length)
        .mapToDouble(i ->
            rows.stream()
                .mapToDouble(row -> row[i])
                .filter(Double::isFinite)
                .average()
                .orElse(Double.NaN))
        .toArray();
  }

  private static Matrix scatter(List<double[]> rows) {
    double[] mean = means(rows);
    double[][] sums = new double[mean.length][mean.length];
    for (double[] row : rows) {
      for (int i = 0; i < mean.length; i++) {
        for (int j = 0; j < mean.length; j++) {
          double product = (row[i] - mean[i]) * (row[j] - mean[j]);
          sums[i][j] += Double.isNaN(product) ? 0 : product;
        }
      }
    }
    return new Matrix(sums);
  }
}
