package org.netverdict.training.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.Predictor;
import org.netverdict.ml.model.Schema;
import org.netverdict.ml.scan.ScanBaseline;
import org.netverdict.training.model.TrainingRequest;
import weka.core.Instances;
import weka.core.Utils;

class ScanLearnerTest {
  static Set<String> algorithms() {
    return ScanLearner.algorithms().keySet();
  }

  @ParameterizedTest
  @MethodSource("algorithms")
  void everyAlgorithmCanBeSavedAndTellsTheClassesApart(String algorithm) {
    Random random = new Random(1);
    Instances data = ScanBaseline.SCHEMA.dataset("three");
    for (int i = 0; i < 150; i++) {
      int label = i % 3;
      data.add(
          Schema.row(
              DoubleStream.generate(() -> Math.abs(random.nextGaussian(0.45 * label, 0.05)))
                  .limit(5)
                  .toArray(),
              label));
    }
    TrainingRequest request = TrainingRequest.of(List.of(), (_, _) -> {});

    Predictor predictor =
        request
            .modelBuilder("scan", algorithm, ScanBaseline.SCHEMA)
            .classifier(Model.MAIN, new ScanLearner(request).train(algorithm, data))
            .build()
            .predictor();

    for (int label = 0; label < 3; label++) {
      double[] features = new double[5];
      Arrays.fill(features, 0.02 + 0.44 * label);
      assertThat(Utils.maxIndex(predictor.distribution(features))).isEqualTo(label);
    }
  }
}
