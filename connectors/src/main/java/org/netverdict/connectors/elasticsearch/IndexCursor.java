package org.netverdict.connectors.elasticsearch;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** How far the indices of a pattern have been read, as text that outlives a restart. */
final class IndexCursor {
  private static final int VERSION = 2;
  private static final int MANY_SHARDS = 1000;
  private static final Duration GAPS_KEPT = Duration.ofDays(1);

  /** What lifecycle management puts before the name of an index that it copies. */
  private static final Pattern COPY = Pattern.compile("^(shrink-[^-]+-|restored-|partial-)+");

  private final Map<String, ShardCursor> shards = new TreeMap<>();

  /**
   * Where reading starts: at "millis" and, if version 1 got there, after its "sequence" and the
   * documents that were "given" with that.
   */
  private JsonNode start;

  IndexCursor(String text) throws IOException {
    JsonNode saved = ElasticsearchClient.JSON.readTree(text);
    int version = saved.path("version").asInt(1);
    if (version > VERSION) {
      throw new IOException("its place was saved by a newer release");
    }
    start = version == 1 ? saved : saved.path("start");
    saved.path("shards").forEach(shard -> put(new ShardCursor(shard)));
  }

  String toText() {
    ObjectNode saved = ElasticsearchClient.JSON.createObjectNode().put("version", VERSION);
    if (start.isObject()) {
      saved.set("start", start);
    }
    ArrayNode all = saved.putArray("shards");
    shards.values().forEach(shard -> shard.saveTo(all.addObject()));
    return saved.toString();
  }

  OptionalLong start() {
    return start.has("millis")
        ? OptionalLong.of(start.get("millis").asLong())
        : OptionalLong.empty();
  }

  void startAt(long millis) {
    start = ElasticsearchClient.JSON.createObjectNode().put("millis", millis);
  }

  /** Tells whether version 1 gave a document that has exactly the starting time. */
  boolean wasGivenBeforeStart(ShardCursor.HitPosition hit, String indexAndId) {
    if (!start.has("sequence") || hit.millis() != start.get("millis").asLong()) {
      return false;
    }
    long reached = start.get("sequence").asLong();
    return hit.number() < reached
        || start.path("given").valueStream().anyMatch(id -> id.asString().equals(indexAndId));
  }

  List<ShardCursor> shardsNumbered(int shard) {
    return shards.values().stream().filter(cursor -> cursor.shard() == shard).toList();
  }

  /** Returns a shard's cursor, which is made if the shard is new. */
  ShardCursor of(String index, int shard, long lastWrite) {
    ShardCursor known = shards.get(index + "/" + shard);
    if (known != null) {
      return known;
    }
    String original = COPY.matcher(index).replaceFirst("");
    long readInOriginal =
        shards.values().stream()
            .filter(other -> !other.index().equals(index))
            .filter(other -> COPY.matcher(other.index()).replaceFirst("").equals(original))
            .mapToLong(ShardCursor::newest)
            .max()
            .orElse(Long.MIN_VALUE);
    return put(new ShardCursor(index, shard, lastWrite, readInOriginal));
  }

  /** Keeps the cursor small. An index that is only closed for a while keeps its place. */
  void prune(Set<String> existing) {
    if (shards.size() > MANY_SHARDS) {
      shards.values().removeIf(shard -> !existing.contains(shard.index()));
    }
    long newest = shards.values().stream().mapToLong(ShardCursor::newest).max().orElse(0);
    long longAgo = Math.clamp(newest, 0, System.currentTimeMillis()) - GAPS_KEPT.toMillis();
    shards.values().stream()
        .filter(shard -> shard.newest() < longAgo)
        .forEach(ShardCursor::forgetGaps);
  }

  private ShardCursor put(ShardCursor shard) {
    shards.put(shard.index() + "/" + shard.shard(), shard);
    return shard;
  }
}
