package org.netverdict.app.situation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.Cli;
import tools.jackson.databind.JsonNode;

class SituationModelTest {
  @TempDir Path folder;

  @Test
  void baumWelchLearnsASitesRhythmAndTheStatesKeepTheirMeaning() throws IOException {
    StringBuilder rows = new StringBuilder("time,src,dst,signature,classification\n");
    Random random = new Random(2);
    Instant time = Instant.parse("2027-01-02T00:00:00Z");
    for (int attack = 0; attack < 150; attack++) {
      time = time.plusSeconds(60L * (20 + random.nextInt(200)));
      for (int minute = 0; minute < 10; minute++) {
        rows.append(time.plusSeconds(60L * minute))
            .append(",203.0.113.")
            .append(attack)
            .append(",10.0.0.")
            .append(attack % 7)
            .append(",Example,attempted-admin\n");
      }
    }
    Path site = Files.writeString(folder.resolve("site.csv"), rows);
    Path model = folder.resolve("site.model");
    Path later =
        Files.writeString(
            folder.resolve("later.csv"),
            """
            time,src,dst,signature,classification
            2027-03-01T10:00:00Z,203.0.113.7,10.0.0.1,Example,attempted-recon
            2027-03-01T10:00:01Z,203.0.113.7,10.0.0.2,Example,attempted-admin
            2027-03-01T10:00:02Z,10.0.0.3,203.0.113.7,Example,trojan-activity
            """);

    Cli training = Cli.run("model", "train", "situation", site, "--out", model);
    Cli adapted = Cli.run("analyze", later, "--model", "situation=" + model, "--out", "-");

    assertThat(training.status()).as(training.err()).isZero();
    assertThat(adapted.verdicts())
        .containsExactly(
            "situation probed 10.0.0.1",
            "situation attacked 10.0.0.2",
            "situation compromised 10.0.0.3");
    assertThat(attackGoesOn(adapted))
        .isGreaterThan(0.5)
        .isGreaterThan(2 * attackGoesOn(Cli.run("analyze", later, "--out", "-")));
  }

  @Test
  void thePapersModelCanBeTrainedAndUsed() {
    Path model = folder.resolve("paper.model");
    Path alerts = Cli.reference("data/lldos/snort-inside.csv");
    Cli.run(
        "model",
        "train",
        "situation",
        team(1),
        "--labels",
        stages(),
        "--algorithm",
        "mse-weighted-hmm",
        "--out",
        model);

    Cli run = Cli.run("analyze", alerts, "--model", "situation=" + model, "--out", "-");

    assertThat(run.verdicts())
        .filteredOn(verdict -> verdict.startsWith("situation compromised"))
        .hasSize(3);
  }

  @Test
  void onHeldOutTeamsTheForecastBeatsSameAsNowAndTheFirstOrder() {
    Cli run =
        Cli.run(
            "model",
            "evaluate",
            "situation",
            team(1),
            team(3),
            team(5),
            "--labels",
            stages(),
            "--json");

    Map<String, Double> brier = new HashMap<>();
    for (JsonNode row : run.documents().get(0).at("/tables/0/rows")) {
      brier.put(row.get(0).asString(), row.get(1).asDouble());
    }
    assertThat(brier.get("fitted-hmm"))
        .isLessThan(0.8 * brier.get("same as now"))
        .isLessThan(0.8 * brier.get("same as now, told the true state"))
        .isLessThan(brier.get("first-order-hmm"));
  }

  private static double attackGoesOn(Cli run) {
    return run.documents().get(1).at("/netverdict/evidence/attack_goes_on").asDouble();
  }

  private static Path team(int number) {
    return Cli.reference("data/cptc/team0" + number + ".eve.jsonl.gz");
  }

  private static Path stages() {
    return Cli.reference("data/cptc/signature-stages.csv");
  }
}
