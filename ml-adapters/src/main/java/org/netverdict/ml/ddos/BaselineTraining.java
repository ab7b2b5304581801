package org.netverdict.ml.ddos;

import org.netverdict.core.event.CountSample;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.TrainingRequest;
import org.netverdict.ml.model.WekaClassifiers;
import weka.classifiers.Classifier;
import weka.core.Instances;

/** Trains the default model, on labelled count tables together with simulated traffic. */
final class BaselineTraining {
  private static final String FOREST = "RandomForest -I 20 -M 8 -depth 14 -K 5";
  private static final int SIMULATED_TABLES = 2500;
  private static final int SIMULATED_CAPTURES = 4000;

  private BaselineTraining() {}

  static Model train(TrainingRequest request) {
    String algorithm = request.algorithmOr(DdosTrainer.DEFAULT);
    Lesson lesson = lesson(request);
    Dice dice = new Dice(request.seed());
    String simulate = request.choice("simulate", "counts", "all", "nothing");
    for (int i = 0; i < SIMULATED_TABLES && !simulate.equals("nothing"); i++) {
      new SimulatedCounts(dice).teach(lesson);
      lesson.next();
    }
    Model.Builder model =
        Model.builder(DdosType.NAME, algorithm, CountFeatures.SCHEMA, request)
            .classifier(Model.MAIN, fit(algorithm, lesson.counts, request));
    if (simulate.equals("all")) {
      for (int i = 0; i < SIMULATED_CAPTURES; i++) {
        new SimulatedFlows(dice).teach(lesson);
        lesson.next();
      }
      model.classifier(ModelScorer.FLOWS, fit(algorithm, lesson.flows, request));
    }
    return model.build();
  }

  /** Returns the features of the request's own tables. */
  static Lesson lesson(TrainingRequest request) {
    Lesson lesson = new Lesson(request.rules().get());
    request
        .reader()
        .read(
            request.data(),
            event -> {
              if (event instanceof CountSample row) {
                lesson.teach(row);
              }
            });
    lesson.next();
    return lesson;
  }

  private static Classifier fit(String algorithm, Instances rows, TrainingRequest request) {
    String specification = algorithm.equals(DdosTrainer.DEFAULT) ? FOREST : algorithm;
    return WekaClassifiers.train(
        WekaClassifiers.create(
            specification, request.seed(), new DdosTrainer().algorithms().keySet()),
        rows);
  }
}
