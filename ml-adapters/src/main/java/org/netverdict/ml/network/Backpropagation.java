package org.netverdict.ml.network;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Sums the gradient of the cross-entropy loss over one batch, with inverted dropout. */
final class Backpropagation {
  private final Layer[] layers;
  private final float keep;
  private final SplittableRandom random;
  private final float[][][] gradients;
  private final float[][][] transposed;

  Backpropagation(Layer[] layers, double keep, long seed) {
    this.layers = layers;
    this.keep = (float) keep;
    random = new SplittableRandom(seed);
    gradients = new float[layers.length][][];
    transposed = new float[layers.length][][];
    for (int i = 0; i < layers.length; i++) {
      gradients[i] = new float[layers[i].inputs() + 1][layers[i].outputs()];
      transposed[i] = new float[layers[i].outputs()][layers[i].inputs()];
    }
  }

  /** Clears the sums and takes in the layers' present weights. */
  void startBatch() {
    for (int i = 0; i < layers.length; i++) {
      for (float[] row : gradients[i]) {
        Arrays.fill(row, 0);
      }
      for (int input = 0; input < layers[i].inputs(); input++) {
        float[] row = layers[i].weights[input];
        for (int output = 0; output < row.length; output++) {
          transposed[i][output][input] = row[output];
        }
      }
    }
  }

  /** Adds one example's gradient and returns its loss. */
  double add(float[] example, int label) {
    int last = layers.length - 1;
    float[][] inputs = new float[layers.length][];
    inputs[0] = example;
    for (int i = 0; i < last; i++) {
      inputs[i + 1] = layers[i].apply(inputs[i]);
      Layer.rectify(inputs[i + 1]);
      dropOut(inputs[i + 1]);
    }
    double[] shares = Layer.softmax(layers[last].apply(inputs[last]));
    float[] error = new float[shares.length];
    for (int i = 0; i < error.length; i++) {
      // An error too small to matter would turn into subnormal floats, which are very slow.
      double difference = shares[i] - (i == label ? 1 : 0);
      error[i] = Math.abs(difference) < 1e-9 ? 0 : (float) difference;
    }
    for (int i = last; i > 0; i--) {
      accumulate(gradients[i], inputs[i], error);
      error = errorBefore(i, inputs[i], error);
    }
    accumulate(gradients[0], example, error);
    return -Math.log(shares[label]);
  }

  float[][] gradient(int layer) {
    return gradients[layer];
  }

  private void dropOut(float[] units) {
    for (int i = 0; keep < 1 && i < units.length; i++) {
      if (units[i] != 0) {
        units[i] = random.nextFloat() < keep ? units[i] / keep : 0;
      }
    }
  }

  private static void accumulate(float[][] gradient, float[] input, float[] error) {
    for (int i = 0; i < input.length; i++) {
      if (input[i] != 0) {
        Layer.addScaled(error, input[i], gradient[i]);
      }
    }
    Layer.addScaled(error, 1, gradient[input.length]);
  }

  private float[] errorBefore(int layer, float[] input, float[] error) {
    float[] before = new float[input.length];
    Layer.addRows(transposed[layer], error, before);
    for (int i = 0; i < before.length; i++) {
      before[i] = input[i] > 0 ? before[i] / keep : 0;
    }
    return before;
  }
}
