package org.netverdict.cluster;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.netverdict.core.UserError;

/** The cluster's topics, and the clients that reach them with the site's settings. */
final class Broker {
  static final int LARGEST_MESSAGE = 80 << 20;

  /** How long the others wait for a member that has gone silent. */
  static final int SESSION_MILLIS = 10_000;

  private static final int CALL_MILLIS = 10_000;
  private static final String OF_TOPICS = "topic.";

  final ClusterSettings settings;
  final String events;
  final String site;
  final String verdicts;
  final String charts;
  final String control;

  Broker(ClusterSettings settings) {
    this.settings = settings;
    events = settings.id() + "-events";
    site = settings.id() + "-site";
    verdicts = settings.id() + "-results";
    charts = settings.id() + "-charts";
    control = settings.id() + "-control";
  }

  /** Returns the defaults, overlaid by the site's settings, overlaid by what must be so. */
  Map<String, Object> properties(Map<String, Object> defaults, Map<String, Object> fixed) {
    Map<String, Object> all = new HashMap<>(defaults);
    all.put("enable.metrics.push", false);
    all.putAll(settings.properties());
    all.putAll(fixed);
    all.put("bootstrap.servers", settings.brokers());
    return all;
  }

  static Map<String, Object> producerDefaults() {
    return Map.of(
        "compression.type",
        "lz4",
        "max.request.size",
        LARGEST_MESSAGE,
        "buffer.memory",
        2L * LARGEST_MESSAGE);
  }

  /** Returns a producer that never gives a message up, so that none overtakes another. */
  Producer<byte[], byte[]> producer() {
    Map<String, Object> fixed =
        Map.of(
            "acks",
            "all",
            "enable.idempotence",
            true,
            "delivery.timeout.ms",
            Integer.MAX_VALUE,
            "max.block.ms",
            CALL_MILLIS);
    return new KafkaProducer<>(
        properties(producerDefaults(), fixed),
        new ByteArraySerializer(),
        new ByteArraySerializer());
  }

  KafkaConsumer<byte[], byte[]> consumer(Map<String, Object> own) {
    Map<String, Object> fixed = new HashMap<>(own);
    fixed.put("auto.offset.reset", "earliest");
    fixed.put("isolation.level", "read_committed");
    fixed.put("enable.auto.commit", false);
    fixed.put("allow.auto.create.topics", false);
    Map<String, Object> defaults =
        Map.of(
            "session.timeout.ms",
            SESSION_MILLIS,
            "heartbeat.interval.ms",
            1000,
            "default.api.timeout.ms",
            CALL_MILLIS);
    return new KafkaConsumer<>(
        properties(defaults, fixed), new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  /**
   * Checks the number of partitions, if the cluster's topics exist.
   *
   * @param make whether to make those that do not
   * @throws UserError if the brokers cannot be reached or refuse, or if the number differs
   */
  void checkTopics(boolean make) {
    Map<String, Object> patience =
        Map.of("default.api.timeout.ms", CALL_MILLIS, "request.timeout.ms", CALL_MILLIS);
    try (Admin admin = Admin.create(properties(patience, Map.of()))) {
      Set<String> present = admin.listTopics().names().get();
      List<NewTopic> missing = topics().filter(topic -> !present.contains(topic.name())).toList();
      if (make && !missing.isEmpty()) {
        create(admin, missing);
      }
      if (present.contains(events)) {
        TopicDescription found =
            admin.describeTopics(List.of(events)).allTopicNames().get().get(events);
        int partitions = requireNonNull(found).partitions().size();
        if (partitions != settings.partitions()) {
          throw new UserError(
              ("the cluster %s has %d partitions, and cluster.partitions is %d; a cluster keeps its"
                      + " number, so set that, or start a new cluster under another cluster.id")
                  .formatted(settings.id(), partitions, settings.partitions()));
        }
      }
    } catch (ExecutionException | KafkaException e) {
      throw new UserError(failure(e), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UserError(failure(e), e);
    }
  }

  /** Words a failure, with no secret in it. */
  String failure(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof UserError) {
        return String.valueOf(cause.getMessage());
      }
      if (cause instanceof org.apache.kafka.common.errors.TimeoutException) {
        return silence();
      }
    }
    return "cannot use Kafka at " + settings.brokers() + ": " + UserError.rootReason(failure);
  }

  String silence() {
    return "Kafka at " + settings.brokers() + " does not answer";
  }

  /** Returns what every topic needs, with the site's {@code topic.…} settings. */
  Map<String, String> topicSettings() {
    Map<String, String> all = new HashMap<>();
    all.put("max.message.bytes", Integer.toString(LARGEST_MESSAGE));
    settings
        .properties()
        .forEach((key, value) -> {
          if (key.startsWith(OF_TOPICS)) {
            all.put(key.substring(OF_TOPICS.length()), value);
          }
        });
    return all;
  }

  private Stream<NewTopic> topics() {
    Map<String, String> compacted =
        Map.of(
            "cleanup.policy",
            "compact",
            "segment.ms",
            "600000",
            "min.cleanable.dirty.ratio",
            "0.05");
    return Stream.of(
        topic(events, settings.partitions(), Map.of()),
        topic(site, 1, Map.of()),
        topic(verdicts, 1, Map.of()),
        topic(charts, 1, Map.of()),
        topic(control, 1, compacted));
  }

  private NewTopic topic(String name, int partitions, Map<String, String> own) {
    Map<String, String> all = topicSettings();
    all.putAll(own);
    all.put("message.timestamp.type", "LogAppendTime");
    Optional<Short> replicas =
        Optional.ofNullable(settings.properties().get("replication.factor")).map(Short::valueOf);
    return new NewTopic(name, Optional.of(partitions), replicas).configs(all);
  }

  private static void create(Admin admin, List<NewTopic> topics)
      throws ExecutionException, InterruptedException {
    for (Future<Void> made : admin.createTopics(topics).values().values()) {
      try {
        made.get();
      } catch (ExecutionException e) {
        if (!(e.getCause() instanceof TopicExistsException)) {
          throw e;
        }
      }
    }
  }
}
