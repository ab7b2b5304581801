package org.netverdict.training.scan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.netverdict.ml.model.Schema;
import org.netverdict.training.model.Table;
import org.netverdict.training.model.WekaClassifiers;
import weka.classifiers.functions.Logistic;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;
import weka.core.matrix.Matrix;

/**
 * The paper's choice of one feature to go with the mean RTT: Pearson correlation, regression for
 * the mode, chi-squared, and recursive elimination.
 *
 * @param ranking the features that reached the elimination, best first
 * @param rSquared how much of the mean RTT the correlated features explain
 */
record FeatureSelection(List<Integer> ranking, double rSquared, Table table) {
  private static final int MEAN_RTT = 0;
  private static final double MODERATE_CORRELATION = 0.5;
  private static final double SIGNIFICANT_R_SQUARED = 0.8;
  private static final int KEPT_BY_CHI_SQUARED = 3;

  static FeatureSelection of(Instances data) {
    List<Integer> candidates =
        IntStream.range(1, data.classIndex())
            .filter(column ->
                data.attributeStats(column).missingCount * 2 < data.size()
                    && data.variance(column) > 0)
            .boxed()
            .toList();
    List<Instance> rows =
        data.stream().filter(row -> candidates.stream().noneMatch(row::isMissing)).toList();
    Map<Integer, Double> correlation = new TreeMap<>();
    candidates.forEach(column ->
        correlation.put(
            column, Utils.correlation(values(rows, MEAN_RTT), values(rows, column), rows.size())));
    List<Integer> correlated =
        candidates.stream()
            .filter(column -> correlation.getOrDefault(column, 0.0) >= MODERATE_CORRELATION)
            .toList();
    Map<Integer, Double> chiSquared = chiSquared(rows, candidates);
    List<Integer> important =
        (correlated.isEmpty() ? candidates : correlated)
            .stream()
                .sorted(Comparator.comparingDouble(column -> -chiSquared.getOrDefault(column, 0.0)))
                .limit(KEPT_BY_CHI_SQUARED)
                .toList();
    List<Integer> ranking = eliminate(rows, important);
    Table table =
        Table.of(
            "Feature selection", "feature", "correlation with mean RTT", "chi-squared", "rank");
    correlation.forEach((column, value) ->
        table.add(
            data.attribute(column).name(),
            value,
            chiSquared.getOrDefault(column, 0.0),
            ranking.contains(column) ? ranking.indexOf(column) + 1 : "-"));
    return new FeatureSelection(ranking, rSquared(rows, correlated), table);
  }

  boolean isCorrelated() {
    return rSquared >= SIGNIFICANT_R_SQUARED;
  }

  /** The mean RTT and the best other feature, if the data has any. */
  int[] columns() {
    return ranking.isEmpty() ? new int[] {MEAN_RTT} : new int[] {MEAN_RTT, ranking.get(0)};
  }

  private static double rSquared(List<Instance> rows, List<Integer> columns) {
    if (columns.isEmpty()) {
      return 0;
    }
    Matrix inputs =
        new Matrix(
            rows.stream()
                .map(row ->
                    DoubleStream.concat(
                            DoubleStream.of(1), columns.stream().mapToDouble(row::value))
                        .toArray())
                .toArray(double[][]::new));
    double[] actual = values(rows, MEAN_RTT);
    double[] coefficients =
        inputs.regression(new Matrix(actual, actual.length), 1e-8).getCoefficients();
    double fit =
        Utils.correlation(
            actual,
            inputs.times(new Matrix(coefficients, coefficients.length)).getColumnPackedCopy(),
            actual.length);
    return fit * fit;
  }

  /** Equations 2 to 4: each feature's column against what the row and column totals predict. */
  private static Map<Integer, Double> chiSquared(List<Instance> rows, List<Integer> columns) {
    double[] rowTotals =
        rows.stream().mapToDouble(row -> columns.stream().mapToDouble(row::value).sum()).toArray();
    double total = Utils.sum(rowTotals);
    Map<Integer, Double> statistics = new TreeMap<>();
    for (int column : columns) {
      double[] observed = values(rows, column);
      double share = Utils.sum(observed) / total;
      double statistic = 0;
      for (int i = 0; i < observed.length; i++) {
        double expected = rowTotals[i] * share;
        statistic +=
            expected > 0 ? (observed[i] - expected) * (observed[i] - expected) / expected : 0;
      }
      statistics.put(column, statistic);
    }
    return statistics;
  }

  /** Algorithm 1, with logistic regression of abnormal against normal. All features span 0 to 1. */
  private static List<Integer> eliminate(List<Instance> rows, List<Integer> columns) {
    List<Integer> left = new ArrayList<>(columns);
    Deque<Integer> ranking = new ArrayDeque<>();
    while (left.size() > 1) {
      Instances data =
          new Schema(left.stream().map(String::valueOf).toList(), List.of("normal", "abnormal"))
              .dataset("elimination");
      rows.forEach(row ->
          data.add(
              Schema.row(
                  left.stream().mapToDouble(row::value).toArray(), row.classValue() == 0 ? 0 : 1)));
      Logistic logistic = new Logistic();
      logistic.setRidge(1);
      double[][] coefficients = WekaClassifiers.train(logistic, data).coefficients();
      double[] weights =
          IntStream.range(0, left.size())
              .mapToDouble(i -> Math.abs(coefficients[i + 1][0]))
              .toArray();
      ranking.addFirst(left.remove(/* index */ Utils.minIndex(weights)));
    }
    left.forEach(ranking::addFirst);
    return List.copyOf(ranking);
  }

  private static double[] values(List<Instance> rows, int column) {
    return rows.stream().mapToDouble(row -> row.value(column)).toArray();
  }
}
