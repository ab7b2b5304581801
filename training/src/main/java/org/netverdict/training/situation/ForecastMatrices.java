package org.netverdict.training.situation;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.netverdict.ml.situation.SituationModel;
import org.netverdict.ml.situation.Stage;
import weka.core.matrix.Matrix;

/** The three ways of making a model's forecast matrices. */
final class ForecastMatrices {
  /** How many steps' worth of evidence it takes to pull a fitted row away from the first order. */
  private static final double RIDGE = 500;

  private ForecastMatrices() {}

  static double[][][] firstOrder(HmmCounts counts) {
    return weighted(counts, new double[] {1, 0, 0, 0});
  }

  /** The paper's: each order's transition matrix times its weight. */
  static double[][][] weighted(HmmCounts counts, double[] weights) {
    double[][][] lags = new double[SituationModel.ORDERS][Stage.COUNT][Stage.COUNT];
    for (int lag = 0; lag < lags.length; lag++) {
      HmmCounts.addTo(lags[lag], counts.transitions(lag + 1), weights[lag]);
    }
    return lags;
  }

  /** Returns the normalised autocorrelations of the state, for orders 1 to 4. */
  static double[] autocorrelationWeights(HmmCounts counts) {
    double[] weights = new double[SituationModel.ORDERS];
    Arrays.setAll(weights, lag -> Math.abs(correlation(counts.moves[lag])));
    return SituationModel.normalise(weights);
  }

  private static double correlation(double[][] pairs) {
    double total = 0;
    double sum = 0;
    double squares = 0;
    double products = 0;
    for (int from = 0; from < Stage.COUNT; from++) {
      for (int to = 0; to < Stage.COUNT; to++) {
        total += pairs[from][to];
        sum += pairs[from][to] * from;
        squares += pairs[from][to] * from * from;
        products += pairs[from][to] * from * to;
      }
    }
    double centre = sum * sum / total;
    return (products - centre) / (squares - centre);
  }

  /** Fits all four matrices at once by least squares, which is to minimise the Brier score. */
  static double[][][] fitted(HmmCounts counts, List<HostTimeline> timelines, boolean labelled) {
    int size = SituationModel.ORDERS * Stage.COUNT;
    double[][] gram = new double[size][size];
    double[][] moments = new double[size][Stage.COUNT];
    for (int i = 0; i < size; i++) {
      gram[i][i] = RIDGE;
    }
    double[][] firstOrder = counts.transitions(1);
    for (int from = 0; from < Stage.COUNT; from++) {
      for (int to = 0; to < Stage.COUNT; to++) {
        moments[from][to] = RIDGE * firstOrder[from][to];
      }
    }
    for (HostTimeline timeline : timelines) {
      for (int step = 0; step + 1 < timeline.moments.size(); step++) {
        double[] inputs =
            Stream.of(timeline.recent(step)).flatMapToDouble(Arrays::stream).toArray();
        HostTimeline.Moment next = timeline.moments.get(step + 1);
        double[] target = labelled ? next.visible().certain() : next.belief();
        addProducts(gram, inputs, inputs, timeline.moments.get(step).times());
        addProducts(moments, inputs, target, timeline.moments.get(step).times());
      }
    }
    double[][] solved = new Matrix(gram).solve(new Matrix(moments)).getArray();
    double[][][] lags = new double[SituationModel.ORDERS][][];
    Arrays.setAll(
        lags, lag -> Arrays.copyOfRange(solved, lag * Stage.COUNT, (lag + 1) * Stage.COUNT));
    return lags;
  }

  private static void addProducts(double[][] sum, double[] left, double[] right, long times) {
    for (int i = 0; i < left.length; i++) {
      for (int j = 0; j < right.length && left[i] != 0; j++) {
        sum[i][j] += times * left[i] * right[j];
      }
    }
  }
}
