package org.netverdict.ml.ddos;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.netverdict.core.Subject;

class MonotoneScoreTest {
  @Test
  void moreOfAnyTrafficNeverScoresLowerWithTheShippedModel() {
    FloodScorer model = FloodModel.of(null);
    Subject host = Subject.of(TestFlows.VICTIM);
    Random random = new Random(1);
    Set<Boolean> flooded = new HashSet<>();
    for (int trial = 0; trial < 2000; trial++) {
      double[] features =
          random
              .doubles(FlowFeatures.SCHEMA.features().size())
              .map(chance -> chance < 0.2 ? 1 : 0)
              .toArray();
      features[0] = random.nextInt(3);
      features[1] = random.nextInt(3);
      double[] more = features.clone();
      more[random.nextInt(FlowFeatures.GROWING)]++;
      double score = model.flows(host, features).probability();
      assertThat(model.flows(host, more).probability()).isGreaterThanOrEqualTo(score);
      flooded.add(score > 0.6);
    }
    assertThat(flooded).hasSize(2);
  }
}
