package org.netverdict.training.ddos;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.netverdict.ml.ddos.DdosType;
import org.netverdict.ml.model.Lazy;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelException;
import org.netverdict.training.model.Evaluation;
import org.netverdict.training.model.Trainer;
import org.netverdict.training.model.TrainingRequest;
import weka.core.Instances;

/** Trains and evaluates the ddos models, on count tables and on recorded flows. */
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
            "simulated_events",
            "how many simulated floods and bursts the part for flows learns from",
            "smote",
            "yes or no: whether the paper's methods balance their classes",
            "inject",
            "unlabelled, yes or no: when evaluation raises counts, as in the paper",
            "injected_share",
            "the share of intervals that are raised (0.1)",
            "least_intensity",
            "the lowest of the factors 2, 3, 5, 10, 20 and 50 to raise by"));
  }

  @Override
  public Model train(TrainingRequest request) {
    String algorithm = request.algorithmOr(DEFAULT);
    List<RecordedFlows> recordings =
        algorithm.equals(DEFAULT) ? RecordedFlows.read(request.data(), request) : List.of();
    List<CountSeries> series =
        recordings.isEmpty()
            ? CountSeries.required(request.data(), request)
            : CountSeries.read(request.data(), request);
    PaperMethod method = PaperMethod.named(algorithm).orElse(null);
    if (method != null) {
      return request
          .modelBuilder(DdosType.NAME, algorithm, method.frame.schema())
          .classifier(
              Model.MAIN,
              method.train(series, new Lazy<>(() -> new CountClusters(series, request)), request))
          .build();
    }
    if (!series.isEmpty()
        && !CountSeries.hasAttack(series)
        && !ForecastTraining.FORECASTERS.contains(algorithm)) {
      throw new ModelException(
          "no attack is labelled in this traffic, so there is nothing to learn; label rows attack"
              + " or normal in a column \"label\", use --algorithm kmeans-logistic for unlabelled"
              + " traffic that holds floods, or keep the shipped model, which learns each host's"
              + " baseline by itself");
    }
    return ForestTraining.train(series, recordings, request);
  }

  @Override
  public Evaluation evaluate(TrainingRequest request) {
    List<RecordedFlows> recordings = RecordedFlows.read(request.data(), request);
    return recordings.isEmpty()
        ? new DdosEvaluation(request).run()
        : new FlowEvaluation(request).run(recordings);
  }

  @Override
  public Instances features(TrainingRequest request) {
    return ForestTraining.record(CountSeries.required(request.data(), request), request).counts;
  }
}
