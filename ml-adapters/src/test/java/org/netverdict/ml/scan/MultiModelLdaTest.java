package org.netverdict.ml.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.netverdict.ml.model.Schema;
import weka.core.Instances;

class MultiModelLdaTest {
  private static final Schema SCHEMA =
      new Schema(List.of("mean", "max"), ScanBaseline.SCHEMA.classes());

  @Test
  void aMissingFeatureIsLeftOutAsIfItHadNeverBeenMeasured() {
    Random random = new Random(1);
    Instances data = SCHEMA.dataset("three");
    for (int i = 0; i < 300; i++) {
      double mean = random.nextGaussian(0.4 * (i % 3), 0.1);
      data.add(Schema.row(new double[] {mean, random.nextGaussian(2 * mean, 0.1)}, i % 3));
    }
    MultiModelLda both = new MultiModelLda(new int[] {0, 1}, false);
    MultiModelLda one = new MultiModelLda(new int[] {0}, false);
    both.buildClassifier(data);
    one.buildClassifier(data);

    double[] meanOnly = {0.3, Double.NaN};
    assertThat(both.scores(meanOnly)).isEqualTo(one.scores(meanOnly));
    // Two normal distributions at 0 and 0.4, with a variance of 0.01 and the ridge.
    assertThat(one.scores(meanOnly).normal()).isCloseTo(-0.4 * (0.3 - 0.2) / 0.011, within(0.7));
    assertThat(both.scores(new double[] {0.8, 1.6}).lowSnr()).isNegative();
    assertThat(both.scores(new double[] {0, 0}).normal()).isPositive();
  }
}
