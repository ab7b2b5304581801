package org.netverdict.app.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.netverdict.app.Cli;
import org.netverdict.app.LocalServer;
import org.netverdict.connectors.elasticsearch.IndexPages;
import org.netverdict.core.Verdict;
import org.netverdict.core.config.Problems;
import org.netverdict.core.format.PolledSource;
import org.netverdict.core.output.Output;
import tools.jackson.databind.JsonNode;

class ElasticsearchOutputTest {
  private static final String INDICES = "netverdict-verdicts-*";

  private final LocalServer server = LocalServer.elasticsearch();

  @BeforeEach
  void startEmpty() throws IOException {
    server.delete("netverdict-*");
    server.delete("logs-ids*");
  }

  @Test
  void indexingTheSameInputTwiceLeavesEachVerdictOnce() throws IOException {
    Object[] command = {"demo", "--out", "-", "--elasticsearch", server.url()};
    List<String> ids =
        Cli.run(command).documents().stream()
            .map(verdict -> verdict.at("/event/id").asString())
            .toList();
    assertThat(Cli.run(command).status()).isZero();
    assertThat(ids).isNotEmpty();
    assertThat(server.documents(INDICES))
        .extracting(document -> document.at("/event/id").asString())
        .containsExactlyInAnyOrderElementsOf(ids);
    assertThat(server.documents(INDICES))
        .allMatch(document -> document.get("event").has("ingested"));
    assertThat(
            server
                .call("GET", "/" + INDICES + "/_field_caps?fields=host.ip", "")
                .at("/fields/host.ip")
                .has("ip"))
        .isTrue();
  }

  @Test
  void aVerdictThatOneIndexRefusesIsReturnedAndTheOthersArriveThroughTheNodeThatIsUp()
      throws IOException {
    try (Output output =
        Outputs.of(
            "elasticsearch: ['http://127.0.0.1:"
                + LocalServer.freePort()
                + "', '"
                + server.url()
                + "']")) {
      output.deliver(List.of(Outputs.verdict(1, "2026-04-01T00:00:00Z", "April")));
      server.call(
          "PUT", "/netverdict-verdicts-2026.04/_settings", "{\"index.blocks.write\": true}");
      Verdict blocked = Outputs.verdict(2, "2026-04-30T23:59:59Z", "April again");
      assertThat(
              output.deliver(List.of(blocked, Outputs.verdict(3, "2026-05-01T00:00:00Z", "May"))))
          .singleElement()
          .satisfies(
              refusal -> assertThat(refusal.verdict()).isEqualTo(blocked),
              refusal -> assertThat(refusal.reason()).contains("cluster_block_exception"));
    }
    assertThat(server.documents(INDICES))
        .extracting(document -> document.get("message").asString())
        .containsExactlyInAnyOrder("April", "May");
  }

  @Test
  void pollingGivesEachDocumentOnceThoughThousandsShareATimeAndEachPageIsReadAfterARestart()
      throws IOException {
    server.call(
        "PUT",
        "/logs-ids",
        "{\"settings\": {\"number_of_shards\": 3}, \"mappings\": {\"properties\":"
            + " {\"event.ingested\": {\"type\": \"date\"}}}}");
    String bulk =
        IntStream.range(0, 4500)
            .mapToObj(n ->
                "{\"index\":{}}\n{\"event\":{\"ingested\":\"2026-05-01T10:00:0"
                    + n / 4400
                    + "Z\"},\"n\":"
                    + n
                    + "}\n")
            .collect(Collectors.joining());
    assertThat(server.call("POST", "/logs-ids/_bulk?refresh=true", bulk).get("errors").asBoolean())
        .isFalse();
    List<String> messages = new ArrayList<>();
    String cursor = "";
    for (int poll = 0; poll < 5; poll++) {
      try (PolledSource source = pages("logs-ids*")) {
        PolledSource.Page page = source.next(cursor);
        page.messages().forEach(message -> messages.add(new String(message, UTF_8)));
        cursor = page.cursor();
      }
    }
    assertThat(messages).hasSize(4500).doesNotHaveDuplicates();
  }

  @Test
  void pollingWaitsForAMissingIndexAndNamesAMissingTimeField() throws IOException {
    try (PolledSource source = pages("logs-ids")) {
      assertThat(source.next("").messages()).isEmpty();
      JsonNode created =
          server.call(
              "POST", "/logs-ids/_doc?refresh=true", "{\"@timestamp\": \"2026-05-01T10:00:00Z\"}");
      assertThat(created.get("result").asString()).isEqualTo("created");
      assertThatThrownBy(() -> source.next("")).hasMessageContaining("set time_field");
    }
  }

  private PolledSource pages(String index) {
    return new IndexPages(
        Outputs.settings(
            "{elasticsearch: '" + server.url() + "', index: '" + index + "'}", new Problems()));
  }
}
