package org.netverdict.app.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.app.Cli;
import org.netverdict.app.LocalServer;
import org.netverdict.app.output.StubServer;
import org.netverdict.app.service.Await;
import org.netverdict.app.service.Running;
import tools.jackson.databind.JsonNode;

/** Goes on from what 0.1.0 wrote in {@code lab/upgrade/fixtures.py}. */
class UpgradeTest {
  /** Each rests on something stored: a group's alerts, a cell's times, a flood, a host's rate. */
  private static final List<String> FOLLOWING =
      Stream.concat(
              Stream.of(
                  "ssh_burst 10.0.0.23",
                  "ended 10.0.0.80",
                  "attack 10.0.1.9",
                  "ended 10.0.1.9",
                  "attacked 10.0.0.6"),
              IntStream.rangeClosed(1, 8).mapToObj(n -> "congestion 10.20.0." + n))
          .toList();

  @TempDir Path folder;

  @BeforeEach
  void unpack() throws IOException {
    try (ZipInputStream zip =
        new ZipInputStream(getClass().getResourceAsStream("/released/0.1.0.zip"))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path file = folder.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(zip, file);
      }
    }
  }

  @Test
  void theServiceGoesOnWithNothingLostOrAnnouncedTwice() throws Exception {
    Path site = folder.resolve("site");
    try (Stream<Path> later = Files.walk(folder.resolve("later"))) {
      for (Path file : later.filter(Files::isRegularFile).toList()) {
        Path log = site.resolve(folder.resolve("later").relativize(file));
        Files.write(
            log, Files.readAllBytes(file), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      }
    }
    try (StubServer down = new StubServer(null, _ -> "200");
        StubServer refusing = new StubServer(null, _ -> "200")) {
      fill(site, "DOWN", down.url());
      fill(site, "REFUSING", refusing.url());
      Path configuration = site.resolve("netverdict.yaml");
      assertThat(Cli.run("dead-letters", "list", "--config", configuration).out())
          .contains("not an alert", "refusing");

      goOn(site, down);

      assertThat(Cli.run("dead-letters", "replay", "refusing", "--config", configuration).status())
          .isZero();
      assertThat(received(refusing))
          .extracting(UpgradeTest::name)
          .containsExactlyInAnyOrder("ssh_burst 10.0.0.22", "ssh_burst 10.0.0.23");
    }
  }

  @Test
  void aClusterGoesOnFromItsTopics() throws Exception {
    Path member = folder.resolve("member");
    LocalServer kafka = LocalServer.kafkaOn(folder.resolve("broker"));
    try (StubServer down = new StubServer(null, _ -> "200")) {
      fill(member, "DOWN", down.url());
      fill(member, "KAFKA", kafka.address());
      fill(member, "THREADS", "1");

      goOn(member, down);
    } finally {
      kafka.stop();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ddos", "nat", "scan", "situation", "spot"})
  void aTrainedModelStillJudges(String analysis) {
    Path model = folder.resolve("models/" + analysis + ".model");
    String version =
        Cli.run("model", "list", model, "--json")
            .documents()
            .getFirst()
            .findValue("version")
            .asString();

    Cli run =
        Cli.run(
            "analyze",
            Cli.ROOT.resolve("sample-events"),
            "--model",
            analysis + "=" + model,
            "--all",
            "--out",
            "-");

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.documents())
        .extracting(verdict -> verdict.at("/netverdict/model/version").asString(""))
        .contains(version);
  }

  @Test
  void copiesOfTheReleasesRulesStillCompileAndJudge() {
    Cli run =
        Cli.run(
            "analyze",
            Cli.ROOT.resolve("sample-events"),
            "--rules",
            folder.resolve("copied"),
            "--out",
            "-");

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.documents())
        .extracting(verdict -> verdict.at("/netverdict/outcome").asString())
        .contains("compromised", "attack", "congestion", "congestion_from_flood");
  }

  private static void goOn(Path site, StubServer down) throws Exception {
    Path file = site.resolve("verdicts.ndjson");
    List<JsonNode> before = Running.verdicts(file);
    try (Running service = new Running(site, 0).ready()) {
      Await.until(
          "all that follows is delivered",
          () ->
              Stream.of(received(down), Running.verdicts(file))
                  .allMatch(verdicts ->
                      verdicts.stream().map(UpgradeTest::name).toList().containsAll(FOLLOWING)));
      assertThat(service.stop()).as(service.log()).isZero();
    }

    List<JsonNode> all = Running.verdicts(file);
    assertThat(all).startsWith(before.toArray(JsonNode[]::new));
    assertThat(all.subList(before.size(), all.size()))
        .extracting(UpgradeTest::name)
        .containsExactlyInAnyOrderElementsOf(FOLLOWING);
    assertThat(find(all, "ended 10.0.0.80").at("/netverdict/incident"))
        .isEqualTo(find(before, "attack 10.0.0.80").at("/netverdict/incident"));
    assertThat(find(all, "attack 10.0.1.9").at("/netverdict/evidence/baseline").asDouble())
        .isBetween(1000.0, 1120.0);
    assertThat(received(down))
        .extracting(verdict -> verdict.at("/event/id"))
        .containsExactlyElementsOf(all.stream().map(verdict -> verdict.at("/event/id")).toList());
  }

  private static void fill(Path site, String variable, String value) throws IOException {
    Path file = site.resolve("netverdict.yaml");
    Files.writeString(file, Files.readString(file).replace("${" + variable + "}", value));
  }

  private static List<JsonNode> received(StubServer server) {
    List<JsonNode> verdicts = new ArrayList<>();
    server.requests.forEach(request -> verdicts.addAll(new Cli(0, request.body(), "").documents()));
    verdicts.removeIf(verdict -> verdict.at("/netverdict/analysis").asString().equals("health"));
    return verdicts;
  }

  private static JsonNode find(List<JsonNode> verdicts, String name) {
    return verdicts.stream()
        .filter(verdict -> name(verdict).equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static String name(JsonNode verdict) {
    return verdict.at("/netverdict/outcome").asString()
        + " "
        + verdict.at("/netverdict/subject").asString();
  }
}
