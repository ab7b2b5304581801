package org.netverdict.routes.engine;

import java.util.List;
import java.util.function.Consumer;
import org.netverdict.core.Results;
import org.netverdict.core.UserError;
import org.netverdict.core.event.Event;
import org.netverdict.core.output.DeadLetter;
import org.netverdict.core.pipeline.Judging;
import org.netverdict.core.state.MemoryStorage;
import org.netverdict.core.state.State;
import org.netverdict.routes.Routes;
import org.netverdict.routes.delivery.Outbox;
import org.netverdict.routes.delivery.OutputSettings;

/**
 * The {@link Engine} for input that ends. Its outbox is in memory, and an output that fails ends
 * the run with a {@link UserError}. For one thread.
 */
public final class FiniteRun implements AutoCloseable {
  private static final long MOST_WAITING = 10_000;

  private final Routes routes;
  private final Outbox outbox;
  private final Engine engine;

  /**
   * Starts the outputs. The run closes them, and the routes.
   *
   * @param watcher sees all results first, and may take verdicts out
   * @param refused takes each verdict that an output refuses, on that output's thread
   */
  public FiniteRun(
      Routes routes,
      Judging judging,
      Consumer<Results> watcher,
      List<OutputSettings> outputs,
      Consumer<DeadLetter> refused) {
    MemoryStorage storage = new MemoryStorage();
    this.routes = routes;
    this.outbox = new Outbox(outputs, storage, State.on(storage), routes, refused);
    this.engine = new Engine("events", routes, judging, watcher, outbox);
    outbox.start();
  }

  public void accept(List<? extends Event> events) {
    engine.accept(events);
    handOver(MOST_WAITING);
  }

  /** Closes the open windows, and waits for the outputs. More input may follow. */
  public void endInput() {
    engine.finish();
    handOver(0);
  }

  /** Waits until the outputs have taken everything and have closed. */
  public void drain() {
    outbox.drain();
  }

  @Override
  public void close() {
    outbox.finish();
    routes.close();
  }

  private void handOver(long mostLeft) {
    outbox.committed();
    outbox.awaitRoom(mostLeft);
    do {
      outbox.removeDelivered();
    } while (outbox.hasChanges());
  }
}
