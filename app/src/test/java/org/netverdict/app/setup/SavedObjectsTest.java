package org.netverdict.app.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The rules that Kibana's import applies, as its source states them. */
class SavedObjectsTest {
  private static final List<String> DASHBOARD_ATTRIBUTES =
      List.of(
          "title",
          "description",
          "kibanaSavedObjectMeta",
          "timeRestore",
          "timeFrom",
          "timeTo",
          "refreshInterval",
          "controlGroupInput",
          "panelsJSON",
          "optionsJSON");

  @Test
  void theFileIsWhatItsSourceGives() throws IOException {
    Process python =
        new ProcessBuilder("python3", "-B", SavedObjects.FOLDER.resolve("dashboards.py").toString())
            .redirectErrorStream(true)
            .start();
    assertThat(SavedObjects.FOLDER.resolve("dashboards.ndjson"))
        .hasContent(new String(python.getInputStream().readAllBytes(), UTF_8));
  }

  @ParameterizedTest
  @CsvSource({"index-pattern, 8.0.0, 3", "dashboard, 10.2.0, 7"})
  void everyObjectStatesItsVersionsSoThatNoOldMigrationRuns(String type, String version, int count)
      throws IOException {
    assertThat(SavedObjects.ofType(type))
        .hasSize(count)
        .allSatisfy(object -> {
          assertThat(object.path("coreMigrationVersion").asString()).isEqualTo("8.8.0");
          assertThat(object.path("typeMigrationVersion").asString()).isEqualTo(version);
        });
  }

  @Test
  void everyDashboardHasOnlyKnownAttributesASubjectFilterAndATableOfVerdicts() throws IOException {
    for (JsonNode dashboard : SavedObjects.ofType("dashboard")) {
      assertThat(dashboard.get("attributes").propertyNames().iterator())
          .toIterable()
          .isSubsetOf(DASHBOARD_ATTRIBUTES)
          .contains("title");
      assertThat(
              SavedObjects.inner(dashboard, "kibanaSavedObjectMeta/searchSourceJSON").has("query"))
          .isTrue();
      assertThat(SavedObjects.inner(dashboard, "optionsJSON").isObject()).isTrue();
      assertThat(
              SavedObjects.inner(dashboard, "controlGroupInput/panelsJSON")
                  .findValuesAsString("fieldName"))
          .contains("netverdict.subject");
      assertThat(SavedObjects.inner(dashboard, "panelsJSON").findValuesAsString("sourceField"))
          .contains("event.id", "message.keyword", "netverdict.advice");
    }
  }

  @Test
  void everyLayerAndFilterNamesAShippedDataViewWhereKibanaLooksForIt() throws IOException {
    List<String> views =
        SavedObjects.ofType("index-pattern").stream()
            .map(view -> view.get("id").asString())
            .toList();
    for (JsonNode dashboard : SavedObjects.ofType("dashboard")) {
      List<String> needed = new ArrayList<>();
      for (JsonNode panel : SavedObjects.inner(dashboard, "panelsJSON")) {
        JsonNode lens = panel.at("/embeddableConfig/attributes");
        lens.at("/state/datasourceStates/formBased/layers")
            .propertyNames()
            .iterator()
            .forEachRemaining(layer -> {
              assertThat(lens.get("references").findValuesAsString("name"))
                  .contains("indexpattern-datasource-layer-" + layer);
              needed.add(
                  panel.get("panelIndex").asString() + ":indexpattern-datasource-layer-" + layer);
            });
      }
      SavedObjects.inner(dashboard, "controlGroupInput/panelsJSON")
          .propertyNames()
          .iterator()
          .forEachRemaining(
              control -> needed.add("controlGroup_" + control + ":optionsListDataView"));
      assertThat(dashboard.get("references").findValuesAsString("name"))
          .doesNotHaveDuplicates()
          .isEqualTo(needed);
      assertThat(dashboard.get("references").findValuesAsString("id")).isSubsetOf(views);
    }
  }

  @Test
  void everyPanelDrawsExactlyTheColumnsThatItAsksForBucketsFirst() throws IOException {
    for (JsonNode dashboard : SavedObjects.ofType("dashboard")) {
      for (JsonNode state : SavedObjects.inner(dashboard, "panelsJSON").findValues("state")) {
        Set<String> asked = new TreeSet<>();
        for (JsonNode layer : state.at("/datasourceStates/formBased/layers")) {
          layer.get("columnOrder").forEach(column -> asked.add(column.asString()));
          assertThat(layer.findValuesAsString("isBucketed"))
              .isSortedAccordingTo(Comparator.reverseOrder());
        }
        Set<String> drawn = new TreeSet<>();
        JsonNode visualization = state.get("visualization");
        Stream.of("columnId", "metricAccessor", "xAccessor", "splitAccessor", "forAccessor")
            .forEach(key -> drawn.addAll(visualization.findValuesAsString(key)));
        visualization
            .findValues("accessors")
            .forEach(metrics -> metrics.forEach(metric -> drawn.add(metric.asString())));
        assertThat(drawn).isEqualTo(asked);
      }
    }
  }
}
