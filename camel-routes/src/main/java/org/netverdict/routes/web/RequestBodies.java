package org.netverdict.routes.web;

import static java.util.Objects.requireNonNull;

import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.impl.RoutingContextInternal;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.routes.ConnectionLimit;

/**
 * Collects request bodies as plain bytes, on the I/O thread, so that a stalled request holds no
 * worker. Vert.x's own handler bounds one body but not their sum, and takes what curl sends for a
 * form.
 */
final class RequestBodies implements Handler<RoutingContext> {
  private static final long MOST_BYTES = 8L * WebServer.LONGEST_BODY;

  private final Map<HttpConnection, ConnectionLimit.OpenConnection> connections = new HashMap<>();
  private final AtomicLong inRoutes = new AtomicLong();

  private final Consumer<String> drops;
  private final ConnectionLimit limit;

  RequestBodies(Consumer<String> drops) {
    this.drops = drops;
    this.limit = new ConnectionLimit(ConnectionLimit.MOST_CONNECTIONS, MOST_BYTES, drops);
  }

  void connected(HttpConnection connection) {
    ConnectionLimit.OpenConnection counted = limit.admit(connection::close);
    connections.put(connection, counted);
    connection.closeHandler(_ -> {
      connections.remove(connection);
      counted.closed();
    });
  }

  /** Says that a route has finished with a body. Any thread may call it. */
  void release(int bodyLength) {
    inRoutes.addAndGet(-weight(bodyLength));
  }

  @Override
  public void handle(RoutingContext routing) {
    HttpServerRequest request = routing.request();
    request.headers().remove("Content-Type");
    if ("100-continue".equalsIgnoreCase(request.getHeader("Expect"))) {
      routing.response().writeContinue();
    }
    Upload upload = new Upload(routing, requireNonNull(connections.get(request.connection())));
    request.handler(upload::add).endHandler(_ -> upload.end()).resume();
  }

  /** A request costs memory even without a body. */
  private static long weight(int bodyLength) {
    return bodyLength + 16_384L;
  }

  private final class Upload {
    private final RoutingContext routing;
    private final ConnectionLimit.OpenConnection connection;
    private @Nullable Buffer body = Buffer.buffer();

    Upload(RoutingContext routing, ConnectionLimit.OpenConnection connection) {
      this.routing = routing;
      this.connection = connection;
    }

    void add(Buffer piece) {
      if (body != null && body.length() + piece.length() > WebServer.LONGEST_BODY) {
        body = null;
        connection.holds(0);
        drops.accept("turned away a request of over 16 MiB");
        WebServer.TOO_LARGE.send(routing.response());
      } else if (body != null) {
        connection.holds(body.appendBuffer(piece).length());
      }
    }

    void end() {
      connection.holds(0);
      if (body == null) {
        return;
      }
      connection.finishedMessage();
      if (inRoutes.addAndGet(weight(body.length())) > MOST_BYTES) {
        release(body.length());
        WebServer.BUSY.send(routing.response());
      } else {

        ((RoutingContextInternal) routing).setBody(body);
        routing.next();
      }
    }
  }
}
