package org.netverdict.app.incident;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.app.incident.TestSite.id;

import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.LocalServer;
import org.netverdict.app.service.Await;
import org.netverdict.app.service.Running;

class ClusterWorkflowTest {
  @TempDir Path folder;

  @Test
  void aChangeOnAnyMemberReachesAllAndOneMemberBlocks() throws Exception {
    String settings =
        "cluster: {kafka: '%s', id: workflow, partitions: 1, member: %s, threads: %d,"
            + " playbook_member: judge}\n"
            + "responders: {edge: {blocklist: blocked.txt}}\n"
            + "outputs: {out: {file: ../out.ndjson}}\n";
    String playbook =
        "- {name: Cut, when: {outcome: compromised}, steps: [{block: attackers, with: edge}]}";
    String broker = LocalServer.kafka().address();
    TestSite edge =
        TestSite.of(
            folder.resolve("edge"),
            settings.formatted(broker, "edge", 0) + TestSite.INPUT,
            playbook);
    TestSite judge =
        TestSite.of(folder.resolve("judge"), settings.formatted(broker, "judge", 1), playbook);
    try (Running _ = judge.start();
        Running _ = edge.start()) {
      edge.compromise(Instant.now(), "198.51.100.7", "10.0.0.5");
      String incident = id(edge.incident("compromised"));
      String action = id(edge.action("proposed"));
      edge.run("actions", "approve", action);
      edge.action("active", "false");
      assertThat(judge.blocked()).containsExactly("198.51.100.7");
      assertThat(edge.attempt("actions", "reject", action).err()).contains("the action is active");
      judge.run("incidents", "assign", incident, "analyst");
      edge.incident(incident, "analyst");
      assertThat(judge.run("incidents", "show", incident).out()).contains("ids alerts.log:2");

      edge.run("incidents", "close", incident, "--as", "resolved", "--reason", "reinstalled");
      edge.action("undone", "false");
      Await.until(
          "the host is cleared",
          () -> judge.run("incidents", "show", incident).out().contains("has been cleared"));
      assertThat(judge.blocked()).isEmpty();
      assertThat(edge.folder().resolve("blocked.txt")).doesNotExist();
      assertThat(Running.verdicts(folder.resolve("out.ndjson")))
          .isNotEmpty()
          .allMatch(verdict -> verdict.at("/netverdict/incident").asString().equals(incident));
    }
  }
}
