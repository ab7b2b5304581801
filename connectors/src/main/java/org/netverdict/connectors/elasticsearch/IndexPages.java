package org.netverdict.connectors.elasticsearch;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.config.Section;
import org.netverdict.core.format.PolledSource;
import tools.jackson.databind.JsonNode;

/**
 * Pages through existing indices, each document once. Every shard has a {@link ShardCursor}, and
 * their documents merge by time of ingest. Nothing is held on the server, so the cursor outlives
 * restarts of either side.
 */
public final class IndexPages implements PolledSource {
  private static final int PAGE = 2000;
  private static final int FEWEST_HITS = 20;
  private static final Duration BETWEEN_SURVEYS = Duration.ofSeconds(10);

  /** Picks this with the key {@code elasticsearch}. */
  public static final class Type implements PolledSource.Type {
    @Override
    public String key() {
      return "elasticsearch";
    }

    @Override
    public PolledSource configure(Section settings) {
      return new IndexPages(settings);
    }
  }

  /** The hits that have been fetched from a shard but not yet given. */
  private static final class ShardHits {
    final Deque<JsonNode> hits = new ArrayDeque<>();
    boolean more = true;
  }

  private final IndexSearch search;
  private final Map<ShardCursor, ShardHits> unread = new LinkedHashMap<>();
  private @Nullable IndexCursor cursor;
  private String cursorText = "";
  private IndexSearch.Indices indices = new IndexSearch.Indices(Set.of(), false, "");
  private long surveyDue;

  public IndexPages(Section settings) {
    search = new IndexSearch(settings);
  }

  @Override
  public Page next(String from) throws IOException {
    IndexCursor at = from.equals(cursorText) ? cursor : null;
    // After a failure the cursor may be past hits that were never given.
    cursor = null;
    boolean surveying = at == null || !indices.timed() || System.nanoTime() - surveyDue >= 0;
    if (at == null) {
      at = new IndexCursor(from);
      unread.clear();
    }
    if (surveying) {
      indices = search.indices();
      surveyDue = System.nanoTime() + BETWEEN_SURVEYS.toNanos();
    }
    if (!indices.timed()) {
      return new Page(List.of(), List.of(), from, false);
    }
    if (at.start().isEmpty()) {
      search.since().ifPresent(at::startAt);
    }
    if (surveying || unread.isEmpty()) {
      search.shardsWithNews(at).forEach(shard -> unread.putIfAbsent(shard, new ShardHits()));
    }
    List<byte[]> messages = new ArrayList<>();
    List<String> ids = new ArrayList<>();
    for (int taken = 0; taken < PAGE && refill(at); taken++) {
      takeEarliest(at, messages, ids);
    }
    if (surveying) {
      at.prune(indices.names());
    }
    cursor = at;
    cursorText = at.toText();
    return new Page(messages, ids, cursorText, !unread.isEmpty());
  }

  @Override
  public String warning() {
    return indices.problem();
  }

  @Override
  public void close() throws IOException {
    search.close();
  }

  @Override
  public String toString() {
    return search.toString();
  }

  /** Fetches for each shard that has run out of hits, and tells whether any has some. */
  private boolean refill(IndexCursor at) throws IOException {
    int size = Math.clamp(2L * PAGE / Math.max(1, unread.size()), FEWEST_HITS, PAGE);
    for (Map.Entry<ShardCursor, ShardHits> entry : unread.entrySet()) {
      ShardHits shard = entry.getValue();
      while (shard.hits.isEmpty() && (shard.more || entry.getKey().exhausted())) {
        search.hits(at, entry.getKey(), size).forEach(shard.hits::add);
        shard.more = shard.hits.size() == size;
      }
    }
    unread.values().removeIf(shard -> shard.hits.isEmpty());
    return !unread.isEmpty();
  }

  private void takeEarliest(IndexCursor at, List<byte[]> messages, List<String> ids) {
    Map.Entry<ShardCursor, ShardHits> earliest =
        Collections.min(
            unread.entrySet(),
            Comparator.comparingLong(
                entry -> entry.getKey().position(entry.getValue().hits.element()).millis()));
    ShardCursor shard = earliest.getKey();
    JsonNode hit = earliest.getValue().hits.remove();
    ShardCursor.HitPosition position = shard.position(hit);
    if (shard.restartsAt(position)) {
      unread.put(shard, new ShardHits());
    } else if (shard.take(position, hit.path("_version").asLong(1))
        && !at.wasGivenBeforeStart(position, shard.index() + "/" + hit.path("_id").asString())) {
      ids.add(shard.index() + "/" + hit.path("_id").asString());
      messages.add(ElasticsearchClient.JSON.writeValueAsBytes(hit.path("_source")));
    }
  }
}
