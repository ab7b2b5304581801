package org.netverdict.cluster;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.netverdict.core.Words;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;

/**
 * The configuration's {@code cluster} section.
 *
 * @param id starts the names of the cluster's topics and groups
 * @param member this process's name, if the site gave it one
 * @param threads how many judge partitions; with none, this member only collects and delivers
 * @param standbys how many other members keep a copy of each partition's state
 * @param properties Kafka's own settings, which may hold secrets
 */
public record ClusterSettings(
    String brokers,
    String id,
    Optional<String> member,
    int partitions,
    int threads,
    int standbys,
    Map<String, String> properties) {

  private static final int PARTITIONS = 12;
  private static final int MOST_THREADS = 8;

  /** Reads the section, reporting mistakes to it. */
  public static ClusterSettings from(Section settings) {
    String brokers = String.join(",", settings.list("kafka", ClusterSettings::broker));
    if (settings.node("kafka").isEmpty()) {
      settings.problem("kafka", "a broker's HOST:PORT is needed");
    }
    Map<String, String> properties = new TreeMap<>();
    Section given = settings.section("properties");
    given.keys().forEach(key -> given.text(key).ifPresent(value -> properties.put(key, value)));
    return new ClusterSettings(
        brokers,
        settings.get("id", ClusterSettings::name).orElse("netverdict-cluster"),
        settings.get("member", ClusterSettings::name),
        settings.get("partitions", Values.integer(1, 1000)).orElse(PARTITIONS),
        settings
            .get("threads", Values.integer(0, 256))
            .orElse(Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors())),
        settings.get("standbys", Values.integer(0, 10)).orElse(1),
        properties);
  }

  /** Returns the text if it can name a cluster or a member. */
  public static String name(String text) {
    if (!text.matches("[A-Za-z0-9][A-Za-z0-9_.-]{0,99}")) {
      throw new IllegalArgumentException(
          Words.quoted(text)
              + " is not a name of up to 100 letters, digits, dots, dashes and underscores");
    }
    return text;
  }

  private static String broker(String text) {
    if (!text.matches("\\S+:[0-9]{1,5}(, *\\S+:[0-9]{1,5})*")) {
      throw new IllegalArgumentException(Words.quoted(text) + " is not a broker's HOST:PORT");
    }
    return text;
  }

  @Override
  public String toString() {
    return id + " on " + brokers;
  }
}
