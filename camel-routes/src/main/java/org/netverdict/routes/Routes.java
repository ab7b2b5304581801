package org.netverdict.routes;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.RoutesBuilder;
import org.netverdict.core.UserError;

/**
 * The engine's Camel context. An exchange carries a batch, and runs on the thread that sent it.
 * Components load when a route first names them.
 */
public final class Routes implements Closeable {
  private final CamelContext camel = new LeanCamelContext();
  private final ProducerTemplate producer;

  public Routes() {
    camel.getShutdownStrategy().setTimeout(1);
    camel.setStreamCaching(false);
    camel.start();
    producer = camel.createProducerTemplate();
  }

  public CamelContext camel() {
    return camel;
  }

  /** Adds routes and starts them. */
  public void add(RoutesBuilder routes) {
    try {
      camel.addRoutes(routes);
    } catch (Exception e) {
      throw new IllegalStateException("cannot start a route: " + UserError.rootReason(e), e);
    }
  }

  /** Stops a route, and so closes its port. */
  public void stop(String routeId) {
    try {
      camel.getRouteController().stopRoute(routeId);
    } catch (Exception e) {
      throw new IllegalStateException("cannot stop the route " + routeId, e);
    }
  }

  /** Returns what sends a body to an endpoint. A route's failure is thrown to the sender. */
  public <T> Consumer<T> entrance(String uri) {
    Endpoint entrance = camel.getEndpoint(uri);
    return body -> {
      Exception failure =
          producer.send(entrance, exchange -> exchange.getIn().setBody(body)).getException();
      if (failure == null) {
        return;
      }
      // Camel wraps an error, such as a full heap, that must end the thread.
      if (failure.getCause() instanceof Error error) {
        throw error;
      }
      throw switch (failure) {
        case RuntimeException unchecked -> unchecked;
        case IOException io -> new UncheckedIOException(io);
        default -> new IllegalStateException(failure);
      };
    };
  }

  @Override
  public void close() {
    camel.stop();
  }
}
