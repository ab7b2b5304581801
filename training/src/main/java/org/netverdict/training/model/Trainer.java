package org.netverdict.training.model;

import java.util.Map;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelException;
import weka.core.Instances;

/**
 * Trains and evaluates the models of one analysis; found by {@link ServiceLoader}. Stateless. The
 * same request gives the same result. Unusable data or options throw {@link ModelException}.
 */
public interface Trainer {
  /** The analysis's name, as in verdicts. */
  String analysis();

  /** Each algorithm's name and a line about it, the default first. */
  Map<String, String> algorithms();

  /** Each key that {@code --option} takes and a line about it. Any other key is refused. */
  default Map<String, String> options() {
    return Map.of();
  }

  /** Trains the requested algorithm, or the default one, on the request's data. */
  Model train(TrainingRequest request);

  /**
   * Measures the requested algorithm, or all of them, on data they were not trained on, beside the
   * trivial baseline. If the request names a model file, measures that model.
   */
  Evaluation evaluate(TrainingRequest request);

  /** The labelled features exactly as a classifier for this analysis sees them. */
  Instances features(TrainingRequest request);

  /** Those features in Weka's file format. */
  default String arff(TrainingRequest request) {
    return features(request).toString();
  }

  /** Every trainer in the build, by analysis. */
  static SortedMap<String, Trainer> all() {
    SortedMap<String, Trainer> trainers = new TreeMap<>();
    ServiceLoader.load(Trainer.class).forEach(trainer -> trainers.put(trainer.analysis(), trainer));
    return trainers;
  }
}
