package org.netverdict.ml.ddos;

import weka.classifiers.AbstractClassifier;
import weka.core.Instance;
import weka.core.Instances;

/** The paper's EWMA: a count more than one deviation from its frame's average, either way. */
public final class MovingAverage extends AbstractClassifier {
  private static final long serialVersionUID = 1;
  private static final double WEIGHT = 2.0 / (CountFrame.LENGTH + 1);

  /** There is nothing to learn. */
  @Override
  public void buildClassifier(Instances data) {}

  @Override
  public double classifyInstance(Instance row) {
    double mean = CountFrame.rate(row.value(0));
    double variance = 0;
    double last = mean;
    for (int i = 1; i < CountFrame.LENGTH; i++) {
      last = CountFrame.rate(row.value(i));
      double distance = last - mean;
      mean += WEIGHT * distance;
      variance = (1 - WEIGHT) * (variance + WEIGHT * distance * distance);
    }
    return Math.abs(last - mean) > Math.sqrt(variance) ? 1 : 0;
  }
}
