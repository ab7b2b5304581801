package org.netverdict.ml.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.netverdict.ml.model.WekaRuntime;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;

class ReluNetworkTest {
  private static final float[] EXAMPLE = {0.3f, 0, 0.9f, 0.6f};

  @BeforeAll
  static void prepareWeka() {
    WekaRuntime.configure();
  }

  @Test
  void gradientsMatchFiniteDifferencesWithAndWithoutDropout() {
    Random random = new Random(3);
    Layer[] layers = {
      new Layer(4, 16, random), new Layer(16, 12, random), new Layer(12, 3, random)
    };
    for (double keep : new double[] {1, 0.7}) {
      Backpropagation batch = new Backpropagation(layers, keep, 5);
      batch.startBatch();
      batch.add(EXAMPLE, 2);
      for (int layer = 0; layer < layers.length; layer++) {
        float[][] weights = layers[layer].weights;
        double largest = 0;
        for (int input = 0; input < weights.length; input++) {
          for (int output = 0; output < weights[input].length; output++) {
            double slope = slope(layers, keep, weights[input], output);
            assertThat((double) batch.gradient(layer)[input][output])
                .isCloseTo(slope, within(5e-4));
            largest = Math.max(largest, Math.abs(slope));
          }
        }
        assertThat(largest).isGreaterThan(0.05);
      }
    }
  }

  private static double slope(Layer[] layers, double keep, float[] row, int index) {
    float original = row[index];
    row[index] = original + 0.001f;
    double above = new Backpropagation(layers, keep, 5).add(EXAMPLE, 2);
    row[index] = original - 0.001f;
    double below = new Backpropagation(layers, keep, 5).add(EXAMPLE, 2);
    row[index] = original;
    return (above - below) / 0.002;
  }

  @Test
  void adamsFirstStepMovesEachWeightByTheLearningRate() {
    Layer layer = new Layer(1, 2, new Random(1));
    new Adam(layer).step(new float[][] {{0, 0}, {40, -0.2f}}, 4, 0.01);
    assertThat(layer.weights[1]).containsExactly(new float[] {-0.01f, 0.01f}, within(1e-6f));
  }

  @Test
  void learnsExclusiveOrFromAttributesOfVeryDifferentScales() throws Exception {
    ReluNetwork network = new ReluNetwork().hidden(32, 32).steps(600, 32).decay(true);
    network.buildClassifier(exclusiveOr(1));
    int right = 0;
    for (Instance row : exclusiveOr(2)) {
      right += (int) network.classifyInstance(row) == (int) row.classValue() ? 1 : 0;
    }
    assertThat(right).as("of 500; a straight line gets about half").isGreaterThan(450);
  }

  @Test
  void optionsAndSeedReproduceTheNetworkEvenOnMissingValues() throws Exception {
    ReluNetwork first = new ReluNetwork().hidden(6).keep(1).steps(50, 8).decay(true);
    first.setSeed(7);
    ReluNetwork second = new ReluNetwork();
    second.setOptions(first.getOptions());
    Instances data = exclusiveOr(1);
    data.get(0).setMissing(1);
    first.buildClassifier(data);
    second.buildClassifier(data);
    double[] shares = first.distributionForInstance(data.get(0));
    assertThat(second.distributionForInstance(data.get(0))).containsExactly(shares);
    assertThat(shares[0] + shares[1]).isCloseTo(1, within(1e-9));
  }

  @Test
  void refusesADropoutThatKeepsNothing() {
    assertThatThrownBy(() -> new ReluNetwork().keep(0)).hasMessageContaining("-K");
  }

  private static Instances exclusiveOr(long seed) {
    Attribute label = new Attribute("label", List.of("same", "different"));
    List<Attribute> attributes = List.of(new Attribute("x"), new Attribute("y"), label);
    Instances data = new Instances("xor", new ArrayList<>(attributes), 500);
    data.setClassIndex(2);
    Random random = new Random(seed);
    for (int i = 0; i < 500; i++) {
      double x = random.nextDouble(-1, 1);
      double y = random.nextDouble(-1e6, 1e6);
      data.add(new DenseInstance(1, new double[] {x, y, x * y > 0 ? 0 : 1}));
    }
    return data;
  }
}
