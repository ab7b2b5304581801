package org.netverdict.app.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.netverdict.app.Cli;
import org.netverdict.app.LocalServer;
import org.netverdict.connectors.json.VerdictDocument;
import org.netverdict.core.Verdict;
import org.netverdict.core.output.Output;
import tools.jackson.databind.JsonNode;

class ElasticsearchOutputTest {
  private static final String INDICES = "netverdict-verdicts-*";

  private static final String APRIL = "netverdict-verdicts-2026.04";
  private static final Verdict IN_APRIL = Outputs.verdict(1, "2026-04-30T23:59:59Z", "April");
  private static final Verdict IN_MAY = Outputs.verdict(2, "2026-05-01T00:00:00Z", "May");

  private final LocalServer server = LocalServer.elasticsearch();

  @BeforeEach
  void startEmpty() throws IOException {
    server.delete("netverdict-*");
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
    server.call(
        "PUT",
        "/" + APRIL,
        "{\"mappings\": {\"properties\": {\"message\": {\"type\": \"long\"}}}}");
    String nodes = "['http://127.0.0.1:" + LocalServer.freePort() + "', '" + server.url() + "']";
    try (Output output = Outputs.of("elasticsearch: " + nodes)) {
      assertThat(output.deliver(List.of(IN_APRIL, IN_MAY)))
          .singleElement()
          .satisfies(
              refusal -> assertThat(refusal.verdict()).isEqualTo(IN_APRIL),
              refusal -> assertThat(refusal.reason()).contains("document_parsing_exception"));
    }
    assertThat(messages()).containsExactly("May");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PUT /%s/_settings      | {"index.blocks.write": true}                          | cluster_block
          POST /%s/_close        | ''                                                    | index_closed
          PUT /_cluster/settings | {"transient": {"cluster.max_shards_per_node": 1}}     | shards open
          PUT /_cluster/settings | {"transient": {"action.auto_create_index": "false"}}  | auto_create
          """)
  void aConditionOfTheClusterIsWaitedOut(String request, String body, String reason)
      throws IOException {
    try (Output output = Outputs.of("elasticsearch: '" + server.url() + "'")) {
      output.deliver(List.of(Outputs.verdict(0, "2026-04-01T00:00:00Z", "First")));
      String[] words = request.formatted(APRIL).split(" ", 2);
      try {
        server.call(words[0], words[1], body);
        assertThatThrownBy(() -> output.deliver(List.of(IN_APRIL, IN_MAY)))
            .hasMessageContaining(reason);
      } finally {
        server.call(
            "PUT",
            "/_cluster/settings",
            "{\"transient\": {\"cluster.max_shards_per_node\": null, \"action.auto_create_index\":"
                + " null}}");
        server.call("POST", "/" + APRIL + "/_open", "");
        server.call("PUT", "/" + APRIL + "/_settings", "{\"index.blocks.write\": false}");
      }
      assertThat(output.deliver(List.of(IN_APRIL, IN_MAY))).isEmpty();
    }
    assertThat(messages()).containsExactlyInAnyOrder("First", "April", "May");
  }

  @Test
  void indicesOfTheFirstReleaseStaySearchableBesideNewOnesAndLearnTheNewFields()
      throws IOException {
    try (InputStream template =
        getClass().getResourceAsStream("/released/0.1.0-verdicts-template.json")) {
      server.call(
          "PUT",
          "/_index_template/netverdict-verdicts",
          new String(template.readAllBytes(), UTF_8));
    }
    for (String index : List.of("netverdict-verdicts-2026.03", APRIL)) {
      server.call(
          "PUT",
          "/" + index + "/_doc/old",
          new String(
              VerdictDocument.of(Outputs.verdict(0, "2026-04-01T00:00:00Z", "Old")).toBytes(),
              UTF_8));
    }
    server.call("PUT", "/netverdict-verdicts-2026.03/_block/write", "");

    Map<String, Object> evidence = Map.of("source", "198.51.100.7", "asset", "shop");
    try (Output output = Outputs.of("elasticsearch: '" + server.url() + "'")) {
      assertThat(
              output.deliver(
                  List.of(
                      Outputs.verdict(1, "2026-04-02T00:00:00Z", "April", evidence),
                      Outputs.verdict(2, "2026-05-02T00:00:00Z", "May", evidence))))
          .isEmpty();
    }

    assertThat(messages()).containsExactlyInAnyOrder("Old", "Old", "April", "May");
    assertThat(count("host.ip:%2210.0.0.0/8%22%20AND%20netverdict.outcome:attack")).isEqualTo(4);
    assertThat(count("source.ip:%22198.51.100.0/24%22%20AND%20host.name:shop")).isEqualTo(2);
    assertThat(
            server.call("GET", "/" + INDICES + "/_field_caps?fields=*", "").get("fields").values())
        .as("one type for each field")
        .allMatch(types -> types.size() == 1);
  }

  private List<String> messages() throws IOException {
    return server.documents(INDICES).stream()
        .map(document -> document.get("message").asString())
        .toList();
  }

  private int count(String query) throws IOException {
    JsonNode answer = server.call("GET", "/" + INDICES + "/_count?q=" + query, "");
    assertThat(answer.at("/_shards/failed").asInt()).isZero();
    return answer.get("count").asInt();
  }
}
