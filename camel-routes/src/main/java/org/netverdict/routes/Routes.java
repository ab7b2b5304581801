package org.netverdict.routes;

import java.io.Closeable;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.ExpressionAdapter;

/**
 * The service's Camel routes: one for each input, one that judges, and one for each output. An
 * exchange carries a batch, and runs on the thread that sent it.
 */
public final class Routes implements Closeable {
  private static final Duration FIRST_RETRY = Duration.ofMillis(250);
  private static final Duration LONGEST_RETRY = Duration.ofSeconds(8);

  /** One step of a route. */
  public interface Stage<T> {
    void take(T batch) throws Exception;
  }

  private final CamelContext camel = new DefaultCamelContext(false);
  private final ProducerTemplate producer;
  private volatile boolean open = true;

  public Routes() {
    camel.getShutdownStrategy().setTimeout(1);
    camel.start();
    producer = camel.createProducerTemplate();
  }

  /** Adds a route and returns its entrance. A failure is thrown to the sender. */
  public <T> Consumer<T> add(String id, Class<T> type, List<Stage<T>> stages) {
    return add(
        id,
        (builder, route) -> {
          route.errorHandler(builder.noErrorHandler());
          stages.forEach(stage -> route.process(processor(type, stage)));
        });
  }

  /**
   * Adds a route that repeats its stage, with growing pauses, until it works. Only after closing is
   * a failure thrown to the sender.
   */
  public <T> Consumer<T> addPersistent(
      String id, Class<T> type, Stage<T> stage, Consumer<Exception> failures) {
    return add(
        id,
        (builder, route) ->
            route
                .errorHandler(
                    builder
                        .defaultErrorHandler()
                        .redeliveryDelay(FIRST_RETRY.toMillis())
                        .useExponentialBackOff()
                        .maximumRedeliveryDelay(LONGEST_RETRY.toMillis())
                        .maximumRedeliveries(-1)
                        .retryWhile(new IsOpen())
                        .onExceptionOccurred(exchange -> failures.accept(exchange.getException())))
                .process(processor(type, stage)));
  }

  @Override
  public void close() {
    open = false;
    camel.stop();
  }

  private static <T> Processor processor(Class<T> type, Stage<T> stage) {
    return exchange -> stage.take(exchange.getIn().getMandatoryBody(type));
  }

  private <T> Consumer<T> add(String id, BiConsumer<RouteBuilder, RouteDefinition> steps) {
    String uri = "direct:" + id;
    try {
      RouteBuilder.addRoutes(
          camel, builder -> steps.accept(builder, builder.from(uri).routeId(id)));
    } catch (Exception e) {
      throw new IllegalStateException("cannot add the route " + id, e);
    }
    Endpoint entrance = camel.getEndpoint(uri);
    return batch -> {
      Exception failure =
          producer.send(entrance, exchange -> exchange.getIn().setBody(batch)).getException();
      if (failure != null) {
        throw failure instanceof RuntimeException unchecked
            ? unchecked
            : new IllegalStateException(failure);
      }
    };
  }

  private final class IsOpen extends ExpressionAdapter {
    @Override
    public Object evaluate(Exchange exchange) {
      return open;
    }
  }
}
