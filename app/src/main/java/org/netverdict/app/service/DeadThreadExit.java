package org.netverdict.app.service;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Exit;

/**
 * Ends the process when any thread dies, since a service that lacks one would look well and do
 * nothing. It halts as a kill would, which the next start recovers from; an orderly stop might wait
 * for the very thread that has gone.
 */
final class DeadThreadExit implements AutoCloseable {
  private final Thread.@Nullable UncaughtExceptionHandler before =
      Thread.getDefaultUncaughtExceptionHandler();

  DeadThreadExit(Consumer<String> log) {
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
      try {
        log.accept(describe(thread, failure));
      } finally {
        Runtime.getRuntime().halt(Exit.FAILED);
      }
    });
  }

  @Override
  public void close() {
    Thread.setDefaultUncaughtExceptionHandler(before);
  }

  private static String describe(Thread thread, Throwable failure) {
    StackTraceElement[] trace = failure.getStackTrace();
    String reason =
        failure instanceof OutOfMemoryError
            ? "out of memory; give Java more, as in JAVA_OPTS=-Xmx4g"
            : failure + (trace.length == 0 ? "" : " at " + trace[0]);
    return "stopping, because the thread \"" + thread.getName() + "\" has died: " + reason;
  }
}
