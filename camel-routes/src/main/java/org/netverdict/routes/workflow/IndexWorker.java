package org.netverdict.routes.workflow;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.netverdict.core.incident.IncidentIndex;
import org.netverdict.core.incident.IncidentView;
import org.netverdict.core.state.DurableStorage;
import org.netverdict.core.state.StoreSpec;
import org.netverdict.routes.Threads;

/**
 * Keeps one index of incidents current, on a thread of its own. Nothing queues while the index is
 * down: it gets each incident's latest state when it is back.
 */
final class IndexWorker {
  private static final StoreSpec<String, Long> REACHED =
      new StoreSpec<>("workflow/indexed", 1, String.class, Long.class);
  private static final Duration BETWEEN_WRITES = Duration.ofMillis(500);
  private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);

  private final String name;
  private final IncidentIndex index;
  private final IncidentView incidents;
  private final DurableStorage storage;
  private final Consumer<String> log;
  private final Thread thread;
  private long reached;
  private volatile String trouble = "";
  private volatile boolean stopping;

  /** For the thread that owns the storage. */
  IndexWorker(
      String name,
      IncidentIndex index,
      IncidentView incidents,
      DurableStorage storage,
      Consumer<String> log) {
    this.name = name;
    this.index = index;
    this.incidents = incidents;
    this.storage = storage;
    this.log = log;
    this.thread = Threads.named("incident index").newThread(this::work);
    storage.read(REACHED, (key, revision) -> reached = key.equals(name) ? revision : reached);
    storage.write(REACHED, name, reached);
  }

  void start() {
    thread.start();
  }

  /** Lets an index that works take the last changes. */
  void finish(Duration longest) {
    stopping = true;
    LockSupport.unpark(thread);
    if (trouble.isEmpty()) {
      Threads.join(thread, longest);
    }
    thread.interrupt();
  }

  private void work() {
    try (index) {
      for (boolean last = false; !last; ) {
        last = stopping;
        write();
        if (!stopping) {
          LockSupport.parkNanos((trouble.isEmpty() ? BETWEEN_WRITES : AFTER_FAILURE).toNanos());
        }
      }
    } catch (IOException _) {
      // Nothing is lost by a connection that closes badly.
    }
  }

  private void write() {
    long revision = incidents.revision();
    if (revision == reached || Thread.currentThread().isInterrupted()) {
      return;
    }
    try {
      index.put(incidents.changedSince(reached));
      storage.commitAlone(REACHED, name, revision);
      reached = revision;
      trouble = "";
    } catch (IOException | RuntimeException e) {
      String reason = String.valueOf(e.getMessage());
      if (trouble.isEmpty() && !stopping) {
        log.accept("the incident index is behind: " + reason);
      }
      trouble = reason;
    }
  }
}
