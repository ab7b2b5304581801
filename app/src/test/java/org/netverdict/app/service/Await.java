package org.netverdict.app.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;

/** Waits for something that another thread or process brings about. */
public final class Await {
  private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("patience", 120));

  private Await() {}

  public static void until(String what, Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.call()) {
      assertThat(Instant.now()).as("waiting until " + what).isBefore(deadline);
      Thread.sleep(20);
    }
  }
}
