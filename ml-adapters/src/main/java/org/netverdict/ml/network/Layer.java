package org.netverdict.ml.network;

import java.io.Serializable;
import java.util.Random;

/**
 * A fully connected layer. Weights are stored one row per input, with the biases as a last row, so
 * that every loop adds a multiple of one array to another: the JIT vectorises that, and an input
 * that ReLU has set to zero costs nothing.
 */
final class Layer implements Serializable {
  private static final long serialVersionUID = 1;

  final float[][] weights;

  /** Draws Xavier's uniform weights; biases start at zero. */
  Layer(int inputs, int outputs, Random random) {
    weights = new float[inputs + 1][outputs];
    double limit = Math.sqrt(6.0 / (inputs + outputs));
    for (int input = 0; input < inputs; input++) {
      for (int output = 0; output < outputs; output++) {
        weights[input][output] = (float) random.nextDouble(-limit, limit);
      }
    }
  }

  int inputs() {
    return weights.length - 1;
  }

  int outputs() {
    return weights[0].length;
  }

  float[] apply(float[] input) {
    float[] output = weights[inputs()].clone();
    addRows(weights, input, output);
    return output;
  }

  /** Adds each row, times its factor, to the sum. Four at a time spares most writes to the sum. */
  static void addRows(float[][] rows, float[] factors, float[] sum) {
    int[] used = new int[factors.length + 1];
    int count = 0;
    for (int row = 0; row < factors.length; row++) {
      used[count] = row;
      count += factors[row] != 0 ? 1 : 0;
    }
    int next = 0;
    for (; next + 4 <= count; next += 4) {
      addFour(rows, factors, used, next, sum);
    }
    for (; next < count; next++) {
      addScaled(rows[used[next]], factors[used[next]], sum);
    }
  }

  private static void addFour(float[][] rows, float[] factors, int[] used, int from, float[] sum) {
    float[] first = rows[used[from]];
    float[] second = rows[used[from + 1]];
    float[] third = rows[used[from + 2]];
    float[] fourth = rows[used[from + 3]];
    float a = factors[used[from]];
    float b = factors[used[from + 1]];
    float c = factors[used[from + 2]];
    float d = factors[used[from + 3]];
    for (int i = 0; i < sum.length; i++) {
      sum[i] = sum[i] + a * first[i] + b * second[i] + c * third[i] + d * fourth[i];
    }
  }

  static void addScaled(float[] values, float factor, float[] sum) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * values[i];
    }
  }

  static void rectify(float[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] = Math.max(0, values[i]);
    }
  }

  static double[] softmax(float[] scores) {
    double highest = Double.NEGATIVE_INFINITY;
    for (float score : scores) {
      highest = Math.max(highest, score);
    }
    double[] shares = new double[scores.length];
    double total = 0;
    for (int i = 0; i < scores.length; i++) {
      // StrictMath keeps training and verdicts the same on every processor.
      shares[i] = StrictMath.exp(scores[i] - highest);
      total += shares[i];
    }
    for (int i = 0; i < shares.length; i++) {
      shares[i] /= total;
    }
    return shares;
  }
}
