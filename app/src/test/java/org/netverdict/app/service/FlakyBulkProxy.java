package org.netverdict.app.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.netverdict.app.LocalServer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Stands before a real Elasticsearch, and turns a tenth of all bulk items away as it would. */
final class FlakyBulkProxy implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  final AtomicLong turnedAway = new AtomicLong();
  private final LocalServer real;
  private final Random random = new Random(1);
  private final int port = LocalServer.freePort();
  private final HttpServer server;

  FlakyBulkProxy(LocalServer real) throws IOException {
    this.real = real;
    this.server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0, "/", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + port;
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    String path = exchange.getRequestURI().getRawPath();
    JsonNode reply =
        path.endsWith("_bulk")
            ? bulk(path, body.lines().toList())
            : real.call(exchange.getRequestMethod(), exchange.getRequestURI().toString(), body);
    exchange.getResponseHeaders().set("X-Elastic-Product", "Elasticsearch");
    int status = reply.path("status").isInt() ? reply.path("status").asInt() : 200;
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    try (exchange) {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(reply.toString().getBytes(UTF_8));
    }
  }

  private synchronized JsonNode bulk(String path, List<String> lines) throws IOException {
    BitSet refused = new BitSet();
    StringBuilder passed = new StringBuilder();
    for (int item = 0; item < lines.size() / 2; item++) {
      if (item > 0 && random.nextInt(10) == 0) {
        refused.set(item);
      } else {
        passed
            .append(lines.get(2 * item))
            .append('\n')
            .append(lines.get(2 * item + 1))
            .append('\n');
      }
    }
    JsonNode reply = real.call("POST", path, passed.toString());
    if (reply.get("items") instanceof ArrayNode items) {
      for (int item : refused.stream().toArray()) {
        ObjectNode result = items.insertObject(item).putObject("create");
        result.put("status", item % 2 == 0 ? 429 : 503);
        result
            .putObject("error")
            .put("type", "es_rejected_execution_exception")
            .put("reason", "busy");
        ((ObjectNode) reply).put("errors", true);
        turnedAway.incrementAndGet();
      }
    }
    return reply;
  }
}
