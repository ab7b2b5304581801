package org.netverdict.training.ddos;

import java.util.List;
import org.netverdict.ml.ddos.CountFeatures;
import org.netverdict.ml.ddos.DdosType;
import org.netverdict.ml.ddos.FloodModel;
import org.netverdict.ml.model.Model;
import org.netverdict.training.model.TrainingRequest;
import org.netverdict.training.model.WekaClassifiers;
import weka.classifiers.Classifier;

/**
 * Trains the default model, on labelled count tables and recorded flows, together with simulated
 * traffic.
 */
final class ForestTraining {
  private static final String FOREST = "RandomForest -I 15 -M 6 -depth 16 -K 8";
  private static final int SIMULATED_TABLES = 2000;

  private ForestTraining() {}

  /** Trains the parts for which there is data. The others stay as shipped. */
  static Model train(
      List<CountSeries> series, List<RecordedFlows> recordings, TrainingRequest request) {
    String algorithm = request.algorithmOr(DdosTrainer.DEFAULT);
    boolean forecaster = ForecastTraining.FORECASTERS.contains(algorithm);
    Model.Builder model = request.modelBuilder(DdosType.NAME, algorithm, CountFeatures.SCHEMA);
    if (forecaster) {
      return model
          .classifier(FloodModel.FORECAST, ForecastTraining.train(algorithm, request.seed()))
          .build();
    }
    String simulate = request.choice("simulate", "counts", "all", "nothing");
    if (!series.isEmpty()) {
      model.classifier(
          Model.MAIN, ofCounts(series, algorithm, !simulate.equals("nothing"), request));
    }
    if (!recordings.isEmpty() || simulate.equals("all")) {
      model.classifier(FloodModel.FLOWS, new FlowTraining(recordings, request).onAll());
    }
    if (simulate.equals("all")) {
      model.classifier(
          FloodModel.FORECAST, ForecastTraining.train(ForecastTraining.LOGISTIC, request.seed()));
    }
    return model.build();
  }

  private static Classifier ofCounts(
      List<CountSeries> series, String algorithm, boolean simulate, TrainingRequest request) {
    Classifier counts = learner(algorithm, request);
    FeatureRecorder recorder = record(series, request);
    RandomDraws draws = new RandomDraws(request.seed());
    for (int i = 0; i < SIMULATED_TABLES && simulate; i++) {
      new SimulatedCounts(draws).teach(recorder);
      recorder.next();
    }
    CountSeries.requireBothClasses(recorder.counts);
    return WekaClassifiers.train(counts, recorder.counts);
  }

  static FeatureRecorder record(List<CountSeries> series, TrainingRequest request) {
    FeatureRecorder recorder = new FeatureRecorder(request.rules().get());
    CountSeries.merged(series).forEach(recorder::teach);
    recorder.next();
    return recorder;
  }

  private static Classifier learner(String algorithm, TrainingRequest request) {
    return WekaClassifiers.create(
        algorithm.equals(DdosTrainer.DEFAULT) ? FOREST : algorithm,
        request.seed(),
        new DdosTrainer().algorithms().keySet());
  }
}
