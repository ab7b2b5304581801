package org.netverdict.training.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.ModelFile;
import org.netverdict.ml.model.Provenance;
import org.netverdict.ml.model.Schema;
import weka.classifiers.Classifier;
import weka.core.Instances;

class ModelFileTest {
  private static final Schema SCHEMA = new Schema(List.of("x", "y"), List.of("low", "high"));
  private static final Provenance DATA = new Provenance("halves", "this test", true);

  @TempDir Path folder;

  record Weights(List<Double> values) {}

  private static Instances data() {
    Instances data = SCHEMA.dataset("halves");
    Random random = new Random(1);
    for (int i = 0; i < 60; i++) {
      data.add(
          Schema.row(new double[] {i % 2 * 3 + random.nextDouble(), random.nextDouble()}, i % 2));
    }
    return data;
  }

  private static Classifier trained(String algorithm) {
    return WekaClassifiers.train(WekaClassifiers.create(algorithm, 1, List.of()), data());
  }

  private Path save(String algorithm, String name) {
    Path file = folder.resolve(name);
    ModelFile.write(
        new Model.Builder("scan", algorithm, SCHEMA, 1, DATA)
            .classifier(Model.MAIN, trained(algorithm))
            .parameters(new Weights(List.of(0.5)))
            .build(),
        file);
    return file;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "J48 -C 0.1",
        "RandomForest -I 5",
        "REPTree",
        "LMT",
        "HoeffdingTree",
        "Logistic",
        "SimpleLogistic",
        "SMO -M",
        "SGD",
        "MultilayerPerceptron -N 50",
        "NaiveBayes",
        "BayesNet",
        "IBk",
        "KStar",
        "JRip",
        "PART",
        "OneR",
        "DecisionTable",
        "AdaBoostM1",
        "LogitBoost",
        "Bagging",
        "FilteredClassifier",
        "AttributeSelectedClassifier",
        "Vote -B weka.classifiers.trees.J48"
      })
  void wekaClassifiersSurviveTheFile(String algorithm) {
    Model model = ModelFile.load("scan", save(algorithm, "m"), SCHEMA);
    assertThat(model.predictor().distribution(new double[] {3.5, 0.5})[1]).isGreaterThan(0.5);
    assertThat(model.parameters(Weights.class).values()).containsExactly(0.5);
  }

  @Test
  void trainingTwiceGivesTheSameBytes() {
    assertThat(save("RandomForest -I 5", "a"))
        .hasSameBinaryContentAs(save("RandomForest -I 5", "b"));
  }

  @Test
  void anotherAnalysisOrOtherFeaturesAreRefused() {
    Path file = save("J48", "m");
    assertThatThrownBy(() -> ModelFile.load("nat", file))
        .hasMessageContaining("is a scan model, not a nat model");
    assertThatThrownBy(
            () -> ModelFile.load("scan", file, new Schema(List.of("x", "z"), SCHEMA.classes())))
        .hasMessageContaining("\"y\" as feature 2 where the scan analysis has \"z\"");
  }

  @Test
  void aClassifierSavedByWekaIsAModel() throws Exception {
    Path file = folder.resolve("weka.model");
    weka.core.SerializationHelper.writeAll(
        file.toString(), new Object[] {trained("J48"), new Instances(data(), 0)});
    assertThat(ModelFile.load("scan", file, SCHEMA).predictor().distribution(new double[] {0, 0}))
        .containsExactly(1, 0);
  }

  @Test
  void classesThatCouldLoadOtherFilesAreRefused() throws Exception {
    Path file = folder.resolve("weka.model");
    weka.core.SerializationHelper.write(
        file.toString(), new weka.classifiers.misc.SerializedClassifier());
    assertThatThrownBy(() -> ModelFile.load("scan", file))
        .isInstanceOf(ModelException.class)
        .hasMessageContaining("SerializedClassifier, which is not known to be safe");
  }

  @Test
  void aFileCutShortIsRefused() throws IOException {
    byte[] whole = Files.readAllBytes(save("J48", "m"));
    for (int length = 0; length < whole.length / 2; length += 37) {
      Path cut = Files.write(folder.resolve("cut"), Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> ModelFile.load("scan", cut))
          .isInstanceOf(ModelException.class)
          .hasMessageStartingWith(cut.toString());
    }
  }
}
