package org.netverdict.app.ddos;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.app.Cli;

class DdosModelTest {
  @TempDir Path folder;

  private Path table(String name, int rows, boolean labelled, IntToDoubleFunction packets)
      throws IOException {
    Random random = new Random(name.hashCode());
    StringBuilder text =
        new StringBuilder(labelled ? "time,host,packets,label\n" : "time,host,packets\n");
    for (int row = 0; row < rows; row++) {
      double count = packets.applyAsDouble(row);
      text.append(
              Instant.ofEpochSecond(Traffic.START + 10L * row)
                  + ",10.0.0.5,"
                  + Math.round(count * (1 + 0.1 * random.nextGaussian())))
          .append(labelled ? (count > 10_000 ? ",attack\n" : ",normal\n") : "\n");
    }
    return Files.writeString(folder.resolve(name + ".csv"), text);
  }

  private static double flooded(int row) {
    return row % 100 >= 50 && row % 100 < 56 ? 20_000 : 1000;
  }

  @ParameterizedTest
  @CsvSource({
    "lda, true",
    "network-frames-sd, true",
    "kmeans, false",
    "kmeans-logistic, false",
    "forecast-kernel-ridge, false"
  })
  void aTrainedModelFindsAFloodInOtherTraffic(String algorithm, boolean labelled)
      throws IOException {
    Path model = folder.resolve("site.model");
    Cli trained =
        Cli.run(
            "model",
            "train",
            "ddos",
            table("train", 600, labelled, DdosModelTest::flooded),
            "--algorithm",
            algorithm,
            "--out",
            model);
    assertThat(trained.status()).as(trained.err()).isZero();
    assertThat(
            Cli.run(
                    "analyze",
                    table("other", 100, false, DdosModelTest::flooded),
                    "--model",
                    "ddos=" + model,
                    "--out",
                    "-")
                .verdicts())
        .containsExactly("ddos attack 10.0.0.5", "ddos ended 10.0.0.5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"baseline-forest", "logistic", "kmeans", "kmeans-network"})
  void trainingOnTrafficWithNoAttackSaysSo(String algorithm) throws IOException {
    Path steady = table("steady", 600, false, row -> 1000);
    Path daily = table("daily", 8640, false, row -> row > 3000 && row < 6000 ? 8000 : 1000);
    for (Path table : List.of(steady, daily)) {
      Cli refused =
          Cli.run(
              "model",
              "train",
              "ddos",
              table,
              "--algorithm",
              algorithm,
              "--out",
              folder.resolve("site.model"));
      assertThat(refused.status()).isEqualTo(2);
      assertThat(refused.err()).contains("no attack");
    }
  }

  @Test
  void evaluationComparesEveryMethodOnRaisedCounts() throws IOException {
    Cli evaluated =
        Cli.run(
            "model",
            "evaluate",
            "ddos",
            table("steady", 800, false, row -> 1000),
            "--option",
            "least_intensity=5",
            "--json");
    Map<String, Double> accuracy = new HashMap<>();
    evaluated
        .documents()
        .get(0)
        .get("methods")
        .forEach(
            method -> accuracy.put(method.get("name").asText(), method.get("accuracy").asDouble()));
    assertThat(accuracy).hasSize(13);
    assertThat(accuracy.get("baseline-forest"))
        .isGreaterThan(0.99)
        .isGreaterThan(accuracy.get("ewma"));
    assertThat(evaluated.out()).contains("Recall by intensity", "Elbow check", "forecast-svr");
  }
}
