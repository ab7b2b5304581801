package org.netverdict.connectors.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.netverdict.connectors.json.Document;
import org.netverdict.core.Words;
import tools.jackson.databind.JsonNode;

/** Writes documents in bulk and checks each one's own status. */
final class Bulk {
  private static final int ATTEMPTS = 5;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(200);

  private static final Pattern CONDITION =
      Pattern.compile(
          "^(index_closed|validation|invalid_index_name)_exception|^illegal_argument_exception:"
              + " .*(shards open|no write index|pipeline with id)");

  /** One document to write. Its index and id are made here and need no escaping. */
  static final class DocumentWrite {
    final String id;
    final byte[] action;
    final byte[] document;

    DocumentWrite(String index, String id, Document document) {
      this(id, document, "{\"create\":{\"_index\":\"" + index + "\",\"_id\":\"" + id + "\"}}\n");
    }

    private DocumentWrite(String id, Document document, String action) {
      this.id = id;
      this.action = action.getBytes(UTF_8);
      this.document = document.toBytes();
    }

    /** Returns one that takes the place of any version of itself but a later one. */
    static DocumentWrite replacing(String index, String id, int version, Document document) {
      return new DocumentWrite(
          id,
          document,
          "{\"index\":{\"_index\":\""
              + index
              + "\",\"_id\":\""
              + id
              + "\",\"version_type\":\"external_gte\",\"version\":"
              + version
              + "}}\n");
    }
  }

  private final ElasticsearchClient cluster;
  private final Map<String, String> refused = new HashMap<>();
  private String busy = "";

  private Bulk(ElasticsearchClient cluster) {
    this.cluster = cluster;
  }

  /**
   * Returns, by id, why documents were refused for good. One that is already there is a success.
   */
  static Map<String, String> create(ElasticsearchClient cluster, List<DocumentWrite> items)
      throws IOException {
    Bulk bulk = new Bulk(cluster);
    List<DocumentWrite> left = items;
    for (int attempt = 0; !left.isEmpty(); attempt++) {
      if (attempt == ATTEMPTS) {
        throw new IOException(cluster + " is not taking documents: " + bulk.busy);
      }
      if (attempt > 0) {
        pause(FIRST_PAUSE.multipliedBy(1L << (attempt - 1)));
      }
      left = bulk.send(left);
    }
    return bulk.refused;
  }

  /** Returns the items that are worth sending again. */
  private List<DocumentWrite> send(List<DocumentWrite> items) throws IOException {
    ElasticsearchClient.Answer reply =
        cluster.send("POST", "/_bulk?filter_path=items.*.status,items.*.error", body(items));
    if (reply.status() == 413) {
      return sendInHalves(items);
    }
    if (isTemporary(reply)) {
      return items;
    }
    JsonNode answers = cluster.require(reply, "take documents").path("items");
    if (answers.size() != items.size()) {
      throw new IOException(
          cluster
              + " answered for "
              + answers.size()
              + " of "
              + Words.count(items.size(), "document"));
    }
    List<DocumentWrite> again = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      JsonNode body = answers.get(i).path(answers.get(i).has("index") ? "index" : "create");
      ElasticsearchClient.Answer answer =
          new ElasticsearchClient.Answer(body.path("status").asInt(0), body);
      if (blamesTheDocument(answer)) {
        refused.put(items.get(i).id, answer.error());
      } else if (!answer.isOk() && answer.status() != 409) {
        busy = answer.error();
        again.add(items.get(i));
      }
    }
    return again;
  }

  private List<DocumentWrite> sendInHalves(List<DocumentWrite> items) throws IOException {
    List<DocumentWrite> again = new ArrayList<>();
    if (items.size() == 1) {
      refused.put(items.get(0).id, "status 413: the document is larger than the server takes");
    } else {
      again.addAll(send(items.subList(0, items.size() / 2)));
      again.addAll(send(items.subList(items.size() / 2, items.size())));
    }
    return again;
  }

  /**
   * Anything else is a condition of the cluster that passes or can be mended, such as a block, a
   * closed index, a missing privilege or the limit on shards.
   */
  private static boolean blamesTheDocument(ElasticsearchClient.Answer answer) {
    return (answer.status() == 400 || answer.status() == 413)
        && !CONDITION.matcher(answer.error()).find();
  }

  private boolean isTemporary(ElasticsearchClient.Answer reply) {
    boolean temporary = reply.status() == 429 || reply.status() >= 500;
    if (temporary) {
      busy = reply.error();
    }
    return temporary;
  }

  private static byte[] body(List<DocumentWrite> items) {
    ByteBuffer body =
        ByteBuffer.allocate(
            items.stream().mapToInt(item -> item.action.length + item.document.length + 1).sum());
    items.forEach(item -> body.put(item.action).put(item.document).put((byte) '\n'));
    return body.array();
  }

  private static void pause(Duration length) throws InterruptedIOException {
    try {
      Thread.sleep(length.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("stopped while waiting to send again");
    }
  }
}
