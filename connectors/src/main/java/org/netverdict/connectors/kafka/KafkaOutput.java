package org.netverdict.connectors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.json.VerdictDocument;
import org.netverdict.connectors.net.ServerUrl;
import org.netverdict.core.Verdict;
import org.netverdict.core.config.Section;
import org.netverdict.core.output.Output;
import org.netverdict.core.output.OutputType;

/** Publishes verdicts, at least once, keyed by subject so that an incident stays in order. */
public final class KafkaOutput implements Output {
  /** Picks this with the key {@code kafka}. */
  public static final class Type implements OutputType {
    @Override
    public String key() {
      return "kafka";
    }

    @Override
    public Output configure(Section settings) {
      Map<String, Object> properties =
          new HashMap<>(
              Map.of("acks", "all", "max.block.ms", Long.toString(ServerUrl.TIMEOUT.toMillis())));
      Section given = settings.section("properties");
      given
          .keys()
          .forEach(name -> given.text(name).ifPresent(value -> properties.put(name, value)));
      String brokers = String.join(",", settings.list(key(), text -> text));
      if (brokers.isEmpty()) {
        settings.problem(key(), "a broker's HOST:PORT is needed");
      }
      properties.put("bootstrap.servers", brokers);
      return new KafkaOutput(properties, settings.text("topic").orElse("netverdict-verdicts"));
    }
  }

  private final Map<String, Object> properties;
  private final String topic;
  private @Nullable Producer<byte[], byte[]> producer;

  private KafkaOutput(Map<String, Object> properties, String topic) {
    this.properties = properties;
    this.topic = topic;
  }

  @Override
  public void check() throws IOException {
    try {
      if (producer == null) {
        producer =
            new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
      }
      producer.partitionsFor(topic);
    } catch (KafkaException e) {
      throw failed(e);
    }
  }

  @Override
  public String checked() {
    return "the brokers answer and know the topic " + topic;
  }

  @Override
  public List<Refusal> deliver(List<Verdict> verdicts) throws IOException {
    // Without the topic's partitions, each send would wait for them in turn.
    check();
    Producer<byte[], byte[]> open = requireNonNull(producer);
    List<Refusal> refusals = new ArrayList<>();
    try {
      List<Future<?>> receipts = new ArrayList<>();
      for (Verdict verdict : verdicts) {
        receipts.add(
            open.send(
                new ProducerRecord<>(
                    topic,
                    verdict.subject().toString().getBytes(UTF_8),
                    VerdictDocument.of(verdict).toBytes())));
      }
      for (int i = 0; i < receipts.size(); i++) {
        try {
          receipts.get(i).get();
        } catch (ExecutionException e) {
          if (!(e.getCause() instanceof RecordTooLargeException tooLarge)) {
            throw failed(e);
          }
          refusals.add(new Refusal(verdicts.get(i), String.valueOf(tooLarge.getMessage())));
        }
      }
    } catch (KafkaException e) {
      throw failed(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failed(e);
    }
    return refusals;
  }

  private IOException failed(Exception cause) {
    close();
    return ServerUrl.unreachable("Kafka at " + properties.get("bootstrap.servers"), cause);
  }

  @Override
  public void close() {
    Producer<byte[], byte[]> open = producer;
    producer = null;
    if (open != null) {
      open.close(Duration.ZERO);
    }
  }
}
