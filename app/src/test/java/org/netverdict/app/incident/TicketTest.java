package org.netverdict.app.incident;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.app.incident.TestSite.id;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.Cli;
import org.netverdict.app.output.StubServer;
import org.netverdict.app.service.Await;
import org.netverdict.app.service.Running;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class TicketTest {
  @TempDir Path folder;

  @Test
  void theShippedExamplesOpenOneTicketForACaseEvenIfTheAnswerIsLost() throws Exception {
    AtomicBoolean opened = new AtomicBoolean();
    try (StubServer server =
        new StubServer(
            null,
            request ->
                switch (request.path()) {
                  case "/rest/api/3/search/jql" ->
                      opened.get()
                          ? "200{\"issues\": [{\"key\": \"SEC-1\"}]}"
                          : "200{\"issues\": []}";
                  case "/rest/api/3/issue" ->
                      opened.getAndSet(true) ? "201{\"key\": \"SEC-2\"}" : "504";
                  default -> "202{}";
                })) {
      String responders =
          Files.readString(Cli.ROOT.resolve("deploy/responders.yaml"))
              .replace("${JIRA_URL}", server.url())
              .replace("${TEAMS_WEBHOOK_URL}", server.url() + "/teams")
              .replace("https://events.pagerduty.com", server.url())
              .replaceAll("\\$\\{\\w+}", "secret");
      Files.writeString(
          folder.resolve("own.yaml"),
          "- from: {uri: 'direct:actions', steps: [{to: 'file:%s?fileName=${header.phase}.json'}]}"
              .formatted(folder.resolve("own")));
      TestSite site =
          TestSite.of(
              folder,
              TestSite.INPUT + responders + "  own: {routes: own.yaml}\n",
              """
              - name: Tell
                when: {analysis: situation, outcome: [attacked, compromised]}
                steps:
                  - {ticket: "{{message}}", with: jira}
                  - {notify: "{{message}}", with: teams}
                  - {notify: "{{message}}", with: pagerduty}
                  - {block: attackers, with: own, automatic: true}
              """);
      try (Running service = site.start()) {
        for (int host = 1; host <= 3; host++) {
          site.alert(
              Instant.now(),
              TestSite.EXPLOIT.replace("attempt", "\"}, {{case}} \\"),
              "198.51.100.7:40000",
              "10.0.0." + host + ":80");
        }
        site.action("ticket", "SEC-1", "false");
        site.compromise(Instant.now(), "198.51.100.7", "10.0.0.1");
        Await.until(
            "the ticket is updated",
            () -> !bodies(server, "/rest/api/3/issue/SEC-1/comment").isEmpty());
        Await.until(
            "the others are too",
            () ->
                bodies(server, "/teams").size() == 2 && bodies(server, "/v2/enqueue").size() == 2);
        for (JsonNode incident : site.run("incidents", "list", "--json").documents()) {
          site.run("incidents", "close", id(incident), "--as", "resolved", "--reason", "done");
        }
        Await.until(
            "the alert is resolved",
            () ->
                bodies(server, "/v2/enqueue").size() == 3
                    && Files.exists(folder.resolve("own/end.json")));
        assertThat(service.log()).contains("answered 504").doesNotContain("secret");
      }
      assertThat(bodies(server, "/rest/api/3/issue"))
          .singleElement()
          .satisfies(ticket ->
              assertThat(ticket.at("/fields/description/content/0/content/0/text").asString())
                  .contains("\"}, {{case}} \\"));
      assertThat(bodies(server, "/v2/enqueue"))
          .map(event ->
              event.get("event_action").asString() + event.at("/payload/severity").asString(""))
          .containsExactly("triggerwarning", "triggercritical", "resolve");
      assertThat(folder.resolve("own/begin.json"))
          .content()
          .contains("\"target\":\"198.51.100.7\"");
    }
  }

  private static List<JsonNode> bodies(StubServer server, String path) {
    return server.requests.stream()
        .filter(request -> request.path().equals(path))
        .map(request -> JsonMapper.shared().readTree(request.body()))
        .toList();
  }
}
