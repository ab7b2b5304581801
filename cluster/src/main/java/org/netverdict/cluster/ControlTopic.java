package org.netverdict.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.ClusterStatus;
import org.netverdict.core.UserError;
import org.netverdict.core.state.Codec;

/**
 * The compacted topic that holds the edition in force and each member's last word on itself. It
 * informs; no partition or output is assigned through it. For one thread.
 */
final class ControlTopic implements AutoCloseable {
  private static final String EDITION = "edition";
  private static final String MEMBER = "member ";
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private static final Duration MOST_LEAD = Duration.ofMinutes(1);

  private record Heard(ClusterStatus.Member member, long millis) {}

  private final Broker broker;
  private final Codec codec;
  private final TopicPartition partition;
  private final String key;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Producer<byte[], byte[]> producer;
  private final Map<String, Heard> others = new HashMap<>();
  private @Nullable Edition edition;
  private boolean caughtUp;
  private Duration lead = Duration.ZERO;

  /** The identity is the same at each start of a member, and differs from all others. */
  ControlTopic(Broker broker, Codec codec, String identity) {
    this.broker = broker;
    this.codec = codec;
    this.partition = new TopicPartition(broker.control, 0);
    this.key = MEMBER + identity;
    this.consumer = broker.consumer(Map.of());
    this.producer = broker.producer();
    consumer.assign(List.of(partition));
  }

  /** Posts a member's word, or that it has gone, and reads all that was posted before. */
  void post(ClusterStatus.@Nullable Member own) throws InterruptedException {
    post(key, own == null ? null : MessageFormat.of(own, codec));
  }

  void publish(Edition next) throws InterruptedException {
    post(EDITION, MessageFormat.of(next, codec));
  }

  Optional<Edition> edition() {
    return Optional.ofNullable(edition);
  }

  /** Says so if this machine's clock is well ahead of the broker's, and else is empty. */
  String clockTrouble() {
    return lead.compareTo(MOST_LEAD) <= 0
        ? ""
        : "this machine's clock is over a minute ahead of the broker's, which can make all other"
            + " members' events late; set both right";
  }

  /** Returns the other members that have been heard lately. */
  List<ClusterStatus.Member> others() {
    long oldest = System.currentTimeMillis() - Broker.SESSION_MILLIS;
    others.values().removeIf(heard -> heard.millis() < oldest);
    return others.values().stream().map(Heard::member).toList();
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }

  private void post(String name, byte @Nullable [] message) throws InterruptedException {
    long offset;
    try {
      long sent = System.currentTimeMillis();
      RecordMetadata receipt =
          producer
              .send(new ProducerRecord<>(broker.control, name.getBytes(UTF_8), message))
              .get(Broker.SESSION_MILLIS, TimeUnit.MILLISECONDS);
      offset = receipt.offset();
      lead = Duration.ofMillis(sent - receipt.timestamp());
    } catch (ExecutionException e) {
      throw new UserError(broker.failure(e), e);
    } catch (java.util.concurrent.TimeoutException e) {
      throw new UserError(broker.silence(), e);
    }
    Instant deadline = Instant.now().plus(PATIENCE);
    while (consumer.position(partition) <= offset) {
      if (Instant.now().isAfter(deadline)) {
        throw new UserError(broker.silence());
      }
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
        read(record);
        if (record.offset() == offset) {
          consumer.seek(partition, offset + 1);
          break;
        }
      }
    }
    caughtUp = true;
  }

  private void read(ConsumerRecord<byte[], byte[]> record) {
    String name = record.key() == null ? "" : new String(record.key(), UTF_8);
    try {
      if (name.equals(EDITION)) {
        edition = MessageFormat.read(record.value(), Edition.class, codec);
      } else if (name.startsWith(MEMBER) && !name.equals(key)) {
        others.remove(name);
        long millis = caughtUp ? System.currentTimeMillis() : record.timestamp();
        others.put(
            name,
            new Heard(
                MessageFormat.read(record.value(), ClusterStatus.Member.class, codec), millis));
      }
    } catch (IOException e) {
      // An empty message says that a member has gone, and another program's says nothing.
    }
  }
}
