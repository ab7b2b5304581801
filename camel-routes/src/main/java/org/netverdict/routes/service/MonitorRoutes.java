package org.netverdict.routes.service;

import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.camel.builder.RouteBuilder;
import org.netverdict.core.UserError;
import org.netverdict.routes.ListenAddress;
import org.netverdict.routes.Routes;
import org.netverdict.routes.ServerTls;
import org.netverdict.routes.web.Reply;
import org.netverdict.routes.web.WebApplication;
import org.netverdict.routes.web.WebServer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Serves {@code /health} and {@code /metrics}, from the latest status. */
public final class MonitorRoutes extends RouteBuilder {
  private static final Duration STUCK_AFTER = Duration.ofMinutes(2);

  private final WebServer server;
  private final Supplier<Status> statuses;
  private final Metrics metrics = new Metrics();

  private MonitorRoutes(WebServer server, Supplier<Status> statuses) {
    this.server = server;
    this.statuses = statuses;
  }

  /** Starts to listen, for these and an application's paths, or throws {@link UserError}. */
  public static WebServer serve(
      Routes routes,
      ListenAddress address,
      Optional<ServerTls> tls,
      Supplier<Status> statuses,
      WebApplication beside) {
    WebServer server = new WebServer(routes, address, tls, _ -> {});
    routes.add(server.routesOf(beside));
    routes.add(new MonitorRoutes(server, statuses));
    try {
      server.listen(Reply.line(404, "try /, /health or /metrics"));
    } catch (IOException e) {
      throw UserError.cannot("serve /health and /metrics on " + address, e);
    }
    return server;
  }

  @Override
  public void configure() {
    from(server.endpoint("/health")).routeId("health").setBody(_ -> health(statuses.get()));
    from(server.endpoint("/metrics"))
        .routeId("metrics")
        .setBody(_ -> new Reply(200, "text/plain; version=0.0.4", metrics.scrape(statuses.get())));
  }

  /** An output that is down does not fail the check, because a restart would not mend it. */
  private static Reply health(Status status) {
    boolean stalled =
        !status.trouble().isEmpty()
            || System.currentTimeMillis() - status.time() > STUCK_AFTER.toMillis();
    String word = stalled ? "stalled" : status.problems().isEmpty() ? "ok" : "degraded";
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
      json.writeStartObject()
          .writeStringProperty("status", word)
          .writeArrayPropertyStart("problems");
      status.problems().forEach(json::writeString);
      json.writeEndArray().writeEndObject();
    }
    return new Reply(stalled ? 503 : 200, "application/json", text + "\n");
  }
}
