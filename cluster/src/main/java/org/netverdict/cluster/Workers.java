package org.netverdict.cluster;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.apache.kafka.streams.state.Stores;
import org.netverdict.core.UserError;

/** This member's threads in the Kafka Streams application that judges the partitions. */
final class Workers implements AutoCloseable {
  private static final int COMMIT_MILLIS = 200;
  private static final int TRANSACTION_MILLIS = 20_000;
  private static final Duration LONGEST_CLOSE = Duration.ofSeconds(10);
  private static final Duration FAILURE_SHOWN = Duration.ofSeconds(30);

  private record Failure(String reason, Instant until) {}

  private final Broker broker;
  private final KafkaStreams streams;
  private volatile Failure failure = new Failure("", Instant.MAX);

  Workers(Broker broker, MemberContext context, Path folder) {
    this.broker = broker;
    Map<String, Object> defaults = new HashMap<>(Broker.producerDefaults());
    defaults.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, COMMIT_MILLIS);
    defaults.put(StreamsConfig.POLL_MS_CONFIG, 50);
    defaults.put(StreamsConfig.PROBING_REBALANCE_INTERVAL_MS_CONFIG, 60_000);
    defaults.put(StreamsConfig.BUFFERED_RECORDS_PER_PARTITION_CONFIG, 100);
    defaults.put("transaction.timeout.ms", TRANSACTION_MILLIS);
    defaults.put("session.timeout.ms", Broker.SESSION_MILLIS);
    defaults.put("heartbeat.interval.ms", 1000);
    defaults.put("linger.ms", 10);
    Map<String, Object> fixed =
        Map.of(
            StreamsConfig.APPLICATION_ID_CONFIG, broker.settings.id(),
            StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2,
            StreamsConfig.NUM_STREAM_THREADS_CONFIG, broker.settings.threads(),
            StreamsConfig.NUM_STANDBY_REPLICAS_CONFIG, broker.settings.standbys(),
            StreamsConfig.STATE_DIR_CONFIG, folder.toString());
    streams =
        new KafkaStreams(
            topology(broker, context), new StreamsConfig(broker.properties(defaults, fixed)));
    streams.setUncaughtExceptionHandler(this::failed);
    streams.start();
  }

  /** Returns how many messages wait for the partitions that this member judges. */
  long lag() {
    Set<String> topics = Set.of(broker.events, broker.site);
    double lag = 0;
    for (Metric metric : streams.metrics().values()) {
      if (metric.metricName().name().equals("records-lag")
          && topics.contains(metric.metricName().tags().getOrDefault("topic", ""))
          && metric.metricValue() instanceof Double records
          && records > 0) {
        lag += records;
      }
    }
    return Math.round(lag);
  }

  String trouble() {
    Failure last = failure;
    return Instant.now().isBefore(last.until()) ? last.reason() : "";
  }

  /** Leaves the group, so that the others take over at once. */
  @Override
  public void close() {
    streams.close(
        org.apache.kafka.streams.CloseOptions.groupMembershipOperation(
                org.apache.kafka.streams.CloseOptions.GroupMembershipOperation.LEAVE_GROUP)
            .withTimeout(LONGEST_CLOSE));
  }

  /** What the user must mend stops this member's judging, and the partitions go to the others. */
  private StreamThreadExceptionResponse failed(Throwable thrown) {
    boolean lasting =
        Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
            .anyMatch(UserError.class::isInstance);
    String reason = broker.failure(thrown);
    failure =
        lasting
            ? new Failure("judging has stopped: " + reason, Instant.MAX)
            : new Failure(
                "a worker had to start again: " + reason, Instant.now().plus(FAILURE_SHOWN));
    return lasting
        ? StreamThreadExceptionResponse.SHUTDOWN_CLIENT
        : StreamThreadExceptionResponse.REPLACE_THREAD;
  }

  private static Topology topology(Broker broker, MemberContext context) {
    Topology topology = new Topology();
    addStage(topology, "cells", broker.events, broker, context);
    addSink(topology, "cells", StageProcessor.NOTES, broker.site);
    addStage(topology, "site", broker.site, broker, context);
    return topology;
  }

  private static void addStage(
      Topology topology, String name, String topic, Broker broker, MemberContext context) {
    topology
        .addSource(
            name + "-parcels", new ByteArrayDeserializer(), new ByteArrayDeserializer(), topic)
        .addProcessor(
            name,
            () -> new StageProcessor(name, topic.equals(broker.site), context),
            name + "-parcels")
        .addStateStore(
            Stores.keyValueStoreBuilder(
                    Stores.inMemoryKeyValueStore(name), Serdes.ByteArray(), Serdes.ByteArray())
                .withLoggingEnabled(changelogSettings(broker)),
            name);
    addSink(topology, name, StageProcessor.VERDICTS, broker.verdicts);
    addSink(topology, name, StageProcessor.CHARTS, broker.charts);
  }

  /** Small segments let the broker compact early, which keeps a restore short. */
  private static Map<String, String> changelogSettings(Broker broker) {
    Map<String, String> settings = broker.topicSettings();
    settings.putIfAbsent("segment.bytes", Integer.toString(2 * Broker.LARGEST_MESSAGE));
    settings.putIfAbsent("segment.ms", "3600000");
    return settings;
  }

  private static void addSink(Topology topology, String stage, String sink, String topic) {
    topology.addSink(
        stage + sink, topic, new ByteArraySerializer(), new ByteArraySerializer(), stage);
  }
}
