package org.netverdict.ml.ddos;

import java.util.List;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.TrainingRequest;
import org.netverdict.ml.model.WekaClassifiers;
import weka.classifiers.Classifier;
import weka.core.Instances;

/** Trains the default model, on labelled count tables together with simulated traffic. */
final class BaselineTraining {
  private static final String FOREST = "RandomForest -I 15 -M 6 -depth 16 -K 8";
  private static final int SIMULATED_TABLES = 2000;
  private static final int SIMULATED_CAPTURES = 3200;

  private BaselineTraining() {}

  static Model train(List<Series> series, TrainingRequest request) {
    String algorithm = request.algorithmOr(DdosTrainer.DEFAULT);
    boolean forecaster = ForecastTraining.FORECASTERS.contains(algorithm);
    Model.Builder model = Model.builder(DdosType.NAME, algorithm, CountFeatures.SCHEMA, request);
    if (forecaster) {
      return model
          .classifier(ModelScorer.FORECAST, ForecastTraining.train(algorithm, request.seed()))
          .build();
    }
    Classifier counts = learner(algorithm, request);
    String simulate = request.choice("simulate", "counts", "all", "nothing");
    Lesson lesson = lesson(series, request);
    Dice dice = new Dice(request.seed());
    for (int i = 0; i < SIMULATED_TABLES && !simulate.equals("nothing"); i++) {
      new SimulatedCounts(dice).teach(lesson);
      lesson.next();
    }
    Series.requireBothClasses(lesson.counts);
    model.classifier(Model.MAIN, WekaClassifiers.train(counts, lesson.counts));
    if (simulate.equals("all")) {
      model.classifier(
          ModelScorer.FLOWS,
          WekaClassifiers.train(learner(algorithm, request), simulatedFlows(request)));
      model.classifier(
          ModelScorer.FORECAST, ForecastTraining.train(ForecastTraining.LOGISTIC, request.seed()));
    }
    return model.build();
  }

  static Lesson lesson(List<Series> series, TrainingRequest request) {
    Lesson lesson = new Lesson(request.rules().get());
    Series.merged(series).forEach(lesson::teach);
    lesson.next();
    return lesson;
  }

  private static Instances simulatedFlows(TrainingRequest request) {
    Lesson lesson = new Lesson(request.rules().get());
    Dice dice = new Dice(request.seed());
    for (int i = 0; i < SIMULATED_CAPTURES; i++) {
      new SimulatedFlows(dice).teach(lesson);
      lesson.next();
    }
    return lesson.flows;
  }

  private static Classifier learner(String algorithm, TrainingRequest request) {
    return WekaClassifiers.create(
        algorithm.equals(DdosTrainer.DEFAULT) ? FOREST : algorithm,
        request.seed(),
        new DdosTrainer().algorithms().keySet());
  }
}
