package org.netverdict.routes.batch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.CamelExecutionException;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.component.direct.DirectComponent;
import org.apache.camel.impl.DefaultCamelContext;
import org.netverdict.core.Results;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.pipeline.Pipeline;

/** Carries a finite input through the pipeline to the outputs. */
public final class BatchRun implements AutoCloseable {
  private final CompletableFuture<CamelContext> camel =
      CompletableFuture.supplyAsync(BatchRun::startCamel);

  /** Starts Camel in the background, so that the caller can load rules meanwhile. */
  public BatchRun() {}

  private static CamelContext startCamel() {
    CamelContext context = new DefaultCamelContext();
    context.disableJMX();
    context.setStreamCaching(false);
    context.addComponent("direct", new DirectComponent());
    context.start();
    return context;
  }

  /** Runs to the end of the input, on the caller's thread. An output's exception ends the run. */
  public void run(EventReader events, Pipeline pipeline, Consumer<Results> outputs)
      throws IOException {
    ProducerTemplate producer = connect(new BatchRoutes(pipeline::accept, outputs));
    try {
      for (boolean more = true; more; ) {
        List<Event> batch = new ArrayList<>();
        more = events.read(batch);
        producer.sendBody(BatchRoutes.EVENTS, new BatchRoutes.Batch(batch));
      }
      producer.sendBody(BatchRoutes.RESULTS, pipeline.finish());
    } catch (CamelExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private ProducerTemplate connect(BatchRoutes routes) {
    try {
      camel.join().addRoutes(routes);
    } catch (Exception e) {
      throw new IllegalStateException("the routes did not start", e);
    }
    return camel.join().createProducerTemplate();
  }

  @Override
  public void close() {
    camel.thenAccept(CamelContext::stop).join();
  }
}
