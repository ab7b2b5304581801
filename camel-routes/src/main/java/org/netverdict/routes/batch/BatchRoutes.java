package org.netverdict.routes.batch;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.camel.builder.RouteBuilder;
import org.netverdict.core.Results;
import org.netverdict.core.event.Event;

/** The routes of a finite run. An exchange carries a batch of events, or what came of one. */
final class BatchRoutes extends RouteBuilder {
  static final String EVENTS = "direct:events";
  static final String RESULTS = "direct:results";

  private final Function<List<Event>, Results> pipeline;
  private final Consumer<Results> outputs;

  /** A batch in a type of its own, which Camel does not try to convert. */
  record Batch(List<Event> events) {}

  BatchRoutes(Function<List<Event>, Results> pipeline, Consumer<Results> outputs) {
    this.pipeline = pipeline;
    this.outputs = outputs;
  }

  @Override
  public void configure() {
    errorHandler(noErrorHandler());
    from(EVENTS)
        .routeId("judge")
        .process(exchange ->
            exchange
                .getIn()
                .setBody(pipeline.apply(exchange.getIn().getMandatoryBody(Batch.class).events())))
        .to(RESULTS);
    from(RESULTS)
        .routeId("deliver")
        .process(exchange -> outputs.accept(exchange.getIn().getMandatoryBody(Results.class)));
  }
}
