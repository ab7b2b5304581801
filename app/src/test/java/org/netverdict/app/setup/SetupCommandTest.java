package org.netverdict.app.setup;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.netverdict.app.Cli;
import org.netverdict.app.output.StubServer;

/**
 * Neither Kibana nor lifecycle management can run in the tests, so a stub gives their documented
 * answers.
 */
class SetupCommandTest {
  private static final String IMPORTED = "200{\"success\":true,\"successCount\":8}";
  private static final String NO_POLICY =
      "404{\"error\":{\"type\":\"resource_not_found_exception\",\"reason\":\"Lifecycle policy not"
          + " found\"}}";

  @Test
  void kibanaGetsTheFileAsAFormInTheSpaceAndWithTheLogin() throws IOException {
    try (StubServer kibana = new StubServer(null, request -> IMPORTED)) {
      Cli run =
          Cli.run(
              "setup",
              "kibana",
              "--kibana",
              kibana.url().replace("//", "//ann:secret@") + "/base/s/old/app/home#/",
              "--space",
              "soc");
      assertThat(run.out()).contains("Imported 8").doesNotContain("secret");
      assertThat(kibana.requests)
          .singleElement()
          .satisfies(request -> {
            assertThat(request.path()).isEqualTo("/base/s/soc/api/saved_objects/_import");
            assertThat(request.query()).isEqualTo("overwrite=true");
            assertThat(request.headers().getFirst("kbn-xsrf")).isEqualTo("true");
            assertThat(request.authorization()).isEqualTo("Basic YW5uOnNlY3JldA==");
            assertThat(request.body())
                .contains(
                    "name=\"file\"; filename=\"netverdict.ndjson\"",
                    Files.readString(SavedObjects.FOLDER.resolve("dashboards.ndjson")));
          });
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          200{"success":false,"errors":[{"id":"netverdict-nat","error":{"type":"missing_references"}}]} | netverdict-nat
          200<html>Sign in</html>                       | is it Kibana's URL
          401{}                                         | NETVERDICT_KIBANA_API_KEY
          403{"message":"Unable to bulk_create"}        | Unable to bulk_create
          422{"message":"belongs to a more recent one"} | more recent
          """)
  void anImportThatFailsSaysWhyWhateverItsStatus(String answer, String reason) throws IOException {
    try (StubServer kibana = new StubServer(null, request -> answer)) {
      Cli run = Cli.run("setup", "kibana", "--kibana", kibana.url());
      assertThat(run.status()).isEqualTo(2);
      assertThat(run.err()).contains(reason);
    }
  }

  @Test
  void aDetectionRuleThatIsThereIsLeftAlone() throws IOException {
    String conflict =
        "200{\"success\":false,\"errors\":[{\"rule_id\":\"netverdict-verdicts\",\"error\":{\"status_code\":409}}]}";
    try (StubServer kibana =
        new StubServer(
            null, request -> request.path().contains("detection_engine") ? conflict : IMPORTED)) {
      Cli run = Cli.run("setup", "kibana", "--kibana", kibana.url(), "--detection-rule");
      assertThat(run.status()).isZero();
      assertThat(run.out()).contains("left as it is");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "kibana, [netverdict] Overview",
    "elasticsearch, PUT /_index_template/netverdict-verdicts"
  })
  void aDryRunSendsNothing(String product, String shown) throws IOException {
    try (StubServer server = new StubServer(null, request -> IMPORTED)) {
      assertThat(Cli.run("setup", product, "--" + product, server.url(), "--dry-run").out())
          .contains(shown);
      assertThat(server.requests).isEmpty();
    }
  }

  @Test
  void aConfiguredClusterWithLifecycleManagementGetsRetention(@TempDir Path folder)
      throws IOException {
    try (StubServer cluster =
        new StubServer(null, request -> request.body().isEmpty() ? NO_POLICY : "200{}")) {
      Path config =
          Files.writeString(
              folder.resolve("netverdict.yaml"),
              "outputs: {elastic: {elasticsearch: '" + cluster.url() + "'}}");
      assertThat(Cli.run("setup", "elasticsearch", "--config", config).out())
          .contains("365 days", "90 days");
      assertThat(cluster.requests.get(1).body()).contains("\"min_age\":\"396d\"");
      assertThat(cluster.requests.get(3).body())
          .contains("\"index.lifecycle.name\":\"netverdict-verdicts\"");
    }
  }

  @Test
  void anInstalledPolicyChangesOnlyOnRequest() throws IOException {
    try (StubServer cluster = new StubServer(null, request -> "200{}")) {
      Cli.run("setup", "elasticsearch", "--elasticsearch", cluster.url(), "--keep-series", 0);
      assertThat(cluster.requests)
          .filteredOn(request -> request.body().contains("phases"))
          .singleElement()
          .satisfies(request -> {
            assertThat(request.path()).isEqualTo("/_ilm/policy/netverdict-series");
            assertThat(request.body()).doesNotContain("delete");
          });
    }
  }
}
