package org.netverdict.ml.ddos;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.netverdict.ml.model.Evaluation;
import org.netverdict.ml.model.Lazy;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.Trainer;
import org.netverdict.ml.model.TrainingRequest;
import weka.core.Instances;

/** Trains and evaluates the ddos models on count tables. */
public final class DdosTrainer implements Trainer {
  static final String DEFAULT = "baseline-forest";

  @Override
  public String analysis() {
    return DdosType.NAME;
  }

  @Override
  public Map<String, String> algorithms() {
    Map<String, String> algorithms = new LinkedHashMap<>();
    algorithms.put(DEFAULT, "A forest on each rate beside its host's baseline");
    Stream.of(PaperMethod.values())
        .forEach(method -> algorithms.put(method.algorithm(), method.description));
    ForecastTraining.FORECASTERS.forEach(name ->
        algorithms.put(
            name, "A forecaster, trained on simulated schedules; detection stays as shipped"));
    return algorithms;
  }

  @Override
  public Map<String, String> options() {
    return new TreeMap<>(
        Map.of(
            "simulate",
                "counts, all or nothing: the simulated traffic that the forest also learns from",
            "smote", "yes or no: whether the paper's methods balance their classes",
            "inject", "unlabelled, yes or no: when evaluation raises counts, as in the paper",
            "injected_share", "the share of intervals that are raised (0.1)",
            "least_intensity", "the lowest of the factors 2, 3, 5, 10, 20 and 50 to raise by"));
  }

  @Override
  public Model train(TrainingRequest request) {
    List<Series> series = Series.read(request.data(), request);
    String algorithm = request.algorithmOr(DEFAULT);
    PaperMethod method = PaperMethod.named(algorithm).orElse(null);
    if (method != null) {
      return Model.builder(DdosType.NAME, algorithm, method.frame.schema(), request)
          .classifier(
              Model.MAIN,
              method.train(series, new Lazy<>(() -> new Clusters(series, request)), request))
          .build();
    }
    if (!Series.hasAttack(series) && !ForecastTraining.FORECASTERS.contains(algorithm)) {
      throw new ModelException(
          "no attack is labelled in this traffic, so there is nothing to learn; label rows attack"
              + " or normal in a column \"label\", use --algorithm kmeans-logistic for unlabelled"
              + " traffic that holds floods, or keep the shipped model, which learns each host's"
              + " baseline by itself");
    }
    return BaselineTraining.train(series, request);
  }

  @Override
  public Evaluation evaluate(TrainingRequest request) {
    return new DdosEvaluation(request).run();
  }

  @Override
  public Instances features(TrainingRequest request) {
    return BaselineTraining.lesson(Series.read(request.data(), request), request).counts;
  }
}
