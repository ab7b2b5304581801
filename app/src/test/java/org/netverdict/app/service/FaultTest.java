package org.netverdict.app.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.netverdict.app.service.Alerts.append;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.Cli;
import org.netverdict.app.LocalServer;
import tools.jackson.databind.JsonNode;

/**
 * Disturbs the real service, and expects the verdicts that {@code analyze} gives on the same
 * events. {@code -Dkills=50} makes it the long run.
 */
class FaultTest {
  private static final int KILLS = Integer.getInteger("kills", 4);
  private static final int SECONDS_A_ROUND = 100;
  private static final int ALERTS_A_SECOND = 40;
  private static final int PARTITIONS = 2;
  private static final String INDICES = "netverdict-verdicts-*";

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  private final Random random = new Random(Long.getLong("seed", 1));
  private long alerts;
  private long inKafka;

  @Test
  void killsRotationsOutagesAndRejectionsChangeNoVerdict() throws Exception {
    LocalServer elasticsearch = LocalServer.elasticsearch();
    elasticsearch.delete(INDICES);
    Map<String, Object> kafka = Map.of("bootstrap.servers", LocalServer.kafka().address());
    try (Admin admin = Admin.create(kafka);
        FlakyBulkProxy proxy = new FlakyBulkProxy(elasticsearch);
        KafkaProducer<String, String> producer =
            new KafkaProducer<>(kafka, new StringSerializer(), new StringSerializer())) {
      admin.createTopics(List.of(new NewTopic("faults", PARTITIONS, (short) 1))).all().get();
      int port =
          Running.configure(
              folder,
              """
              inputs:
                ids: {file: alert.log}
                bus: {kafka: "%s", topic: faults, group: faults}
              outputs:
                local: {file: verdicts.ndjson}
                elastic: {elasticsearch: "%s"}
              """
                  .formatted(kafka.get("bootstrap.servers"), proxy.url()));
      for (int round = 0; round < KILLS; round++) {
        writeRound(round, producer);
        if (round == KILLS / 2 + 1) {
          elasticsearch.start();
        }
        runAndKill(port, round == KILLS / 2 ? elasticsearch : null);
      }
      elasticsearch.start();
      List<JsonNode> expected = analyze();
      try (Running service = new Running(folder, port).ready()) {
        Await.until("the file has all", () -> delivered().size() >= expected.size());
        Await.until("nothing waits", () -> service.metric("output_waiting") == 0);
        Await.until("the group's offsets are at the end", () -> committed(admin) == inKafka);
        assertThat(service.stop()).isZero();
      }
      assertThat(delivered()).hasSizeGreaterThan(50 * KILLS).isEqualTo(expected);
      assertThat(ids(elasticsearch.documents(INDICES))).isEqualTo(ids(expected));
      assertThat(proxy.turnedAway).hasPositiveValue();
      System.out.printf("%d kills, %d alerts, %d verdicts%n", KILLS, alerts, expected.size());
    }
  }

  @Test
  void aFullDiskPausesTheServiceAndLosesNothing() throws Exception {
    boolean mountable = new ProcessBuilder("sh", "-c", "unshare -rm true").start().waitFor() == 0;
    assumeTrue(mountable || System.getenv("CI") != null, "needs mount namespaces");
    Path disk = Files.createDirectory(folder.resolve("disk"));
    int port =
        Running.configure(
            folder,
            """
            state: disk/state
            inputs: {ids: {file: all.log}}
            outputs: {local: {file: disk/verdicts.ndjson}}
            """);
    String mounted = "mount -t tmpfs -o size=16m none disk && exec \"$@\"";
    try (Running service =
        new Running(folder, port, "unshare", "-rm", "sh", "-c", mounted, "sh").ready()) {
      Path inside = Path.of("/proc/" + service.process.pid() + "/root" + disk.toRealPath());
      Path file = inside.resolve("verdicts.ndjson");
      append(folder.resolve("all.log"), String.join("", round(0)));
      Await.until("some are delivered", () -> !Running.verdicts(file).isEmpty());
      assertThatThrownBy(() -> Files.write(inside.resolve("filler"), new byte[32 << 20]))
          .isInstanceOf(IOException.class);
      for (int round = 1; round <= 5; round++) {
        append(folder.resolve("all.log"), String.join("", round(round)));
      }
      service.awaitLog("reading has paused");
      assertThat(service.get("/health").statusCode()).isEqualTo(503);

      Files.delete(inside.resolve("filler"));

      List<JsonNode> expected = analyze();
      Await.until("all are delivered", () -> Running.verdicts(file).size() >= expected.size());
      assertThat(Running.verdicts(file)).isEqualTo(expected);
      Await.until("it is well", () -> service.get("/health").body().contains("\"ok\""));
    }
  }

  /** Kills the service while it starts or, more often, while it reads, commits and delivers. */
  private void runAndKill(int port, LocalServer toStop) throws Exception {
    try (Running service = new Running(folder, port)) {
      if (toStop != null || random.nextInt(10) > 0) {
        service.ready();
        Await.until("it is at work", () -> service.metric("events_total") > 0);
      }
      if (toStop != null) {
        toStop.stop();
      }
      Thread.sleep(random.nextInt(2500));
    }
  }

  /** Spreads a round over the topic and the log, and rotates the log in one way or the other. */
  private void writeRound(int round, KafkaProducer<String, String> producer) throws IOException {
    List<String> lines = round(round);
    append(folder.resolve("all.log"), String.join("", lines));
    Path log = folder.resolve("alert.log");
    StringBuilder text = new StringBuilder();
    int rotation = round > 0 ? random.nextInt(lines.size()) : -1;
    for (int at = 0; at < lines.size(); at++) {
      if (random.nextBoolean()) {
        text.append(lines.get(at));
      } else {
        producer.send(
            new ProducerRecord<>("faults", (int) inKafka++ % PARTITIONS, "", lines.get(at)));
      }
      if (at == rotation && Files.exists(folder.resolve("state/status.json"))) {
        append(log, text.toString());
        text.setLength(0);
        if (round % 2 == 0) {
          Files.move(log, folder.resolve("alert.log." + round));
        } else {
          Files.copy(log, folder.resolve("alert.log." + round));
          Files.writeString(log, "");
        }
      }
    }
    append(log, text.toString());
    producer.flush();
  }

  /** Returns attacks on hosts of which some were attacked in the round before. */
  private List<String> round(int round) {
    List<String> lines = new ArrayList<>();
    for (int at = 0; at < SECONDS_A_ROUND * ALERTS_A_SECOND; at++) {
      Instant time = Alerts.LONG_AGO.plusMillis(alerts++ * 1000 / ALERTS_A_SECOND);
      int host = 40 * round + random.nextInt(1 + at / 60);
      lines.add(Alerts.line(time, 1024 + at, "10.0." + host / 250 + "." + (1 + host % 250)));
    }
    return lines;
  }

  private List<JsonNode> analyze() {
    return Cli.run("analyze", folder.resolve("all.log"), "--out", "-").documents();
  }

  private List<JsonNode> delivered() throws IOException {
    return Running.verdicts(folder.resolve("verdicts.ndjson"));
  }

  private static long committed(Admin admin) throws Exception {
    return admin
        .listConsumerGroupOffsets("faults")
        .partitionsToOffsetAndMetadata()
        .get()
        .values()
        .stream()
        .mapToLong(offset -> offset.offset())
        .sum();
  }

  private static List<String> ids(List<JsonNode> verdicts) {
    return verdicts.stream()
        .filter(verdict -> !verdict.at("/netverdict/analysis").asString().equals("health"))
        .map(verdict -> verdict.at("/event/id").asString())
        .sorted()
        .toList();
  }
}
