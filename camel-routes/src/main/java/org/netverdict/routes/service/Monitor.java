package org.netverdict.routes.service;

import com.sun.net.httpserver.HttpExchange;
import java.io.Closeable;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.util.function.Supplier;
import org.netverdict.core.UserError;
import org.netverdict.routes.ListenAddress;
import org.netverdict.routes.WebServer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Serves {@code /health} and {@code /metrics}. */
public final class Monitor implements Closeable {
  private static final Duration STUCK_AFTER = Duration.ofMinutes(2);

  private final WebServer server;

  /** Starts to listen, or throws {@link UserError}. */
  public Monitor(ListenAddress address, Supplier<Status> statuses) {
    try {
      server = new WebServer(address, null, exchange -> answer(exchange, statuses.get()));
    } catch (IOException e) {
      throw UserError.cannot("serve /health and /metrics on " + address, e);
    }
  }

  @Override
  public void close() {
    server.close();
  }

  private static void answer(HttpExchange exchange, Status status) throws IOException {
    switch (exchange.getRequestURI().getPath()) {
      case "/metrics" ->
          WebServer.reply(exchange, 200, "text/plain; version=0.0.4", Metrics.of(status));
      case "/health" -> health(exchange, status);
      default -> WebServer.reply(exchange, 404, "text/plain", "try /health or /metrics\n");
    }
  }

  /** An output that is down does not fail the check, because a restart would not mend it. */
  private static void health(HttpExchange exchange, Status status) throws IOException {
    boolean stalled =
        !status.trouble().isEmpty()
            || System.currentTimeMillis() - status.time() > STUCK_AFTER.toMillis();
    String word = stalled ? "stalled" : status.problems().isEmpty() ? "ok" : "degraded";
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
      json.writeStartObject();
      json.writeStringProperty("status", word);
      json.writeArrayPropertyStart("problems");
      for (String problem : status.problems()) {
        json.writeString(problem);
      }
    }
    WebServer.reply(exchange, stalled ? 503 : 200, "application/json", text + "\n");
  }
}
