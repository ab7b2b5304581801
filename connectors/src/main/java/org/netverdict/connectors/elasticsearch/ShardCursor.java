package org.netverdict.connectors.elasticsearch;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Which documents of one shard have been read. A shard numbers its writes, and a refresh shows them
 * nearly in that order, whatever times they carry and however late it comes. So what is unread is
 * everything above the highest number read, and the latest gaps below it.
 *
 * <p>What a shard held when it was first seen is read in time order instead, but for its newest
 * writes, among which there may be gaps.
 */
final class ShardCursor {
  static final String NUMBER = "_seq_no";

  private static final int MOST_GAPS = 200;
  private static final int NEWEST_WRITES = 4096;
  private static final long NEVER = Long.MIN_VALUE;

  /** A hit's time of ingest in epoch milliseconds, and the number of its write. */
  record HitPosition(long millis, long number) {}

  private final String index;
  private final int shard;
  private final NavigableMap<Long, Long> gaps = new TreeMap<>();
  private long highest;
  private boolean inHistory;
  private @Nullable HitPosition historyRead;
  private long ignoredUpTo;
  private long newest = NEVER;
  private long newestWhenCaughtUp = NEVER;

  /**
   * Starts on a shard.
   *
   * @param ignoredUpTo the last time whose documents are of no interest
   */
  ShardCursor(String index, int shard, long lastWrite, long ignoredUpTo) {
    this.index = index;
    this.shard = shard;
    this.highest = Math.max(-1, lastWrite - NEWEST_WRITES);
    this.inHistory = highest >= 0;
    this.ignoredUpTo = ignoredUpTo;
  }

  ShardCursor(JsonNode saved) {
    index = saved.path("index").asString();
    shard = saved.path("shard").asInt();
    highest = saved.path("highest").asLong();
    inHistory = saved.path("in_history").asBoolean();
    ignoredUpTo = saved.path("ignored_up_to").asLong();
    newest = saved.path("newest").asLong();
    newestWhenCaughtUp = saved.path("caught_up").asLong();
    JsonNode read = saved.path("history_read");
    historyRead =
        read.isArray() ? new HitPosition(read.get(0).asLong(), read.get(1).asLong()) : null;
    saved.path("gaps").forEach(gap -> gaps.put(gap.get(0).asLong(), gap.get(1).asLong()));
  }

  void saveTo(ObjectNode saved) {
    saved.put("index", index).put("shard", shard).put("highest", highest);
    saved.put("in_history", inHistory).put("ignored_up_to", ignoredUpTo);
    saved.put("newest", newest).put("caught_up", newestWhenCaughtUp);
    if (historyRead != null) {
      saved.putArray("history_read").add(historyRead.millis()).add(historyRead.number());
    }
    ArrayNode all = saved.putArray("gaps");
    gaps.forEach((first, last) -> all.addArray().add(first).add(last));
  }

  String index() {
    return index;
  }

  int shard() {
    return shard;
  }

  /** Returns the latest time that has been read or ignored. */
  long newest() {
    return Math.max(newest, ignoredUpTo);
  }

  /** Returns a query for this index that, on this shard, matches all that is unread. */
  ObjectNode unread(String timeField) {
    ObjectNode query = ElasticsearchClient.JSON.createObjectNode();
    ObjectNode bool = query.putObject("bool");
    ArrayNode filters = bool.putArray("filter");
    filters.addObject().putObject("term").put("_index", index);
    if (ignoredUpTo != NEVER) {
      range(filters, timeField).put("gt", ignoredUpTo).put("format", "epoch_millis");
    }
    if (!inHistory) {
      ArrayNode any = bool.put("minimum_should_match", 1).putArray("should");
      range(any, NUMBER).put("gt", highest);
      gaps.forEach((first, last) -> range(any, NUMBER).put("gte", first).put("lte", last));
      if (newest != NEVER) {
        // Only an index that was deleted and made again has such a time under an old number.
        range(any, timeField).put("gte", newest + 1).put("format", "epoch_millis");
      }
    }
    return query;
  }

  /** Narrows and orders a search to the documents that {@link #take} expects next. */
  void select(ObjectNode search, ArrayNode filters, String timeField) {
    filters.add(unread(timeField));
    ArrayNode sort = search.putArray("sort").add(NUMBER);
    sort.insertObject(inHistory ? 0 : 1)
        .putObject(timeField)
        .put("numeric_type", "date")
        .put("unmapped_type", "date");
    if (inHistory) {
      range(filters, NUMBER).put("lte", highest);
      if (historyRead != null) {
        range(filters, timeField).put("gte", historyRead.millis()).put("format", "epoch_millis");
        search.putArray("search_after").add(historyRead.millis()).add(historyRead.number());
      }
    }
  }

  HitPosition position(JsonNode hit) {
    JsonNode sort = hit.path("sort");
    return new HitPosition(
        sort.path(inHistory ? 0 : 1).asLong(), sort.path(inHistory ? 1 : 0).asLong());
  }

  /** Starts afresh, and says so, if the hit shows that the index has been made again. */
  boolean restartsAt(HitPosition hit) {
    boolean madeAgain = !inHistory && hit.number() <= highest && gapAround(hit.number()) == null;
    if (madeAgain) {
      ignoredUpTo = newest();
      highest = -1;
      gaps.clear();
    }
    return madeAgain;
  }

  /**
   * Moves past a hit, and returns false if it is only a new version of a document that was read.
   */
  boolean take(HitPosition hit, long version) {
    newest = Math.max(newest, hit.millis());
    if (inHistory) {
      historyRead = hit;
      return true;
    }
    Map.Entry<Long, Long> gap = gapAround(hit.number());
    if (gap == null) {
      addGap(highest + 1, hit.number() - 1);
      highest = hit.number();
    } else {
      gaps.remove(gap.getKey());
      addGap(gap.getKey(), hit.number() - 1);
      addGap(hit.number() + 1, gap.getValue());
    }
    return version == 1 || hit.millis() > newestWhenCaughtUp;
  }

  /** Says that a search has found no more, and returns whether another kind of search follows. */
  boolean exhausted() {
    boolean wasInHistory = inHistory;
    inHistory = false;
    historyRead = null;
    newestWhenCaughtUp = wasInHistory ? newestWhenCaughtUp : newest;
    return wasInHistory;
  }

  void forgetGaps() {
    gaps.clear();
  }

  private Map.@Nullable Entry<Long, Long> gapAround(long number) {
    Map.Entry<Long, Long> gap = gaps.floorEntry(number);
    return gap != null && number <= gap.getValue() ? gap : null;
  }

  private void addGap(long first, long last) {
    if (first <= last) {
      gaps.put(first, last);
    }
    if (gaps.size() > MOST_GAPS) {
      gaps.pollFirstEntry();
    }
  }

  private static ObjectNode range(ArrayNode clauses, String field) {
    return clauses.addObject().putObject("range").putObject(field);
  }
}
