package org.netverdict.app.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.app.service.Alerts.append;
import static org.netverdict.app.service.Alerts.lines;
import static org.netverdict.app.service.Alerts.numbers;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.netverdict.app.output.StubServer;
import org.netverdict.core.Severity;
import org.netverdict.core.Verdict;

class DeliveryTest extends RigTestBase {
  private static final String LOG = "ids: {file: alert.log}";

  private void write(int first, int last) throws IOException {
    append(folder.resolve("alert.log"), lines(first, last));
  }

  @Test
  void anOutputThatIsDownHoldsUpNoOtherAndCatchesUpAfterARestart() throws Exception {
    rig.second.down = true;
    write(1, 5000);
    rig.start(LOG, "main: {main: x}, other: {second: x}");
    rig.await(5000);
    Await.until("it shows", () -> rig.status().outputs().get(1).waiting() == 5000);
    Await.until("it has failed", () -> !rig.status().problems().isEmpty());
    assertThat(rig.status().problems()).containsExactly("output other: the recorder is down");
    rig.stop();
    rig.restart();
    Await.until("it fails again", () -> !rig.status().problems().isEmpty());

    rig.second.down = false;

    Await.until("it has caught up", () -> rig.second.verdicts.size() >= 5000);
    assertThat(rig.second.numbers()).isEqualTo(numbers(1, 5000)).isEqualTo(rig.main.numbers());
  }

  @Test
  void aRenamedInputAndOutputGoOnFromWhereTheyStopped() throws Exception {
    rig.second.down = true;
    write(1, 5);
    rig.start(LOG, "main: {main: x}, other: {second: x}");
    rig.await(5);
    rig.stop();
    rig.second.down = false;
    write(6, 6);

    rig.start("snort: {file: ./alert.log}", "main: {main: x}, renamed: {second: x}");

    Await.until("it has caught up", () -> rig.second.verdicts.size() >= 6);
    assertThat(rig.second.numbers()).isEqualTo(numbers(1, 6)).isEqualTo(rig.await(6));
  }

  @Test
  void eachOutputHasItsOwnFilter() throws Exception {
    write(1, 4);
    rig.start(
        LOG,
        "main: {main: x, min_severity: high}, other: {second: x, analyses: [health]}, third:"
            + " {second: y, outcomes: [unseen]}");

    assertThat(rig.await(2)).containsExactly(2, 4);
    rig.stop();
    assertThat(rig.second.verdicts).isEmpty();
  }

  @Test
  void aRefusedVerdictIsADeadLetterThatIsReplayedToItsOutputAlone() throws Exception {
    rig.second.refuses = verdict -> verdict.id().equals("2");
    write(1, 3);
    rig.start(LOG, "main: {main: x}, other: {second: x}");
    assertThat(deadLetters(1).get(0).reason()).isEqualTo("not wanted");

    rig.second.refuses = verdict -> false;
    assertThat(rig.deadLetters().requestReplay(letter -> true)).isOne();

    Await.until("it is replayed", () -> rig.second.verdicts.size() == 3);
    rig.stop();
    assertThat(rig.second.numbers()).containsExactly(1, 3, 2);
    assertThat(rig.main.numbers()).containsExactly(1, 2, 3);
    assertThat(deadLetters(0)).isEmpty();
  }

  @Test
  void aFewNotificationsGoOneByOneAndACatchUpAsOneSummary() throws Exception {
    write(1, 3);
    rig.start(LOG, "chat: {pager: x}");
    Await.until("three are sent", () -> rig.second.verdicts.size() == 3);
    write(4, 503);

    Await.until("the rest is sent", () -> rig.second.verdicts.size() > 3);
    rig.stop();

    assertThat(rig.second.verdicts).hasSize(4);
    Verdict summary = rig.second.verdicts.get(3);
    assertThat(summary.message()).startsWith("500 verdicts from").contains("- high: Alert 4");
    assertThat(summary.severity()).isEqualTo(Severity.HIGH);
  }

  @Test
  void aWebhookThatAProgramReadsGetsEachVerdictOfACatchUpAtItsPace() throws Exception {
    write(1, 130);
    try (StubServer server = new StubServer(null, _ -> "200")) {
      rig.start(LOG, "hook: {webhook: '" + server.url() + "', max_per_minute: 128}");
      Await.until("all are sent", () -> rig.status().outputs().getFirst().delivered() >= 130);

      assertThat(server.requests)
          .map(request -> Integer.valueOf(request.headers().getFirst("Idempotency-Key")))
          .isEqualTo(numbers(1, 130));
    }
  }

  @Test
  void nothingIsDeliveredOrReadWhileTheDiskRefuses() throws Exception {
    rig.start(LOG);
    rig.diskFull = true;
    write(1, 3);
    Await.until("reading pauses", () -> rig.status().trouble().equals("the disk is full"));
    write(4, 6);
    assertThat(rig.main.verdicts).isEmpty();

    rig.diskFull = false;

    assertThat(rig.await(6)).isEqualTo(numbers(1, 6));
  }
}
