package org.netverdict.connectors.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;
import org.netverdict.core.format.PolledSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Pages through an existing index in order of ingest time. The cursor needs no search context on
 * the server, so it outlives restarts of either side.
 */
public final class IndexPages implements PolledSource {
  private static final int PAGE = 2000;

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

  /**
   * The sort key reached, and the documents given with exactly that key: shards number their own.
   */
  record Cursor(long millis, long sequence, List<String> given) {}

  private final ElasticsearchClient cluster;
  private final String index;
  private final String timeField;
  private final Optional<String> query;
  private final Optional<String> since;
  private final String until;
  private boolean fieldKnown;

  public IndexPages(Section settings) {
    cluster = new ElasticsearchClient("elasticsearch", settings);
    index = settings.required("index", text -> text).orElse("");
    timeField = settings.text("time_field").orElse("event.ingested");
    query = settings.text("query");
    since = settings.text("since");
    // A document is searchable only a while after it was stamped, so the newest are left for later.
    Duration delay = settings.get("delay", Values::duration).orElse(Duration.ofSeconds(10));
    until = settings.text("until").orElse("now-" + delay.toSeconds() + "s");
  }

  @Override
  public Page next(String cursor) throws IOException {
    Cursor at = cursor.isEmpty() ? null : ElasticsearchClient.JSON.readValue(cursor, Cursor.class);
    String path =
        "/"
            + encoded(index)
            + "/_search?ignore_unavailable=true&allow_partial_search_results=false";
    JsonNode hits =
        cluster
            .require(
                cluster.send("POST", path, ElasticsearchClient.JSON.writeValueAsBytes(search(at))),
                "search " + index)
            .at("/hits/hits");
    if (hits.isEmpty() && at == null) {
      requireTimeField();
    }
    List<byte[]> messages = new ArrayList<>();
    for (JsonNode hit : hits) {
      long millis = hit.at("/sort/0").asLong(0);
      long sequence = hit.at("/sort/1").asLong(0);
      if (at == null || at.millis() != millis || at.sequence() != sequence) {
        at = new Cursor(millis, sequence, new ArrayList<>());
      }
      String id = hit.path("_index").asString("") + "/" + hit.path("_id").asString("");
      if (!at.given().contains(id)) {
        at.given().add(id);
        messages.add(ElasticsearchClient.JSON.writeValueAsBytes(hit.path("_source")));
      }
    }
    return new Page(
        messages,
        at == null ? "" : ElasticsearchClient.JSON.writeValueAsString(at),
        hits.size() == PAGE && !messages.isEmpty());
  }

  private ObjectNode search(@Nullable Cursor after) {
    ObjectNode search =
        ElasticsearchClient.JSON
            .createObjectNode()
            .put("size", PAGE)
            .put("track_total_hits", false);
    ArrayNode filters = search.putObject("query").putObject("bool").putArray("filter");
    ObjectNode range =
        filters
            .addObject()
            .putObject("range")
            .putObject(timeField)
            .put("lt", until)
            .put("format", "strict_date_optional_time||epoch_millis");
    query.ifPresent(text -> filters.addObject().putObject("query_string").put("query", text));
    ArrayNode sort = search.putArray("sort");
    sort.addObject().putObject(timeField).put("numeric_type", "date").put("unmapped_type", "date");
    sort.add("_seq_no");
    if (after == null) {
      since.ifPresent(start -> range.put("gte", start));
    } else {
      range.put("gte", Long.toString(after.millis()));
      search.putArray("search_after").add(after.millis()).add(after.sequence() - 1);
    }
    return search;
  }

  /** Without this, an index that lacks the field would look empty for ever. */
  private void requireTimeField() throws IOException {
    if (!fieldKnown) {
      JsonNode caps =
          cluster
              .send(
                  "GET",
                  "/"
                      + encoded(index)
                      + "/_field_caps?ignore_unavailable=true&fields=@timestamp,"
                      + encoded(timeField),
                  null)
              .body();
      fieldKnown = caps.path("fields").has(timeField);
      if (!fieldKnown && caps.path("fields").has("@timestamp")) {
        throw new IOException(
            "the index "
                + index
                + " has no field "
                + timeField
                + "; set time_field to the field that holds the time of ingest");
      }
    }
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8);
  }

  @Override
  public String toString() {
    return index + " " + query.orElse("*") + " in " + cluster;
  }

  @Override
  public void close() throws IOException {
    cluster.close();
  }
}
