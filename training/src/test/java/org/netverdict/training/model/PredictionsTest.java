package org.netverdict.training.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PredictionsTest {
  private static MethodResult result() {
    Predictions predictions = new Predictions(List.of("no", "<yes>", "unseen"));
    predictions.add(0, new double[] {0.9, 0.1, 0});
    predictions.add(0, new double[] {0.4, 0.6, 0});
    predictions.add(1, new double[] {0.4, 0.6, 0});
    predictions.add(1, new double[] {0.2, 0.8, 0});
    return predictions.result("m");
  }

  @Test
  void figuresMatchThoseWorkedByHand() {
    MethodResult result = result();
    assertThat(result.meanRecall()).isEqualTo(0.75);
    assertThat(result.of("<yes>").precision()).isEqualTo(2 / 3.0);
    assertThat(result.of("<yes>").f1()).isEqualTo(0.8);
    assertThat(result.of("<yes>").auc()).isEqualTo(0.875);
  }

  @Test
  void everyRenderingCarriesTheFigures() {
    Evaluation evaluation =
        new Evaluation("scan", List.of(), List.of(result().asBaseline()), List.of());
    assertThat(evaluation.toText()).contains("m (trivial baseline)", "0.875");
    assertThat(evaluation.toJson()).contains("0.875", "null").doesNotContain("NaN");
  }
}
