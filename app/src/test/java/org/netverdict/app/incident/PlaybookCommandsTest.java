package org.netverdict.app.incident;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.app.incident.TestSite.id;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.netverdict.app.Cli;

class PlaybookCommandsTest {
  private static final String SETTINGS = "responders: {edge: {blocklist: blocked.txt}}\n";
  private static final String PLAYBOOK =
      "- {name: Cut, when: {outcome: compromised}, steps: [{block: attackers, with: edge, for: 2h,"
          + " automatic: true}]}";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "with: edge, with: egde, did you mean \"edge\"",
    "block: attackers, filter: flood, cannot filter",
    "for: 2h, for: 24, give a unit",
    "for: 2h, for: 999d, longest_block",
    "automatic, automatik, unknown key",
    "outcome: compromised, outcome: [], fit every verdict"
  })
  void aMistakeIsNamedWithItsPlace(String right, String wrong, String message) throws IOException {
    Cli check =
        TestSite.of(folder, SETTINGS, PLAYBOOK.replace(right, wrong)).attempt("rules", "check");

    assertThat(check.status()).isNotZero();
    assertThat(check.err()).contains("playbooks.yaml:1", message);
  }

  @Test
  void commandsOnFilesOnlySayWhatWouldBeDoneAndUseTheLabels() throws Exception {
    TestSite site = TestSite.of(folder, SETTINGS, PLAYBOOK);
    site.compromise(Instant.now().minusSeconds(5), "198.51.100.7", "10.0.0.5");
    Path alerts = folder.resolve("alerts.log");
    String would = "\"Cut\" would block 198.51.100.7 for 2h, with edge";

    assertThat(
            site.run("analyze", alerts, "--timezone", "UTC", "--state", folder.resolve("state"))
                .out())
        .contains(would);
    assertThat(folder.resolve("blocked.txt")).doesNotExist();
    site.run(
        "incidents",
        "close",
        id(site.incident("compromised")),
        "--as",
        "resolved",
        "--reason",
        "real");
    assertThat(site.run("rules", "list").out()).containsPattern("Host is compromised .* 1 +0 ");

    Path draft = Files.createDirectory(folder.resolve("draft"));
    Files.writeString(draft.resolve("exceptions.yaml"), "- {subject: 10.0.0.5, reason: noise}");
    assertThat(site.run("rules", "diff", "--rules", draft, "--timezone", "UTC", alerts).out())
        .contains("  - " + would, "would lose a confirmed incident");

    Path test = Files.createDirectory(folder.resolve("rules/tests")).resolve("cut.yaml");
    Files.writeString(
        test,
        "- {name: Cut, input: [{file: ../../alerts.log}], actions: [{target: 198.51.100.7, status:"
            + " active}]}");
    site.run("rules", "test");
    Files.writeString(test, "- {name: Cut, input: [{file: ../../alerts.log}], actions: []}");
    assertThat(site.attempt("rules", "test").status()).isEqualTo(1);
  }
}
