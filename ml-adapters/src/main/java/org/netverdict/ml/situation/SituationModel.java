package org.netverdict.ml.situation;

import org.netverdict.ml.model.Schema;

/**
 * The filter and the forecast, as a model file holds them.
 *
 * @param lags for each order from 1 to 4, what the state that many steps back adds to the next
 *     one's probabilities: in the paper, that order's transition matrix times its weight
 * @param scale how many alerts make a step, or 0 if a step is a minute
 */
@SuppressWarnings("ArrayRecordComponent")
public record SituationModel(Hmm hmm, double[][][] lags, int scale) {
  public static final String ANALYSIS = "situation";
  public static final int ORDERS = 4;
  public static final int HORIZON = 3;
  public static final Schema SCHEMA =
      new Schema(
          Symbol.ALL.stream().map(Symbol::toString).toList(),
          Stage.ALL.stream().map(Stage::toString).toList());

  /** Iterates the forecast from the latest beliefs, newest first, to each step of the horizon. */
  public double[][] forecast(double[][] recent) {
    double[][] ahead = new double[HORIZON][];
    for (int step = 0; step < HORIZON; step++) {
      double[] next = new double[Stage.COUNT];
      for (int lag = 0; lag < ORDERS; lag++) {
        double[] belief = lag < step ? ahead[step - 1 - lag] : recent[lag - step];
        for (int from = 0; from < Stage.COUNT; from++) {
          double[] row = lags[lag][from];
          for (int to = 0; to < Stage.COUNT; to++) {
            next[to] += belief[from] * row[to];
          }
        }
      }
      ahead[step] = normalise(next);
    }
    return ahead;
  }

  /** Makes a distribution of the values in place, taking negative ones as 0. */
  public static double[] normalise(double[] values) {
    double sum = 0;
    for (int i = 0; i < values.length; i++) {
      values[i] = Math.max(0, values[i]);
      sum += values[i];
    }
    for (int i = 0; i < values.length; i++) {
      values[i] /= sum;
    }
    return values;
  }
}
