package org.netverdict.connectors.elasticsearch;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.netverdict.connectors.json.Document;
import org.netverdict.connectors.json.VerdictDocument;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.Verdict;
import org.netverdict.core.config.Section;
import org.netverdict.core.output.Deadline;
import org.netverdict.core.output.Output;
import org.netverdict.core.output.OutputType;

/** Indexes verdicts and chart points under repeatable ids, so that each is there once. */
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

  private static final int MOST_IN_ONE_REQUEST = 1000;
  private static final int REQUESTS_AT_ONCE = 2;

  private final ElasticsearchClient cluster;
  private boolean templatesKnown;

  public ElasticsearchOutput(ElasticsearchClient cluster) {
    this.cluster = cluster;
  }

  @Override
  public void check() throws IOException {
    ElasticsearchClient.Answer reply = cluster.send("GET", "/_cluster/health", null);
    // A user who may only write is refused this, which still shows that the login works.
    // Elastic's serverless projects answer 410 after the login.
    if (reply.status() != 403 && reply.status() != 410) {
      cluster.require(reply, "report its health");
    }
  }

  @Override
  public String checked() {
    return cluster + " answers and takes the login";
  }

  @Override
  public List<Refusal> deliver(List<Verdict> verdicts) throws IOException {
    Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
    Map<String, String> refused =
        create(
            verdicts,
            verdict -> {
              Document document = VerdictDocument.of(verdict);
              document.put("event.ingested", now);
              return new Bulk.DocumentWrite(
                  IndexTemplate.VERDICTS.indexFor(verdict.time()), verdict.id(), document);
            });
    return verdicts.stream()
        .filter(verdict -> refused.containsKey(verdict.id()))
        .map(verdict -> new Refusal(verdict, requireNonNull(refused.get(verdict.id()))))
        .toList();
  }

  @Override
  public void chart(List<SeriesPoint> points) throws IOException {
    // A refused point is not worth a dead letter.
    create(points, ElasticsearchOutput::item);
  }

  private static Bulk.DocumentWrite item(SeriesPoint point) {
    Document document = new Document();
    document.put("@timestamp", point.time());
    document.put("event.dataset", "netverdict.series");
    document.put("netverdict.series", point.series());
    document.put("netverdict.subject", point.subject());
    point.values().forEach((name, value) -> document.put("netverdict.values." + name, value));
    return new Bulk.DocumentWrite(
        IndexTemplate.SERIES.indexFor(point.time()),
        Fingerprint.of(point.series(), point.subject(), point.time()),
        document);
  }

  private <T> Map<String, String> create(List<T> all, Function<T, Bulk.DocumentWrite> encoding)
      throws IOException {
    if (!templatesKnown) {
      for (IndexTemplate template : List.of(IndexTemplate.VERDICTS, IndexTemplate.SERIES)) {
        template.ensure(cluster);
      }
    }
    // After a failure, the cluster that answers next may be a new one.
    templatesKnown = false;
    Map<String, String> refused = new HashMap<>();
    // With one request at a time, the server would be idle while the next is being encoded.
    try (ExecutorService requests =
        Executors.newFixedThreadPool(REQUESTS_AT_ONCE, Thread.ofVirtual().factory())) {
      List<Future<Map<String, String>>> answers = new ArrayList<>();
      for (int first = 0; first < all.size(); first += MOST_IN_ONE_REQUEST) {
        List<T> some = all.subList(first, Math.min(all.size(), first + MOST_IN_ONE_REQUEST));
        answers.add(
            requests.submit(() -> Bulk.create(cluster, some.stream().map(encoding).toList())));
      }
      try {
        for (Future<Map<String, String>> answer : answers) {
          refused.putAll(Deadline.resultOf(answer));
        }
      } finally {
        requests.shutdownNow();
      }
    }
    templatesKnown = true;
    return refused;
  }

  @Override
  public void close() throws IOException {
    cluster.close();
  }
}
