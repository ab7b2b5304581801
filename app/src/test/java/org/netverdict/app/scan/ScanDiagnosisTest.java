package org.netverdict.app.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.app.Cli;
import tools.jackson.databind.JsonNode;

class ScanDiagnosisTest {
  private static final Path LAB = Cli.ROOT.resolve("lab/scan/data");

  private static List<String> causes(String... files) {
    Stream<Object> inputs =
        Stream.of(files).map(name -> Cli.reference("data/lab-scans/nmap-" + name + ".xml"));
    Cli run = Cli.run(Stream.concat(Stream.of("analyze", "--out", "-"), inputs).toArray());
    assertThat(run.status()).isZero();
    return run.verdicts().stream().filter(verdict -> verdict.startsWith("scan ")).toList();
  }

  private static JsonNode evaluate(Object... arguments) {
    Path shipped = Cli.ROOT.resolve("ml-adapters/src/main/resources/models/scan.model");
    return Cli.run(
            Stream.concat(
                    Stream.of("model", "evaluate", "scan", "--json", "--model", "scan=" + shipped),
                    Stream.of(arguments))
                .toArray())
        .documents()
        .get(0);
  }

  private static Map<String, Double> recalls(JsonNode evaluation) {
    Map<String, Double> recalls = new HashMap<>();
    evaluation
        .at("/methods/0/classes")
        .forEach(figures ->
            recalls.put(figures.get("name").asString(), figures.get("recall").asDouble()));
    return recalls;
  }

  @Test
  void theReferenceScansGiveTheirKnownCauses() {
    List<String> congested =
        IntStream.rangeClosed(11, 18).mapToObj(host -> "scan congestion 10.77.1." + host).toList();
    assertThat(causes("normal", "congested-udp")).isEqualTo(congested);
    assertThat(causes("congested-udp")).isEqualTo(congested);
    assertThat(causes("no-connection-discovery"))
        .containsExactly("scan no_connection 10.77.1.15", "scan no_connection 10.77.1.16");
    assertThat(causes("six-classes")).containsExactly("scan port_blocking 10.77.1.17");
    assertThat(causes("udp-ratelimited", "udp-unlimited")).isEmpty();
  }

  @Test
  void theSecondSimulatedSetReachesThePapersRecall() {
    assertThat(evaluate(LAB.resolve("lte-set2.csv.gz")).at("/methods/0/meanRecall").asDouble())
        .isGreaterThanOrEqualTo(0.98);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 100})
  void anotherSimulationIsJudgedAlikeAtAnyDistance(int addedMs) {
    JsonNode evaluation =
        evaluate(Cli.reference("data/lte-scan/set1.csv"), "--option", "add_rtt_ms=" + addedMs);
    assertThat(recalls(evaluation).get("normal")).isGreaterThanOrEqualTo(0.98);
    assertThat(recalls(evaluation).get("congestion")).isGreaterThanOrEqualTo(0.97);
    assertThat(evaluation.at("/tables/0/rows/0/1").asDouble()).isGreaterThanOrEqualTo(0.9);
  }

  @Test
  void everyCauseInTheNamespaceScansIsRight() {
    JsonNode evaluation = evaluate(LAB.resolve("nmap"), "--labels", LAB.resolve("nmap/truth.csv"));
    assertThat(recalls(evaluation))
        .hasSize(5)
        .allSatisfy((cause, recall) -> assertThat(recall).isEqualTo(1));
  }

  @Test
  void twoScansInOneSecondAreTheSameAsApart(@TempDir Path folder) throws IOException {
    Path table =
        Files.writeString(
            folder.resolve("cell.csv"),
            "time,cell,terminal,sent,answered,mean_rtt_ms\n"
                + Stream.of("a,9,9,12", "b,9,9,13", "c,9,9,12", "a,9,9,70", "b,9,9,71", "c,9,9,70")
                    .map(row -> "2027-01-02T10:00:00Z,plant," + row + "\n")
                    .collect(Collectors.joining()));
    assertThat(Cli.run("analyze", table, "--out", "-").verdicts())
        .containsExactly("scan congestion a", "scan congestion b", "scan congestion c");
  }
}
