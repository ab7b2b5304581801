package org.netverdict.ml.network;

import java.io.Serializable;
import java.util.Arrays;
import weka.core.Instance;
import weka.core.Instances;

/** Maps each attribute's training range to [0, 1], clamps what lies outside, and marks a gap. */
final class MinMaxScale implements Serializable {
  private static final long serialVersionUID = 1;
  private static final float MISSING = -0.5f;

  private final int classIndex;
  private final double[] lowest;
  private final double[] highest;

  MinMaxScale(Instances data) {
    classIndex = data.classIndex();
    lowest = new double[data.numAttributes() - 1];
    highest = new double[lowest.length];
    Arrays.fill(lowest, Double.POSITIVE_INFINITY);
    Arrays.fill(highest, Double.NEGATIVE_INFINITY);
    for (Instance row : data) {
      for (int i = 0; i < lowest.length; i++) {
        double value = value(row, i);
        if (Double.isFinite(value)) {
          lowest[i] = Math.min(lowest[i], value);
          highest[i] = Math.max(highest[i], value);
        }
      }
    }
  }

  float[] apply(Instance row) {
    float[] scaled = new float[lowest.length];
    for (int i = 0; i < scaled.length; i++) {
      double value = value(row, i);
      // An attribute that never varied in training stays 0: its weights have learnt nothing.
      if (highest[i] > lowest[i]) {
        double share = (value - lowest[i]) / (highest[i] - lowest[i]);
        scaled[i] = Double.isNaN(value) ? MISSING : (float) Math.max(0, Math.min(1, share));
      }
    }
    return scaled;
  }

  private double value(Instance row, int feature) {
    return row.value(feature < classIndex ? feature : feature + 1);
  }
}
