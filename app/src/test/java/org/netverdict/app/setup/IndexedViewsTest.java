package org.netverdict.app.setup;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.app.Cli;
import org.netverdict.app.LocalServer;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.ServerSettings;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.connectors.elasticsearch.ElasticsearchOutput;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.InputReport;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.state.State;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Checks the dashboards and the detection rule against a real Elasticsearch that holds the demo.
 */
class IndexedViewsTest {
  /** The types that ECS 8.11 gives. Its match_only_text is reported under its family, text. */
  private static final Map<String, List<String>> ECS =
      Map.of(
          "date", List.of("@timestamp", "event.ingested", "event.start", "event.end"),
          "text", List.of("message"),
          "long", List.of("event.severity"),
          "float", List.of("event.risk_score"),
          "ip", List.of("host.ip", "related.ip", "source.ip", "destination.ip"),
          "keyword",
              List.of(
                  "event.id",
                  "host.name",
                  "event.kind",
                  "event.dataset",
                  "rule.name",
                  "rule.ruleset",
                  "rule.version",
                  "threat.framework",
                  "threat.tactic.name"));

  private static final Map<String, List<String>> KIBANA_TYPES =
      Map.of(
          "string",
          List.of("keyword"),
          "date",
          List.of("date"),
          "number",
          List.of("long", "float", "double"));
  private static final Pattern QUERIED_FIELD = Pattern.compile("([\\w.@]+):");

  private static LocalServer server;

  @BeforeAll
  static void indexTheDemo() throws IOException {
    server = LocalServer.elasticsearch();
    server.delete("netverdict-*");
    for (int time = 0; time < 2; time++) {
      Cli setup = Cli.run("setup", "elasticsearch", "--elasticsearch", server.url());
      assertThat(setup.status()).as(setup.err()).isZero();
      assertThat(setup.out())
          .contains("netverdict-verdicts", "netverdict-series", "no index lifecycle management");
    }
    assertThat(Cli.run("demo", "--out", "-", "--elasticsearch", server.url()).status()).isZero();
    indexASensorsFailure();
    server.call("POST", "/netverdict-*/_refresh", "");
  }

  @AfterAll
  static void removeTheDemo() throws IOException {
    if (server != null) {
      server.delete("netverdict-*");
    }
  }

  /** Only the service watches its inputs, so the demo has no verdict on health. */
  private static void indexASensorsFailure() throws IOException {
    Pipeline pipeline = new SiteFlags().pipeline(Configuration.forFiles(null), State.inMemory());
    List<Verdict> verdicts =
        new ArrayList<>(
            pipeline
                .accept(
                    List.of(
                        new InputReport(
                            Instant.parse("2027-01-02T14:45:00Z"),
                            "ids",
                            "alert",
                            10,
                            0,
                            0,
                            3600,
                            0)))
                .verdicts());
    verdicts.addAll(pipeline.finish().verdicts());
    try (ElasticsearchOutput output =
        new ElasticsearchOutput(ServerSettings.elasticsearch(server.url()))) {
      assertThat(output.deliver(verdicts)).isEmpty();
    }
  }

  @Test
  void everyColumnOfEveryPanelHasAFieldOfItsTypeAndAValue() throws IOException {
    SoftAssertions softly = new SoftAssertions();
    for (JsonNode dashboard : SavedObjects.ofType("dashboard")) {
      for (JsonNode panel : SavedObjects.inner(dashboard, "panelsJSON")) {
        String indices = panel.at("/embeddableConfig/attributes/references/0/id").asString() + "*";
        Map<String, String> types = aggregatableTypes(indices);
        JsonNode state = panel.at("/embeddableConfig/attributes/state");
        for (JsonNode query : state.findParents("language")) {
          QUERIED_FIELD
              .matcher(query.get("query").asString())
              .results()
              .forEach(field -> softly.assertThat(types).containsKey(field.group(1)));
        }
        for (JsonNode layer : state.at("/datasourceStates/formBased/layers")) {
          JsonNode answer =
              server.call(
                  "POST", "/" + indices + "/_search", LensReplay.search(state, layer).toString());
          assertThat(answer.has("error")).as("%s", answer).isFalse();
          for (Map.Entry<String, JsonNode> entry : layer.get("columns").properties()) {
            JsonNode column = entry.getValue();
            String place = dashboard.get("id") + ", " + panel.get("title") + ", " + entry.getKey();
            softly.assertThat(LensReplay.hasValue(answer, entry.getKey())).as(place).isTrue();
            String operation = column.get("operationType").asString();
            if (!operation.equals("count")) {
              String type =
                  operation.equals("unique_count") ? "string" : column.get("dataType").asString();
              softly
                  .assertThat(types.get(column.get("sourceField").asString()))
                  .as(place)
                  .isIn(KIBANA_TYPES.get(type));
            }
          }
        }
      }
      softly
          .assertThat(
              SavedObjects.inner(dashboard, "controlGroupInput/panelsJSON")
                  .findValuesAsString("fieldName"))
          .isSubsetOf(aggregatableTypes("netverdict-verdicts-*").keySet());
    }
    softly.assertAll();
  }

  @ParameterizedTest
  @ValueSource(strings = {"netverdict-verdicts-*", "netverdict-series-*", "netverdict-incidents"})
  void everyFieldIsMappedAndThoseOutsideNetverdictAreEcs(String indices) throws IOException {
    JsonNode fields = capabilities(indices);
    Set<String> written = new TreeSet<>();
    server.documents(indices).forEach(document -> collect("", document, written));
    assertThat(written).isNotEmpty().allMatch(fields::has);
    for (String name : written) {
      if (!name.startsWith("netverdict.")) {
        assertThat(ECS.get(fields.get(name).propertyNames().iterator().next())).contains(name);
      }
    }
  }

  @Test
  void evidenceIsSearchableAndAddsNoField() throws IOException {
    assertThat(
            server
                .call(
                    "GET",
                    "/netverdict-verdicts-*/_count?q=netverdict.evidence.attackers:203.0.113.66",
                    "")
                .get("count")
                .asInt())
        .isPositive();
    assertThat(capabilities("netverdict-verdicts-*").propertyNames().iterator())
        .toIterable()
        .noneMatch(name -> name.matches("netverdict\\.evidence\\.[a-z].*"));
  }

  @Test
  void theDetectionRuleFindsEveryAlertByItsIngestTimeAndMapsItsSeverity() throws IOException {
    JsonNode rule =
        SavedObjects.parse(Files.readString(SavedObjects.FOLDER.resolve("detection-rule.ndjson")));
    ObjectNode search = (ObjectNode) SavedObjects.parse("{\"size\": 1000}");
    search.set("query", LensReplay.query(rule));
    search
        .withObject("/post_filter/range/" + rule.get("timestamp_override").asString())
        .put("gte", rule.get("from").asString())
        .put("lte", rule.get("to").asString());
    List<JsonNode> found =
        server
            .call("POST", "/" + rule.at("/index/0").asString() + "/_search", search.toString())
            .findValues("_source");
    assertThat(found)
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            server.documents("netverdict-verdicts-*").stream()
                .filter(verdict -> verdict.at("/event/kind").asString().equals("alert"))
                .toList());
    for (JsonNode alert : found) {
      assertThat(alert.path(rule.get("rule_name_override").asString()).asString()).isNotBlank();
      assertThat(alert.at("/event/severity").asString())
          .isIn(rule.get("severity_mapping").findValuesAsString("value"));
      assertThat(alert.at("/event/risk_score").asInt()).isBetween(1, 100);
      assertThat(alert.at("/related/ip")).containsAll(alert.at("/host/ip"));
    }
  }

  private static void collect(String path, JsonNode node, Set<String> names) {
    if (node.isObject() && !path.equals("netverdict.evidence")) {
      node.properties()
          .forEach(field ->
              collect(
                  (path.isEmpty() ? "" : path + ".") + field.getKey(), field.getValue(), names));
    } else {
      names.add(path);
    }
  }

  private static JsonNode capabilities(String indices) throws IOException {
    return server.call("GET", "/" + indices + "/_field_caps?fields=*", "").get("fields");
  }

  private static Map<String, String> aggregatableTypes(String indices) throws IOException {
    return capabilities(indices).properties().stream()
        .filter(field -> field.getValue().findValue("aggregatable").asBoolean())
        .collect(
            Collectors.toMap(
                Map.Entry::getKey, field -> field.getValue().propertyNames().iterator().next()));
  }
}
