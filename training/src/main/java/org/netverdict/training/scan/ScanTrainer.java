package org.netverdict.training.scan;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.netverdict.core.event.HostScan;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.scan.ScanAnalysisType;
import org.netverdict.ml.scan.ScanBaseline;
import org.netverdict.training.model.Evaluation;
import org.netverdict.training.model.Trainer;
import org.netverdict.training.model.TrainingRequest;
import weka.core.Instances;

/** Trains and evaluates the scan analysis's classifier. */
public final class ScanTrainer implements Trainer {
  @Override
  public String analysis() {
    return ScanAnalysisType.NAME;
  }

  @Override
  public Map<String, String> algorithms() {
    return ScanLearner.algorithms();
  }

  @Override
  public Map<String, String> options() {
    return new TreeMap<>(
        Map.of(
            "features",
                "MM-LDA's features: selected (the mean RTT and the best other), all or mean",
            "mode", "MM-LDA's mode: auto, correlated or uncorrelated",
            "filter", "MM-LDA's training filters: both, variance, slices or none",
            "add_rtt_ms", "evaluation: milliseconds added to every RTT of the test data",
            "history", "evaluation: yes, or no to judge every scan at first sight"));
  }

  @Override
  public Model train(TrainingRequest request) {
    ScanLearner learner = new ScanLearner(request);
    String algorithm = request.algorithmOr(ScanLearner.MM_LDA);
    List<HostScan> scans = learner.read(request.data());
    Model.Builder model =
        request
            .modelBuilder(analysis(), algorithm, ScanBaseline.SCHEMA)
            .classifier(Model.MAIN, learner.train(algorithm, learner.features(scans)));
    new ScanEvaluation(request, scans)
        .heldOut(algorithm)
        .ifPresent(result -> {
          model.score("mean recall", result.meanRecall());
          result
              .classes()
              .forEach(figures -> model.score("recall " + figures.name(), figures.recall()));
        });
    return model.build();
  }

  @Override
  public Evaluation evaluate(TrainingRequest request) {
    return new ScanEvaluation(request, new ScanLearner(request).read(request.data())).run();
  }

  @Override
  public Instances features(TrainingRequest request) {
    ScanLearner learner = new ScanLearner(request);
    return learner.features(learner.read(request.data()));
  }
}
