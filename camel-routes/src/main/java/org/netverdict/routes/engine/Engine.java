package org.netverdict.routes.engine;

import java.util.List;
import java.util.function.Consumer;
import org.apache.camel.builder.RouteBuilder;
import org.netverdict.core.Results;
import org.netverdict.core.event.Event;
import org.netverdict.core.pipeline.Judging;
import org.netverdict.routes.Routes;
import org.netverdict.routes.delivery.Outbox;

/**
 * The way from merged events to the outbox, for the service and for a run that ends. An exchange
 * carries a batch of events, or what came of one. For one thread.
 */
public final class Engine {
  private record EventBatch(List<? extends Event> events) {}

  private final Judging judging;
  private final Consumer<EventBatch> events;
  private final Consumer<Results> results;

  /**
   * Adds the routes.
   *
   * @param name tells apart the routes of several engines
   * @param watcher sees all results first, and may take verdicts out
   */
  public Engine(
      String name, Routes routes, Judging judging, Consumer<Results> watcher, Outbox outbox) {
    this.judging = judging;
    String eventsUri = "direct:" + name;
    String resultsUri = "direct:" + name + "-results";
    routes.add(
        new RouteBuilder() {
          @Override
          public void configure() {
            errorHandler(noErrorHandler());
            from(eventsUri)
                .routeId("judge-" + name)
                .transform()
                .body(EventBatch.class, Engine.this::judge)
                .to(resultsUri);
            from(resultsUri)
                .routeId("queue-" + name)
                .process()
                .body(Results.class, watcher)
                .process()
                .body(Results.class, outbox::add);
          }
        });
    this.events = routes.entrance(eventsUri);
    this.results = routes.entrance(resultsUri);
  }

  /** Judges events and ticks. */
  public void accept(List<? extends Event> batch) {
    events.accept(new EventBatch(batch));
  }

  /** Judges the open second, because the inputs have paused. */
  public void settle() {
    results.accept(judging.settle());
  }

  /** Closes the open windows, because the inputs have ended. */
  public void finish() {
    results.accept(judging.finish());
  }

  /** Takes the results that have come in from elsewhere. */
  public void poll() {
    Results elsewhere = judging.poll();
    if (!elsewhere.isEmpty()) {
      results.accept(elsewhere);
    }
  }

  private Results judge(EventBatch batch) {
    return judging.accept(batch.events());
  }
}
