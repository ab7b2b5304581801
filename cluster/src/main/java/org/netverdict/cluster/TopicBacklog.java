package org.netverdict.cluster;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.state.Backlog;
import org.netverdict.core.state.Codec;

/**
 * A topic of one partition, as one output reads it. The members form a consumer group for the
 * output, so one of them has the items, and its successor goes on from the last that was handled.
 * While the broker is away it has no items, so that the output still gets the member's own.
 */
final class TopicBacklog<V> implements Backlog<V> {
  private static final Duration POLL = Duration.ofMillis(20);
  private static final Duration LONGEST_COMMIT = Duration.ofSeconds(3);
  private static final Duration AFTER_FAILURE = Duration.ofSeconds(2);
  private static final int MOST_HELD = 20_000;

  private final Broker broker;
  private final Codec codec;
  private final TopicPartition partition;
  private final String group;
  private final Class<V> type;
  private final NavigableMap<Long, V> held = new TreeMap<>();
  private @Nullable KafkaConsumer<byte[], byte[]> consumer;
  private long place;
  private boolean recorded = true;
  private Instant retryAt = Instant.EPOCH;
  private volatile long waiting;
  private volatile String trouble = "";

  TopicBacklog(Broker broker, Codec codec, String topic, String output, Class<V> type) {
    this.broker = broker;
    this.codec = codec;
    this.partition = new TopicPartition(topic, 0);
    this.group = topic + "-to-" + output;
    this.type = type;
  }

  @Override
  public long place() {
    return place;
  }

  @Override
  public long waiting() {
    return waiting;
  }

  String trouble() {
    return trouble;
  }

  @Override
  public NavigableMap<Long, V> peek(long from, int most) {
    if (Instant.now().isAfter(retryAt)) {
      attempt(() -> {
        if (!recorded) {
          commit();
        }
        if (held.ceilingKey(from) == null && held.size() < MOST_HELD) {
          poll();
        }
      });
    }
    NavigableMap<Long, V> items = new TreeMap<>();
    held.tailMap(from).entrySet().stream()
        .limit(recorded ? most : 0)
        .forEach(item -> items.put(item.getKey(), item.getValue()));
    return items;
  }

  @Override
  public boolean moveTo(long number) {
    place = number;
    held.headMap(number).clear();
    recorded = false;
    attempt(this::commit);
    return recorded && consumer != null && isOwner();
  }

  @Override
  public void close() {
    KafkaConsumer<byte[], byte[]> open = consumer;
    consumer = null;
    held.clear();
    if (open != null) {
      open.close(CloseOptions.timeout(Duration.ofSeconds(1)));
    }
  }

  private void attempt(Runnable call) {
    try {
      call.run();
      trouble = "";
    } catch (org.apache.kafka.common.errors.TimeoutException e) {
      // The member reports a silent broker, and the consumer connects again by itself.
      retryAt = Instant.now().plus(AFTER_FAILURE);
    } catch (KafkaException | UserError e) {
      trouble = broker.failure(e);
      retryAt = Instant.now().plus(AFTER_FAILURE);
      close();
    }
  }

  private void poll() {
    KafkaConsumer<byte[], byte[]> client = consumer();
    for (ConsumerRecord<byte[], byte[]> record : client.poll(POLL)) {
      try {
        if (record.offset() >= place && ResultsLog.isVerdict(record)) {
          held.put(record.offset(), MessageFormat.read(record.value(), type, codec));
        }
      } catch (IOException e) {
        // Another program's message in this topic is nothing to deliver.
      }
    }
    if (isOwner()) {
      waiting = held.size() + client.currentLag(partition).orElse(0);
    } else {
      held.clear();
      waiting = 0;
      // The new owner may have got further, and must not be set back.
      recorded = true;
    }
  }

  /** Records the place, unless the partition has gone to another member. */
  private void commit() {
    Instant deadline = Instant.now().plus(LONGEST_COMMIT);
    while (!recorded && isOwner() && Instant.now().isBefore(deadline)) {
      try {
        Map<TopicPartition, OffsetAndMetadata> offsets =
            Map.of(partition, new OffsetAndMetadata(place));
        consumer().commitSync(offsets, LONGEST_COMMIT);
        recorded = true;
      } catch (RebalanceInProgressException | CommitFailedException e) {
        poll();
      }
    }
  }

  private boolean isOwner() {
    return consumer().assignment().contains(partition);
  }

  private KafkaConsumer<byte[], byte[]> consumer() {
    if (consumer == null) {
      // The owner keeps the partition while others come and go, and while its output is down.
      consumer =
          broker.consumer(
              Map.of(
                  "group.id",
                  group,
                  "partition.assignment.strategy",
                  CooperativeStickyAssignor.class.getName(),
                  "max.poll.interval.ms",
                  Integer.MAX_VALUE,
                  "max.poll.records",
                  2000));
      consumer.subscribe(List.of(partition.topic()));
    }
    return consumer;
  }
}
