package org.netverdict.ml.network;

/** Kingma and Ba's optimiser, with their constants, for one layer. */
final class Adam {
  private static final float MEAN_DECAY = 0.9f;
  private static final float SQUARE_DECAY = 0.999f;
  private static final float EPSILON = 1e-8f;

  /** Keeps the moments of an idle weight from decaying into subnormal floats, which are slow. */
  private static final float FLOOR = 1e-25f;

  private final float[][] weights;
  private final float[][] means;
  private final float[][] squares;
  private int steps;

  Adam(Layer layer) {
    weights = layer.weights;
    means = new float[weights.length][layer.outputs()];
    squares = new float[weights.length][layer.outputs()];
  }

  void step(float[][] gradientSum, int batchSize, double learningRate) {
    steps++;
    double biasCorrection =
        Math.sqrt(1 - StrictMath.pow(SQUARE_DECAY, steps))
            / (1 - StrictMath.pow(MEAN_DECAY, steps));
    for (int row = 0; row < weights.length; row++) {
      updateMoments(gradientSum[row], 1f / batchSize, means[row], squares[row]);
      descend(weights[row], means[row], squares[row], (float) (learningRate * biasCorrection));
    }
  }

  private static void updateMoments(float[] sum, float share, float[] mean, float[] square) {
    for (int i = 0; i < sum.length; i++) {
      float gradient = sum[i] * share;
      mean[i] = MEAN_DECAY * mean[i] + (1 - MEAN_DECAY) * gradient + FLOOR;
      square[i] = SQUARE_DECAY * square[i] + (1 - SQUARE_DECAY) * gradient * gradient + FLOOR;
    }
  }

  private static void descend(float[] weight, float[] mean, float[] square, float rate) {
    for (int i = 0; i < weight.length; i++) {
      weight[i] -= rate * mean[i] / ((float) Math.sqrt(square[i]) + EPSILON);
    }
  }
}
