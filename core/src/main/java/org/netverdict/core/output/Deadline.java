package org.netverdict.core.output;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.netverdict.core.Words;

/**
 * Bounds a whole exchange with another system. A socket's own time-out does not: it covers neither
 * a write nor a peer that keeps sending a byte now and then.
 */
public final class Deadline {
  /** Work that talks to another system. */
  public interface Call<T> {
    T run() throws IOException, InterruptedException;
  }

  private Deadline() {}

  /**
   * Makes the call on a virtual thread. When the time is up that thread is interrupted, which
   * closes a socket that it is waiting on.
   */
  public static <T> T within(Duration limit, Call<T> call) throws IOException {
    FutureTask<T> task = new FutureTask<>(call::run);
    Thread.startVirtualThread(task);
    try {
      return await(task, limit);
    } finally {
      task.cancel(true);
    }
  }

  /** Waits for calls that have deadlines of their own, and throws what they threw. */
  public static <T> T resultOf(Future<T> calls) throws IOException {
    return await(calls, Duration.ofMillis(Long.MAX_VALUE));
  }

  private static <T> T await(Future<T> task, Duration limit) throws IOException {
    try {
      return task.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException _) {
      throw new InterruptedIOException(
          "it did not finish within " + Words.number(limit.toMillis() / 1000.0) + " s");
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("stopped while waiting for it");
    } catch (ExecutionException e) {
      switch (e.getCause()) {
        case IOException failure -> throw failure;
        case RuntimeException failure -> throw failure;
        case Error failure -> throw failure;
        case null, default -> throw new IOException(e);
      }
    }
  }
}
