package org.netverdict.ml.ddos;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/**
 * Scores flows by the highest probability that the classifier gives them or any lesser amount of
 * the same traffic, so that more of an attack never scores lower.
 */
public final class MonotoneScore {
  private static final int MOST_REMEMBERED = 20_000;

  private final ToDoubleFunction<double[]> classifier;
  private final Map<List<Double>, Double> remembered = new HashMap<>();

  public MonotoneScore(ToDoubleFunction<double[]> classifier) {
    this.classifier = classifier;
  }

  /** Takes {@link FlowFeatures}. */
  public double of(double[] features) {
    List<Double> key = DoubleStream.of(features).boxed().toList();
    Double known = remembered.get(key);
    if (known != null) {
      return known;
    }
    double highest = classifier.applyAsDouble(features);
    for (int i = 0; i < FlowFeatures.GROWING; i++) {
      if (features[i] > 0 && features[i] < FlowFeatures.NO_HISTORY) {
        double[] less = features.clone();
        less[i]--;
        highest = Math.max(highest, of(less));
      }
    }
    if (remembered.size() >= MOST_REMEMBERED) {
      remembered.clear();
    }
    remembered.put(key, highest);
    return highest;
  }
}
