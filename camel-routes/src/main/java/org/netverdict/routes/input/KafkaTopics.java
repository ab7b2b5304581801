package org.netverdict.routes.input;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.network.Selectable;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.config.Section;
import org.netverdict.core.event.Event;
import org.netverdict.core.merge.Feed;

/**
 * Consumes topics, with a feed for each partition. The offsets that count are in the state; those
 * committed to the group follow each checkpoint, for the site's lag monitoring.
 */
final class KafkaTopics implements Transport {
  private static final Duration LONGEST_CALL = Duration.ofSeconds(5);
  private static final Duration LONGEST_START = Duration.ofSeconds(20);
  private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);

  /** A lasting member id lets a restart take its partitions back without waiting for the group. */
  static final class SavedOffsets {
    String member = UUID.randomUUID().toString();
    final Map<String, Long> offsets = new HashMap<>();
  }

  private final String brokers;
  private final List<String> topics;
  private final Map<String, Object> properties = new HashMap<>();
  private final Map<TopicPartition, Partition> partitions = new HashMap<>();
  private final NewFeeds appeared = new NewFeeds();
  private SavedOffsets place = new SavedOffsets();
  private @Nullable InputContext context;
  private @Nullable MessageDecoder decoder;
  private @Nullable KafkaConsumer<byte[], byte[]> consumer;
  private Instant opened = Instant.EPOCH;
  private Instant retryAt = Instant.EPOCH;
  private boolean joined;
  private String missingTopics = "";

  KafkaTopics(Section settings) {
    brokers = String.join(",", settings.list("kafka", text -> text));
    topics = settings.list("topic", text -> text);
    if (topics.isEmpty()) {
      settings.problem("topic", "a topic, or a list of topics, is needed");
    }
    properties.put(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, brokers);
    properties.put(ConsumerConfig.GROUP_ID_CONFIG, settings.text("group").orElse("netverdict"));
    properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    properties.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    properties.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    properties.put(ConsumerConfig.METADATA_MAX_AGE_CONFIG, 10_000);
    properties.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000);
    properties.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 20_000);
    properties.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 100);
    properties.put(ConsumerConfig.RECEIVE_BUFFER_CONFIG, Selectable.USE_DEFAULT_BUFFER_SIZE);
    Section own = settings.section("properties");
    own.keys().forEach(key -> own.text(key).ifPresent(value -> properties.put(key, value)));
    properties.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
  }

  @Override
  public String describe() {
    return "kafka " + brokers + " " + String.join(",", topics);
  }

  @Override
  public void open(InputContext given) {
    context = given;
    decoder = new MessageDecoder(given);
    place = given.state().single("kafka", 1, SavedOffsets.class, SavedOffsets::new);
    properties.putIfAbsent(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, place.member);
    opened = Instant.now();
  }

  @Override
  public List<Feed> newFeeds() {
    if (Instant.now().isAfter(retryAt)) {
      try {
        poll(consumer());
      } catch (KafkaException e) {
        retryAt = Instant.now().plus(AFTER_FAILURE);
        account().trouble("cannot read from Kafka: " + UserError.rootReason(e));
        close();
      }
    }
    return appeared.take();
  }

  @Override
  public boolean isStarting() {
    return !joined && Instant.now().isBefore(opened.plus(LONGEST_START));
  }

  @Override
  public void checkpointed() {
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    partitions.forEach((id, partition) -> {
      if (partition.uncommitted) {
        partition.uncommitted = false;
        offsets.put(id, new OffsetAndMetadata(place.offsets.getOrDefault(id.toString(), 0L)));
      }
    });
    if (consumer != null && !offsets.isEmpty()) {
      consumer.commitAsync(offsets, (done, failure) -> {});
    }
  }

  @Override
  public void close() {
    partitions.clear();
    if (consumer != null) {
      consumer.close(CloseOptions.timeout(Duration.ofSeconds(2)));
      consumer = null;
    }
  }

  private KafkaConsumer<byte[], byte[]> consumer() {
    if (consumer == null) {
      KafkaConsumer<byte[], byte[]> made =
          new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
      consumer = made;
      made.subscribe(topics, new Assignments(made));
    }
    return consumer;
  }

  private void poll(KafkaConsumer<byte[], byte[]> client) {
    // A partition that is ahead of the others in time waits in the broker, not here.
    Map<Boolean, List<TopicPartition>> byHunger =
        partitions.values().stream()
            .collect(
                Collectors.partitioningBy(
                    partition -> partition.records.isEmpty(),
                    Collectors.mapping(partition -> partition.id, Collectors.toList())));
    client.pause(byHunger.get(false));
    client.resume(byHunger.get(true));
    ConsumerRecords<byte[], byte[]> fetched = client.poll(Duration.ZERO);
    partitions.forEach((id, partition) -> {
      partition.records.addAll(fetched.records(id));
      partition.behind = client.currentLag(id).orElse(1) > 0;
    });
    if (!isStarting()) {
      boolean connected =
          client.metrics().entrySet().stream()
              .anyMatch(metric ->
                  metric.getKey().name().equals("connection-count")
                      && !metric.getValue().metricValue().equals(0.0));
      account().trouble(connected ? missingTopics : "cannot reach Kafka at " + brokers);
    }
  }

  private InputAccount account() {
    return requireNonNull(context).account();
  }

  private final class Assignments implements ConsumerRebalanceListener {
    private final KafkaConsumer<byte[], byte[]> client;

    Assignments(KafkaConsumer<byte[], byte[]> client) {
      this.client = client;
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> assigned) {

      // A topic that appears later causes another assignment.
      List<String> missing =
          topics.stream()
              .filter(topic -> client.partitionsFor(topic, LONGEST_CALL).isEmpty())
              .toList();
      missingTopics =
          missing.isEmpty()
              ? ""
              : "Kafka at " + brokers + " has no topic " + String.join(", ", missing);
      if (assigned.isEmpty() && partitions.isEmpty() && missing.isEmpty()) {
        account().note("has no partition of " + topics + ": others in its group hold them all");
      }
      Map<TopicPartition, OffsetAndMetadata> ofGroup =
          client.committed(Set.copyOf(assigned), LONGEST_CALL);
      for (TopicPartition id : assigned) {
        Long saved = place.offsets.get(id.toString());
        OffsetAndMetadata committed = ofGroup.get(id);
        // The group is further on only if another member has had the partition meanwhile.
        if (saved != null && (committed == null || committed.offset() < saved)) {
          client.seek(id, saved);
        }
        Partition partition = new Partition(id);
        partition.uncommitted = saved != null && (committed == null || committed.offset() < saved);
        partitions.put(id, partition);
        appeared.add(partition);
      }
      joined = true;
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> revoked) {
      // Whoever gets them next starts at the group's offsets, so those must be up to date.
      Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
      for (TopicPartition id : revoked) {
        Partition partition = partitions.remove(id);
        if (partition != null && (partition.read || partition.uncommitted)) {
          offsets.put(id, new OffsetAndMetadata(place.offsets.getOrDefault(id.toString(), 0L)));
        }
      }
      if (!offsets.isEmpty()) {
        requireNonNull(context).checkpoint().run();
        client.commitSync(offsets, LONGEST_CALL);
      }
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> lost) {
      lost.forEach(partitions::remove);
    }
  }

  private final class Partition implements Feed {
    final TopicPartition id;
    final List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    boolean behind = true;
    boolean uncommitted;
    boolean read;

    Partition(TopicPartition id) {
      this.id = id;
    }

    @Override
    public String name() {
      return id.toString();
    }

    @Override
    public Origin origin() {
      return Origin.STORED;
    }

    @Override
    public Supply read(List<Event> into) {
      if (!equals(partitions.get(id))) {
        return Supply.ENDED;
      }
      if (records.isEmpty()) {
        return behind && account().trouble().isEmpty() ? Supply.AWAITED : Supply.IDLE;
      }
      for (ConsumerRecord<byte[], byte[]> record : records) {
        if (record.value() != null) {
          Instant sent =
              record.timestamp() > 0 ? Instant.ofEpochMilli(record.timestamp()) : Instant.now();
          requireNonNull(decoder).decodeBody(record.value(), null, sent, into);
        }
      }
      place.offsets.put(name(), records.get(records.size() - 1).offset() + 1);
      records.clear();
      uncommitted = true;
      read = true;
      return Supply.MORE;
    }
  }
}
