package org.netverdict.connectors.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.netverdict.core.Words;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The requests by which an index pattern is read. They need only the read privilege, and all go
 * through the pattern, so that an alias's filter holds.
 */
final class IndexSearch implements Closeable {
  private static final int MOST_INDICES = 10_000;
  private static final int MOST_SHARDS = 1024;
  private static final String TIMES = "strict_date_optional_time||epoch_millis";

  /**
   * The indices that match.
   *
   * @param problem why some or all of the pattern gives nothing; else empty
   */
  record Indices(Set<String> names, boolean timed, String problem) {}

  private final ElasticsearchClient cluster;
  private final String index;
  private final String timeField;
  private final Optional<String> query;
  private final Optional<String> since;
  private final Optional<String> until;

  IndexSearch(Section settings) {
    cluster = new ElasticsearchClient("elasticsearch", settings);
    index = settings.required("index", text -> text.replaceAll("\\s*,\\s*", ",")).orElse("");
    timeField = settings.text("time_field").orElse("event.ingested");
    query = settings.text("query");
    since = settings.text("since");
    until = settings.text("until");
    // Still valid, although no document needs to be waited for.
    settings.get("delay", Values::duration);
  }

  /** Looks at each part of the pattern, since a mistyped one would just look empty for ever. */
  Indices indices() throws IOException {
    Set<String> names = new HashSet<>();
    boolean timed = false;
    String problem = "";
    for (String part : index.split(",", -1)) {
      if (part.startsWith("-")) {
        continue;
      }
      String path =
          "/" + encoded(part) + "/_field_caps?ignore_unavailable=true&fields=" + encoded(timeField);
      ElasticsearchClient.Answer reply = cluster.send("GET", path, null);
      JsonNode found =
          reply.status() == 404 ? reply.body() : cluster.require(reply, "search " + part);
      found.path("indices").forEach(name -> names.add(name.asString()));
      boolean hasField = found.path("fields").has(timeField);
      timed |= hasField;
      if (found.path("indices").isEmpty()) {
        problem =
            "no index in "
                + cluster
                + " matches "
                + Words.quoted(part)
                + ", or this user may not read it";
      } else if (!hasField && hasDocuments(part)) {
        problem =
            "the index "
                + part
                + " has no field "
                + timeField
                + "; set time_field to the field that holds the time of ingest";
      }
    }
    return new Indices(names, timed, problem);
  }

  /** Has the server work out a time such as now-1d, once, so that downtime does not move it. */
  OptionalLong since() throws IOException {
    if (since.isEmpty()) {
      return OptionalLong.empty();
    }
    ObjectNode search = request(0);
    search.putObject("query").putObject("match_none");
    search
        .withObject("/aggs/since/date_range")
        .put("field", timeField)
        .put("format", TIMES)
        .putArray("ranges")
        .addObject()
        .put("from", since.get());
    JsonNode from = search("", search).at("/aggregations/since/buckets/0/from");
    if (!from.isNumber()) {
      throw new IOException(cluster + " did not work out the time " + Words.quoted(since.get()));
    }
    return OptionalLong.of((long) from.asDouble());
  }

  /** Returns the cursors of the shards that have unread documents. */
  List<ShardCursor> shardsWithNews(IndexCursor cursor) throws IOException {
    List<ShardCursor> found = new ArrayList<>();
    for (int shard = 0; shard <= MOST_SHARDS; shard++) {
      ObjectNode search = request(0);
      ArrayNode any = filters(search, cursor).addObject().putObject("bool").putArray("should");
      ArrayNode known = any.addObject().withObject("/bool/must_not/terms").putArray("_index");
      for (ShardCursor one : cursor.shardsNumbered(shard)) {
        known.add(one.index());
        any.add(one.unread(timeField));
      }
      ObjectNode byIndex = search.withObject("/aggs/indices");
      byIndex.putObject("terms").put("field", "_index").put("size", MOST_INDICES);
      byIndex.withObject("/aggs/last/max").put("field", ShardCursor.NUMBER);
      JsonNode answer = search(on(shard), search);
      if (answer.at("/_shards/total").asInt(0) == 0) {
        return found;
      }
      for (JsonNode bucket : answer.at("/aggregations/indices/buckets")) {
        found.add(
            cursor.of(
                bucket.path("key").asString(),
                shard,
                (long) bucket.at("/last/value").asDouble(-1)));
      }
    }
    throw new IOException(cluster + " does not let a search choose its shard");
  }

  /** Returns a shard's next hits. */
  JsonNode hits(IndexCursor cursor, ShardCursor shard, int most) throws IOException {
    ObjectNode search = request(most).put("version", true);
    shard.select(search, filters(search, cursor), timeField);
    return search(on(shard.shard()), search).at("/hits/hits");
  }

  @Override
  public void close() throws IOException {
    cluster.close();
  }

  @Override
  public String toString() {
    return index + " " + query.orElse("*") + " in " + cluster;
  }

  private boolean hasDocuments(String part) throws IOException {
    String path = "/" + encoded(part) + "/_count?ignore_unavailable=true&terminate_after=1";
    return cluster.send("GET", path, null).body().path("count").asLong(0) > 0;
  }

  private ArrayNode filters(ObjectNode search, IndexCursor cursor) {
    ArrayNode filters = search.withObject("/query/bool").putArray("filter");
    ObjectNode range =
        filters.addObject().putObject("range").putObject(timeField).put("format", TIMES);
    cursor.start().ifPresent(start -> range.put("gte", Instant.ofEpochMilli(start).toString()));
    until.ifPresent(end -> range.put("lt", end));
    query.ifPresent(text -> filters.addObject().putObject("query_string").put("query", text));
    return filters;
  }

  private JsonNode search(String options, ObjectNode search) throws IOException {
    String path =
        "/"
            + encoded(index)
            + "/_search?ignore_unavailable=true&allow_partial_search_results=false"
            + options;
    return cluster.require(
        cluster.send("POST", path, ElasticsearchClient.JSON.writeValueAsBytes(search)),
        "search " + index);
  }

  private static ObjectNode request(int size) {
    return ElasticsearchClient.JSON
        .createObjectNode()
        .put("size", size)
        .put("track_total_hits", false);
  }

  private static String on(int shard) {
    return "&preference=_shards:" + shard;
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}
