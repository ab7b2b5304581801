package org.netverdict.app.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.LocalServer;
import org.netverdict.core.event.IdsAlert;

class SharedTopicTest {
  @TempDir Path folder;

  @Test
  void aSecondReaderTakesOverAPartitionWhereTheFirstLeftIt() throws Exception {
    String broker = LocalServer.kafka().address();
    Map<String, Object> kafka = Map.of("bootstrap.servers", broker);
    String input =
        "bus: {kafka: '%s', topic: shared, group: shared, properties: {heartbeat.interval.ms: 200}}"
            .formatted(broker);
    AtomicInteger sent = new AtomicInteger();
    try (Admin admin = Admin.create(kafka);
        KafkaProducer<String, String> producer =
            new KafkaProducer<>(kafka, new StringSerializer(), new StringSerializer());
        Rig first = new Rig(folder.resolve("first"));
        Rig second = new Rig(folder.resolve("second"))) {
      admin.createTopics(List.of(new NewTopic("shared", 2, (short) 1))).all().get();
      // With no verdict wanted, nothing hurries a checkpoint.
      String output = "main: {main: x, min_severity: critical}";
      for (Rig rig : List.of(first, second)) {
        rig.start(input, output);
        Await.until(
            "it reads",
            () -> {
              int number = sent.incrementAndGet();
              producer.send(
                  new ProducerRecord<>("shared", number % 2, "", Alerts.lines(number, number)));
              return rig.input().events() > 10;
            });
      }
      Await.until("all have come", () -> numbers(first, second).distinct().count() == sent.get());

      assertThat(numbers(first, second)).doesNotHaveDuplicates();
    }
  }

  @Test
  void aMissingTopicIsAProblemUntilItIsMade() throws Exception {
    String broker = LocalServer.kafka().address();
    try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", broker));
        Rig rig = new Rig(folder)) {
      rig.start(
          "bus: {kafka: '%s', topic: later, group: later, properties: {metadata.max.age.ms: 500}}"
              .formatted(broker));
      Await.until("it is named", () -> rig.input().trouble().endsWith("has no topic later"));

      admin.createTopics(List.of(new NewTopic("later", 1, (short) 1))).all().get();

      Await.until("it is found", () -> rig.input().trouble().isEmpty());
      assertThat(rig.log).contains("input bus: working again");
    }
  }

  private static Stream<Integer> numbers(Rig... rigs) {
    return Stream.of(rigs)
        .flatMap(rig -> List.copyOf(rig.events).stream())
        .filter(IdsAlert.class::isInstance)
        .map(event -> ((IdsAlert) event).sourcePort());
  }
}
