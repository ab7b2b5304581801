package org.netverdict.app.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.Cli;
import org.netverdict.app.LocalServer;
import org.netverdict.app.config.ServerSettings;
import org.netverdict.connectors.elasticsearch.ElasticsearchClient;
import tools.jackson.databind.JsonNode;

class WorkbenchTest {
  private static final String SSH =
      """
      rule "SSH" when $a : AlertGroup(destinationPort == 22, countLastMinute >= 20)
      then verdicts.raise("ssh_burst", $a).severity(HIGH); end
      """;

  @TempDir Path folder;
  private Path rules;
  private Path log;

  @BeforeEach
  void write() throws IOException {
    rules = Files.createDirectories(folder.resolve("rules"));
    Files.writeString(rules.resolve("ssh.drl"), SSH);
    StringBuilder lines = new StringBuilder();
    for (int second = 10; second < 40; second++) {
      for (int host = second < 27 ? 5 : 6; host <= 7; host++) {
        lines.append(
            "01/02/27-10:00:%d.000000 [**] [1:9:1] ET INFO SSH [**] [Priority: 3] {TCP} 203.0.113.1:40000 -> 10.0.0.%d:22\n"
                .formatted(second, host));
      }
    }
    log = Files.writeString(folder.resolve("alerts.txt"), lines);
  }

  @Test
  void diffTellsAddedRemovedAndChangedApart() throws IOException {
    Path draft = Files.createDirectories(folder.resolve("draft"));
    Files.writeString(draft.resolve("ssh.drl"), SSH.replace("20", "15"));
    Files.writeString(draft.resolve("exceptions.yaml"), "- {subject: 10.0.0.7, reason: jump host}");

    Cli result = Cli.run("rules", "diff", "--rules", draft, "--against", rules, log, "--json");

    assertThat(result.documents())
        .extracting(change ->
            change.get("change").asString() + " " + change.findValue("subject").asString())
        .containsExactly("added 10.0.0.5", "changed 10.0.0.6", "removed 10.0.0.7");
    assertThat(Cli.run("rules", "diff", "--rules", rules, "--against", rules, log).out())
        .startsWith("No difference, 2 the same");
  }

  @Test
  void diffReplaysATimeRangeOfAnIndex() throws Exception {
    String url = LocalServer.elasticsearch().url();
    StringBuilder bulk = new StringBuilder();
    for (String line : Files.readAllLines(log)) {
      bulk.append(
          "{\"index\":{}}\n{\"@timestamp\":\"2027-01-02T%sZ\",\"message\":\"%s\"}\n"
              .formatted(line.substring(9, 17), line));
    }
    try (ElasticsearchClient cluster = ServerSettings.elasticsearch(url)) {
      cluster.require(
          cluster.send(
              "POST", "/workbench-events/_bulk?refresh=true", bulk.toString().getBytes(UTF_8)),
          "index");
    }
    Function<String, String> upTo =
        end ->
            Cli.run(
                    "rules",
                    "diff",
                    "--rules",
                    rules,
                    "--elasticsearch",
                    url,
                    "--index",
                    "workbench-*",
                    "--from",
                    "2027-01-02",
                    "--to",
                    end)
                .out();

    assertThat(upTo.apply("2027-01-02T10:00:30Z")).contains("SSH: 2 added");
    assertThat(upTo.apply("2027-01-02T10:00:29Z")).startsWith("No difference");
  }

  @Test
  void explainGivesTheMarginTheExceptionOrTheVerdictsStory() throws IOException {
    Files.writeString(rules.resolve("exceptions.yaml"), "- {subject: 10.0.0.7, reason: jump host}");
    Path written = folder.resolve("out.ndjson");
    Cli.run("analyze", log, "--rules", rules, "--out", written);
    String id = verdict().at("/event/id").asString();

    assertThat(explain("--subject", "10.0.0.5", log))
        .contains("countLastMinute >= 20 failed: countLastMinute is 17, 3 short of 20");
    assertThat(explain("--subject", "10.0.0.7", log))
        .contains("exceptions.yaml:1 hid it: jump host");
    assertThat(explain("--subject", "10.0.0.8", log))
        .contains("has no verdict", "No rule was shown a fact");
    assertThat(explain(id, written))
        .isEqualTo(explain(id.substring(0, 8), log))
        .contains("count_last_minute: 20", "ssh.drl:1", "rule \"SSH\" when", "Rules version");
  }

  @Test
  void aCapturedVerdictPassesUntilTheRuleChanges() throws Exception {
    Path junit = folder.resolve("junit.xml");
    assertThat(Cli.run("rules", "test", "--rules", rules).out())
        .contains("No case fires:\n  SSH (");

    Cli.run("rules", "capture", verdict().at("/event/id").asString(), log, "--rules", rules);
    Files.delete(log);
    assertThat(Cli.run("rules", "test", "--rules", rules).out()).contains("1 case: 1 passed");

    Files.writeString(rules.resolve("ssh.drl"), SSH.replace("20", "40"));
    assertThat(Cli.run("rules", "test", "--rules", rules, "--junit", junit).status()).isEqualTo(1);
    assertThat(
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(junit.toFile())
                .getElementsByTagName("failure")
                .getLength())
        .isEqualTo(1);
  }

  @Test
  void listCountsHitsAndARefusedRuleStopsEveryCommand() throws IOException {
    assertThat(Cli.run("rules", "list", "--rules", rules, log).out())
        .containsPattern("SSH +custom +site +enabled +22 ");

    Files.writeString(rules.resolve("ssh.drl"), SSH.replace("verdicts", "System.gc(); verdicts"));
    for (Cli result :
        List.of(
            Cli.run("rules", "check", "--rules", rules),
            Cli.run("analyze", log, "--rules", rules))) {
      assertThat(result.status()).isEqualTo(2);
      assertThat(result.err()).contains("ssh.drl:2: \"System.gc\" is not allowed");
    }
  }

  private JsonNode verdict() {
    return Cli.run("analyze", log, "--rules", rules, "--out", "-").documents().get(0);
  }

  private String explain(Object... arguments) {
    return Cli.run(
            Stream.concat(Stream.of("explain", "--rules", rules), Stream.of(arguments)).toArray())
        .out();
  }
}
