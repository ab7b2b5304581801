package org.netverdict.connectors.elasticsearch;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.netverdict.connectors.json.Document;
import org.netverdict.connectors.json.VerdictDocument;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.Verdict;
import org.netverdict.core.config.Section;
import org.netverdict.core.output.Output;
import org.netverdict.core.output.OutputType;

/**
 * Indexes verdicts and chart points under repeatable ids, so that each is there once. Several
 * threads may deliver at once.
 */
public final class ElasticsearchOutput implements Output {
  /** Picks this with the key {@code elasticsearch}. */
  public static class Type implements OutputType {
    @Override
    public String key() {
      return "elasticsearch";
    }

    @Override
    public Output configure(Section settings) {
      return new ElasticsearchOutput(new ElasticsearchClient(key(), settings));
    }
  }

  /** Picks this with the key {@code opensearch}. */
  public static final class OpenSearchType extends Type {
    @Override
    public String key() {
      return "opensearch";
    }
  }

  private final ElasticsearchClient cluster;
  private volatile boolean templatesKnown;

  public ElasticsearchOutput(ElasticsearchClient cluster) {
    this.cluster = cluster;
  }

  @Override
  public void check() throws IOException {
    ElasticsearchClient.Reply reply = cluster.send("GET", "/_cluster/health", null);
    // A user who may only write is refused this, which still shows that the login works.
    if (reply.status() != 403) {
      cluster.require(reply, "report its health");
    }
  }

  @Override
  public List<Refusal> deliver(List<Verdict> verdicts) throws IOException {
    Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
    List<Bulk.Item> items = new ArrayList<>();
    for (Verdict verdict : verdicts) {
      Document document = VerdictDocument.of(verdict);
      document.put("event.ingested", now);
      items.add(
          new Bulk.Item(IndexTemplate.VERDICTS.indexFor(verdict.time()), verdict.id(), document));
    }
    Map<String, String> refused = create(items);
    return verdicts.stream()
        .filter(verdict -> refused.containsKey(verdict.id()))
        .map(verdict -> new Refusal(verdict, requireNonNull(refused.get(verdict.id()))))
        .toList();
  }

  @Override
  public void chart(List<SeriesPoint> points) throws IOException {
    List<Bulk.Item> items = new ArrayList<>();
    for (SeriesPoint point : points) {
      Document document = new Document();
      document.put("@timestamp", point.time());
      document.put("event.dataset", "netverdict.series");
      document.put("netverdict.series", point.series());
      document.put("netverdict.subject", point.subject());
      point.values().forEach((name, value) -> document.put("netverdict.values." + name, value));
      items.add(
          new Bulk.Item(
              IndexTemplate.SERIES.indexFor(point.time()),
              Fingerprint.of(point.series(), point.subject(), point.time()),
              document));
    }
    // A refused point must not hold up the verdicts behind it.
    create(items);
  }

  private Map<String, String> create(List<Bulk.Item> items) throws IOException {
    ensureTemplates();
    try {
      return Bulk.create(cluster, items);
    } catch (IOException | RuntimeException e) {
      // The cluster that answers next may be a new one.
      templatesKnown = false;
      throw e;
    }
  }

  private synchronized void ensureTemplates() throws IOException {
    if (!templatesKnown) {
      for (IndexTemplate template : IndexTemplate.values()) {
        template.ensure(cluster);
      }
      templatesKnown = true;
    }
  }

  @Override
  public void close() throws IOException {
    cluster.close();
  }
}
