package org.netverdict.app.incident;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.app.incident.TestSite.id;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.LocalServer;
import org.netverdict.app.service.Await;
import org.netverdict.app.service.Running;
import tools.jackson.databind.JsonNode;

class WorkflowTest {
  private static final String BLOCK =
      """
      - name: Cut off the attacker
        when: {analysis: situation, outcome: compromised}
        steps: [{block: attackers, with: edge, for: %s}]
      """;

  @TempDir Path folder;

  @Test
  void peopleWorkOnAnIncidentThroughAKillAndWhileTheServiceIsStopped() throws Exception {
    TestSite site =
        TestSite.of(
            folder,
            TestSite.INPUT + "responders: {edge: {blocklist: blocked.txt}}\n",
            BLOCK.formatted("24h"));
    Files.writeString(folder.resolve("blocked.txt"), "192.0.2.99\n");
    String incident;
    String action;
    try (Running _ = site.start()) {
      site.compromise(Instant.now().minus(Duration.ofHours(3)), "198.51.100.1", "10.0.0.4");
      site.compromise(Instant.now(), "198.51.100.7", "10.0.0.5");
      incident = id(site.incident("10.0.0.5", "compromised", "open"));
      action = id(site.action("198.51.100.7", "proposed", incident));
      assertThat(site.run("actions", "list", "--json").documents()).hasSize(1);
      site.run("incidents", "ack", incident.substring(0, 8));
      site.run("incidents", "assign", incident, "Zoë");
      site.run("incidents", "note", incident, "asked\nthe owner \u001b[31m");
      assertThat(site.blocked()).isEmpty();
      site.run("actions", "approve", action, "--reason", "seen in the proxy log");
      Await.until("it is blocked", () -> site.blocked().equals(List.of("198.51.100.7")));
      assertThat(site.attempt("actions", "approve", action).err()).contains("the action is active");
      assertThat(site.attempt("incidents", "ack", "ffffffff").status()).isEqualTo(2);
    }
    assertThat(folder.resolve("blocked.txt.removed")).hasContent("192.0.2.99");

    JsonNode shown = site.run("incidents", "show", incident, "--json").documents().getFirst();
    assertThat(shown.get("status").asString()).isEqualTo("acknowledged");
    assertThat(shown.get("assignee").asString()).isEqualTo("Zoë");
    assertThat(shown.get("history").findValuesAsString("kind"))
        .containsExactly("acknowledge", "assign", "note");
    assertThat(shown.get("samples").findValuesAsString("place"))
        .containsExactly("alerts.log:3", "alerts.log:4");
    assertThat(site.run("incidents", "show", incident).out())
        .contains("the owner ?[31m", "source.ip:\"10.0.0.5\"");

    Files.writeString(folder.resolve("blocked.txt"), "");
    try (Running service = site.start()) {
      Await.until("the block is back", () -> site.blocked().equals(List.of("198.51.100.7")));
      assertThat(service.stop()).isZero();
    }
    site.run("incidents", "close", incident, "--as", "resolved", "--reason", "reinstalled");
    assertThat(site.blocked()).isEmpty();
    assertThat(site.run("incidents", "list", "--json").out()).doesNotContain(incident);

    try (Running _ = site.start()) {
      Await.until(
          "the host is cleared",
          () -> site.run("incidents", "show", incident).out().contains("has been cleared"));
      site.compromise(Instant.now(), "198.51.100.8", "10.0.0.5");
      assertThat(id(site.incident("10.0.0.5", "compromised", "open"))).isNotEqualTo(incident);
      site.run("situation", "clear", "10.0.0.4");
      site.incident("10.0.0.4", "closed", "ended");
      assertThat(site.attempt("situation", "clear", "10.0.0.77").status()).isEqualTo(2);
    }
  }

  @Test
  void anAutomaticBlockIsServedExpiresAndSparesWhatIsProtected() throws Exception {
    int port = LocalServer.freePort();
    TestSite site =
        TestSite.of(
            folder,
            TestSite.INPUT
                + "workflow: {protected: [203.0.113.0/24]}\nresponders: {edge: {blocklist: blocked.txt, feed: %d}}\n"
                    .formatted(port),
            BLOCK.formatted("1h"));
    try (Running service = site.start()) {
      Files.writeString(
          folder.resolve("rules/playbooks.yaml"), BLOCK.formatted("1h, automatic: true"));
      Await.until("the playbook is reloaded", () -> service.log().contains("reloaded"));
      site.compromise(Instant.now(), "203.0.113.9", "10.0.0.6");
      site.compromise(Instant.now(), "10.0.0.9", "10.0.0.7");
      site.compromise(Instant.now(), "198.51.100.7", "10.0.0.5");
      assertThat(site.action("203.0.113.9", "refused").get("reason").asString())
          .contains("protected");
      assertThat(site.action("10.0.0.9", "refused").get("reason").asString())
          .contains("home address");
      String action = id(site.action("198.51.100.7", "active", "false"));
      assertThat(URI.create("http://127.0.0.1:" + port + "/blocked.txt").toURL().openStream())
          .hasContent("198.51.100.7");
      site.run("actions", "undo", action);
      Await.until("it is lifted", () -> site.blocked().isEmpty());

      Files.writeString(
          folder.resolve("rules/playbooks.yaml"), BLOCK.formatted("1s, automatic: true"));
      Await.until(
          "the playbook is reloaded again", () -> service.log().split("reloaded", -1).length == 3);
      site.compromise(Instant.now(), "198.51.100.20", "10.0.0.20");
      site.action("198.51.100.20", "expired", "false");
      assertThat(site.blocked()).isEmpty();
    }
  }

  @Test
  void aFalsePositiveDraftsAnExceptionAndIsALabel() throws Exception {
    TestSite site = TestSite.of(folder, TestSite.INPUT, "");
    Files.writeString(
        folder.resolve("rules/exceptions.yaml"), "# ours\r\n  - {subject: 10.9.9.9, reason: lab}");
    try (Running _ = site.start()) {
      site.compromise(Instant.now(), "198.51.100.7", "10.0.0.5");
      site.compromise(Instant.now(), "198.51.100.8", "10.0.0.6");
      String incident = id(site.incident("10.0.0.5", "compromised"));
      site.run(
          "incidents",
          "close",
          id(site.incident("10.0.0.6", "compromised")),
          "--as",
          "resolved",
          "--reason",
          "real");
      String said =
          site.run(
                  "incidents",
                  "close",
                  incident,
                  "--as",
                  "false-positive",
                  "--reason",
                  "a test: \"ours\"")
              .out();

      assertThat(said)
          .contains(
              "subject: \"10.0.0.5\", peer: \"198.51.100.7\", signature: 498, until: ",
              "+++ tests/false-positive-",
              "- critical");
      assertThat(folder.resolve("rules/exceptions.yaml")).content().doesNotContain("10.0.0.5");
      site.run("incidents", "exception", incident, "--apply");
    }
    assertThat(site.run("rules", "test").out()).contains("1 passed");
    assertThat(
            site.run("analyze", folder.resolve("alerts.log"), "--timezone", "UTC", "--out", "-")
                .verdicts())
        .contains("situation compromised 10.0.0.6")
        .noneMatch(verdict -> verdict.endsWith("10.0.0.5"));
  }
}
