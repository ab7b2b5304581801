package org.netverdict.ml.ddos;

import java.util.Map;
import org.netverdict.ml.model.Evaluation;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.Trainer;
import org.netverdict.ml.model.TrainingRequest;
import weka.core.Instances;

/** Trains and evaluates the ddos models. */
public final class DdosTrainer implements Trainer {
  static final String DEFAULT = "baseline-forest";

  @Override
  public String analysis() {
    return DdosType.NAME;
  }

  @Override
  public Map<String, String> algorithms() {
    return Map.of(DEFAULT, "A forest on each rate beside its host's baseline");
  }

  @Override
  public Map<String, String> options() {
    return Map.of("simulate", "counts, all or nothing: the simulated traffic to train on as well");
  }

  @Override
  public Model train(TrainingRequest request) {
    return BaselineTraining.train(request);
  }

  @Override
  public Evaluation evaluate(TrainingRequest request) {
    throw new ModelException("the ddos model cannot be evaluated yet");
  }

  @Override
  public Instances features(TrainingRequest request) {
    return BaselineTraining.lesson(request).counts;
  }
}
