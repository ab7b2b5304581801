package org.netverdict.app.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.Cli;
import org.netverdict.app.LocalServer;
import tools.jackson.databind.JsonNode;

/** Members as processes, on a real broker. */
class ClusterTest {
  private static final String SSH =
      "2027-01-02T10:%02d:00Z sensor snort[1]: [1:9:1] Login [Priority: 3] {TCP} 203.0.113.9:4000"
          + " -> 10.%d.0.5:22\n";

  @TempDir Path folder;

  @Test
  void aKilledWorkerChangesNoVerdict() throws Exception {
    assumeTrue(
        Files.exists(Path.of("/usr/bin/python3")) || System.getenv("CI") != null, "needs Python 3");
    ProcessBuilder lab =
        new ProcessBuilder(
                Cli.ROOT.resolve("lab/cluster-failover").toString(),
                "--short",
                "--kafka",
                LocalServer.kafka().address())
            .redirectErrorStream(true);
    lab.environment().put("NETVERDICT_CLASSPATH", System.getProperty("java.class.path"));
    Process process = lab.start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.waitFor()).as(said).isZero();
    assertThat(said.strip()).containsPattern("missing 0, extra 0;.* recovered in [0-9.]+ s$");
    System.out.print(said);
  }

  @Test
  void rulesAndModelsOfOneMemberReachTheWorkersAndABadEditDoesNot() throws Exception {
    String cluster = "cluster: {kafka: '%s', id: edits, partitions: 2, member: %s, threads: %d}\n";
    String broker = LocalServer.kafka().address();
    Path collector = Files.createDirectories(folder.resolve("collector/rules")).getParent();
    Path worker = Files.createDirectory(folder.resolve("worker"));
    Path alerts = Files.writeString(collector.resolve("alerts.log"), "");
    Files.createDirectory(collector.resolve("scans"));
    String input = "inputs: {snort: {file: '" + alerts + "'}, scans: {directory: scans}}\n";
    int first =
        Running.configure(
            collector, cluster.formatted(broker, "edge", 0) + "rules: rules\n" + input);
    int second =
        Running.configure(
            worker, cluster.formatted(broker, "judge", 1) + "outputs: {out: {file: out.ndjson}}\n");
    try (Running edge = new Running(collector, first);
        Running judge = new Running(worker, second)) {
      edge.awaitLog("cluster: judging");
      judge.awaitLog("cluster: judging");

      Files.writeString(collector.resolve("rules/ssh.drl"), rule("destinationPort == 22"));
      judge.awaitLog("differ from this member's files");
      Files.writeString(collector.resolve("rules/ssh.drl"), rule("destinationPrt == 22"));
      edge.awaitLog("were refused");
      Files.writeString(alerts, SSH.formatted(0, 1) + SSH.formatted(1, 2));
      Await.until("both are judged", () -> seen(worker, "ssh").size() == 2);

      String version = seen(worker, "ssh").get(0).at("/rule/version").asString();
      assertThat(version).isNotEmpty();
      assertThat(Cli.run("status", "--config", collector.resolve("netverdict.yaml")).out())
          .containsPattern("edge +" + version + " +\\w+ +0 ")
          .containsPattern("judge +" + version + " +\\w+ +3 +\\d+ ");
      assertThat(refusal(cluster.formatted(broker, "twin", 0) + input))
          .contains("member edge already has " + alerts);
      assertThat(
              refusal(
                  cluster.formatted(broker, "odd", 0).replace("partitions: 2", "partitions: 3")))
          .contains("has 2 partitions, and cluster.partitions is 3");
      assertThat(edge.stop()).isZero();
      Path model = collector.resolve("nat.model");
      Cli trained =
          Cli.run("model", "train", "nat", Cli.reference("data/nat"), "--seed", 2, "--out", model);
      Files.writeString(
          collector.resolve("netverdict.yaml"),
          "models: {nat: nat.model}\n",
          StandardOpenOption.APPEND);
      Files.writeString(collector.resolve("rules/ssh.drl"), rule("destinationPort == 22"));
      try (Running again = new Running(collector, first)) {
        Await.until(
            "the worker has the model", () -> judge.log().split("differ from", -1).length == 3);
        again.ready();
        Files.copy(
            Cli.ROOT.resolve("sample-events/office.xml"), collector.resolve("scans/office.xml"));
        Await.until("the scan is judged", () -> !seen(worker, "nat").isEmpty());
      }
      assertThat(trained.out())
          .contains(seen(worker, "nat").get(0).at("/netverdict/model/version").asString("?"));
      assertThat(judge.stop()).isZero();
    }
  }

  @Test
  void checkNamesMistakesAndNoSecret() throws IOException {
    Path file = folder.resolve("netverdict.yaml");
    Files.writeString(
        file,
        """
        cluster: {kafka: broker, thread: 2}
        inputs: {old: {elasticsearch: 'http://127.0.0.1:1', index: snort}}
        """);
    assertThat(Cli.run("check", "--config", file).err())
        .contains(
            "\"broker\" is not a broker's HOST:PORT", "\"threads\"", "name the one that is to");

    Files.writeString(
        file,
        """
        cluster:
          kafka: 127.0.0.1:%d
          properties:
            security.protocol: SASL_PLAINTEXT
            sasl.mechanism: PLAIN
            sasl.jaas.config: org.apache.kafka.common.security.plain.PlainLoginModule required password=my hunter2;
        """
            .formatted(LocalServer.freePort()));
    Cli check = Cli.run("check", "--connect", "--config", file);
    assertThat(check.status()).isNotZero();
    assertThat(check.err()).contains("sasl.jaas.config").doesNotContain("hunter2");
  }

  private String refusal(String settings) throws Exception {
    Path other = Files.createTempDirectory(folder, "other");
    try (Running refused = new Running(other, Running.configure(other, settings))) {
      Await.until("it has ended", () -> !refused.process.isAlive());
      assertThat(refused.process.exitValue()).isNotZero();
      return refused.log();
    }
  }

  private static List<JsonNode> seen(Path worker, String outcome) throws IOException {
    return Running.verdicts(worker.resolve("out.ndjson")).stream()
        .filter(verdict -> verdict.at("/netverdict/outcome").asString().equals(outcome))
        .toList();
  }

  private static String rule(String condition) {
    return "rule \"SSH\" when $alerts : AlertGroup(%s) then verdicts.raise(\"ssh\", $alerts).message(\"SSH.\"); end\n"
        .formatted(condition);
  }
}
