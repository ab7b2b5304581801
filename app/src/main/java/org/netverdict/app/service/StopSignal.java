package org.netverdict.app.service;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.netverdict.app.Exit;

/**
 * Turns SIGTERM and Ctrl-C into an orderly stop. Left alone, the JVM would not wait for one, and
 * would report it as a failure.
 */
final class StopSignal implements AutoCloseable {
  private static final Duration LONGEST_STOP = Duration.ofSeconds(80);

  private final CompletableFuture<Integer> exitStatus = new CompletableFuture<>();
  private final Thread hook = new Thread(this::stop, "stop");
  private volatile Runnable onRaised = () -> {};
  private volatile boolean raised;

  StopSignal() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Runs the task when a signal comes, or now if one has come. */
  void whenRaised(Runnable task) {
    onRaised = task;
    if (raised) {
      task.run();
    }
  }

  void stoppedCleanly() {
    exitStatus.complete(Exit.DONE);
  }

  @Override
  public void close() {
    exitStatus.complete(Exit.FAILED);
    if (!raised) {
      Runtime.getRuntime().removeShutdownHook(hook);
    }
  }

  private void stop() {
    raised = true;
    onRaised.run();
    exitStatus.completeOnTimeout(Exit.FAILED, LONGEST_STOP.toSeconds(), TimeUnit.SECONDS).join();
    Runtime.getRuntime().halt(exitStatus.join());
  }
}
