package org.netverdict.app.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.app.Cli;
import org.netverdict.ml.model.WekaRuntime;
import tools.jackson.databind.JsonNode;

class ModelCommandTest {
  private static final Path SET_1 = Cli.ROOT.resolve("lab/scan/data/lte-set1.csv.gz");
  private static final Path SET_2 = Cli.ROOT.resolve("lab/scan/data/lte-set2.csv.gz");

  @TempDir Path folder;

  @Test
  void trainingAgainGivesTheShippedScanModel() {
    Path model = folder.resolve("scan.model");
    assertThat(Cli.run("model", "train", "scan", SET_1, "--out", model).status()).isZero();
    String version =
        Cli.run("model", "list", model, "--json").documents().get(0).get("version").asString();
    assertThat(Cli.run("model", "list").out())
        .contains("scan: mm-lda (shipped)\n  version      " + version, "(simulated)");
    assertThat(Cli.run("analyze", SET_2, "--model", "nat=" + model).err())
        .contains("is a scan model, not a nat model");
  }

  @Test
  void everyScanMethodIsMeasuredBesideTheBaselineAndPlotted() {
    Path page = folder.resolve("scan.html");
    JsonNode methods =
        Cli.run("model", "evaluate", "scan", SET_1, "--test", SET_2, "--json", "--report", page)
            .documents()
            .get(0)
            .get("methods");
    assertThat(methods)
        .extracting(method -> method.get("name").asString())
        .containsExactly(
            "shipped mm-lda", "mm-lda", "lda", "cart", "knn", "nb", "lr", "svm", "mean + 4 sd");
    assertThat(methods)
        .allSatisfy(method -> assertThat(method.get("meanRecall").asDouble()).isGreaterThan(0.9));
    assertThat(page).content().contains("\"roc\":[[", "\"confusion\":[[", "Feature selection");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode=uncorrelated", "filter=none", "filter=slices", "features=all"})
  void everyVariantOfTheCascadeLearns(String option) {
    JsonNode evaluation =
        Cli.run(
                "model",
                "evaluate",
                "scan",
                SET_1,
                "--test",
                SET_2,
                "--algorithm",
                "mm-lda",
                "--option",
                option,
                "--json")
            .documents()
            .get(0);
    assertThat(evaluation.at("/methods/0/meanRecall").asDouble()).isGreaterThan(0.9);
  }

  @Test
  void aClassifierTrainedByWekaOnTheExportJudgesScans() throws Exception {
    Path arff = folder.resolve("scan.arff");
    Path model = folder.resolve("weka.model");
    Cli.run("model", "export", "scan", SET_1, "--out", arff);
    WekaRuntime.configure();
    weka.classifiers.Evaluation.evaluateModel(
        new weka.classifiers.trees.J48(),
        new String[] {"-t", arff.toString(), "-no-cv", "-d", model.toString()});
    JsonNode verdict =
        Cli.run("analyze", SET_2, "--model", "scan=" + model, "--out", "-").documents().get(0);
    assertThat(verdict.at("/netverdict/model/name").asString())
        .isEqualTo("weka.classifiers.trees.J48");
    assertThat(verdict.at("/netverdict/outcome").asString()).isEqualTo("low_snr");
  }

  @ParameterizedTest
  @CsvSource({"forest, 0.94, 200", "dt-fs, 0.92, 10"})
  void theNatModelsHoldTheirFiguresOnAFewSplits(String algorithm, double f1, int probes) {
    JsonNode row =
        Cli.run(
                "model",
                "evaluate",
                "nat",
                Cli.reference("data/nat"),
                "--algorithm",
                algorithm,
                "--option",
                "splits=10",
                "--json")
            .documents()
            .get(0)
            .at("/tables/0/rows/0");
    assertThat(row.get(2).asDouble()).isGreaterThan(f1);
    assertThat(row.get(7).asInt()).isLessThanOrEqualTo(probes);
  }

  @Test
  void mistakesNameTheirRemedy() {
    Path out = folder.resolve("m");
    assertThat(Cli.run("model", "train", "scn", SET_1, "--out", out).err())
        .contains("did you mean \"scan\"");
    assertThat(Cli.run("model", "train", "scan", SET_1, "--out", out, "--algorithm", "magic").err())
        .contains("unknown algorithm", "mm-lda");
    assertThat(
            Cli.run("model", "train", "scan", SET_1, "--out", out, "--option", "filtr=none").err())
        .contains("did you mean \"filter\"");
    assertThat(Cli.run("model", "train", "nat", SET_1, "--out", out).err())
        .contains("use nat or not_nat");
    assertThat(
            Cli.run(
                    "model",
                    "train",
                    "scan",
                    Cli.ROOT.resolve("sample-events/office.xml"),
                    "--out",
                    out)
                .err())
        .contains("--labels FILE");
    assertThat(out).doesNotExist();
  }
}
