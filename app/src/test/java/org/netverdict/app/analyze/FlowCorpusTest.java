package org.netverdict.app.analyze;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.netverdict.app.Cli;
import tools.jackson.databind.JsonNode;

/** Checks {@code parse} against the totals of other projects' flow samples. */
class FlowCorpusTest {
  /** Flows, packets and bytes, where the right answer is not that of the table. */
  private static final Map<String, List<String>> CORRECTED =
      Map.of(
          // Eleven flows precede their template. The table drops them, and netverdict holds them.
          "akvorado/data+templates.pcap", List.of("21", "66", "58329"),
          // The record has no counter elements, but it carries a sampled packet, which counts.
          "akvorado/datalink-template.pcap", List.of("1", "1", "96"));

  @Test
  void everyCaseGivesItsFlowsPacketsAndBytes() throws IOException {
    List<String> rows = Files.readAllLines(Cli.reference("formats/netflow/expected.tsv"));
    assertThat(rows).hasSizeGreaterThan(60);
    assertSoftly(softly -> {
      for (String row : rows.subList(1, rows.size())) {
        String[] cells = row.split("\t", -1);
        String[] files = cells[0].split(" ", -1);
        Cli run = parse(files);
        List<JsonNode> flows = run.documents();
        List<String> found =
            List.of("" + flows.size(), total(flows, "packets"), total(flows, "bytes"));
        List<String> expected =
            CORRECTED.getOrDefault(files[0], List.of(cells[3], cells[6], cells[7]));
        softly.assertThat(run.status()).as(cells[0] + run.err()).isZero();
        softly
            .assertThat(found)
            .as(cells[0])
            .isEqualTo(flows.isEmpty() ? List.of(cells[3], "-", "-") : expected);
        Matcher scaled = Pattern.compile("scaled packets=(\\d+) bytes=(\\d+)").matcher(row);
        if (scaled.find()) {
          softly
              .assertThat(
                  flows.stream().mapToLong(flow -> flow.at("/network/bytes").asLong()).sum())
              .as(cells[0])
              .isEqualTo(Long.parseLong(scaled.group(2)));
        }
      }
    });
  }

  @ParameterizedTest
  @CsvSource({
    "logstash/netflow5_test_juniper_mx80.dat, 1000",
    "akvorado/options-template.pcap akvorado/options-data.pcap akvorado/template.pcap"
        + " akvorado/data.pcap, 30000",
    "akvorado/data+templates.pcap, 100",
    "akvorado/samplingrate-template.pcap akvorado/samplingrate-data.pcap, 2048",
    "akvorado/multiplesamplingrates-options-template.pcap"
        + " akvorado/multiplesamplingrates-options-data.pcap"
        + " akvorado/multiplesamplingrates-template.pcap akvorado/multiplesamplingrates-data.pcap,"
        + " 2000 4000",
    "akvorado/mpls.pcap, 10",
    "akvorado/physicalinterfaces.pcap, 1000"
  })
  void samplingRatesAreFoundWhereverTheExporterPutsThem(String files, String rates) {
    assertThat(
            parse(files.split(" ", -1)).documents().stream()
                .map(flow -> flow.at("/netverdict/flow/sampling_rate").asString())
                .distinct())
        .containsExactlyInAnyOrder(rates.split(" ", -1));
  }

  private static Cli parse(String[] files) {
    return Cli.run(
        Stream.concat(
                Stream.of("parse"),
                Stream.of(files).map(file -> Cli.reference("formats/netflow/" + file)))
            .toArray());
  }

  private static String total(List<JsonNode> flows, String counter) {
    List<JsonNode> values =
        flows.stream()
            .map(flow -> flow.at("/netverdict/flow").get(counter))
            .filter(Objects::nonNull)
            .toList();
    return values.isEmpty() ? "-" : "" + values.stream().mapToLong(JsonNode::asLong).sum();
  }
}
