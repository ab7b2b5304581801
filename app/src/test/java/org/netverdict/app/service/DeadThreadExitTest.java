package org.netverdict.app.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.netverdict.routes.Threads;

class DeadThreadExitTest {
  /** A service whose helper thread dies while the main one goes on. */
  static final class Service {
    private Service() {}

    static void main() throws InterruptedException {
      try (DeadThreadExit _ = new DeadThreadExit(System.out::println)) {
        Threads.start(
            "output local",
            () -> {
              throw new OutOfMemoryError();
            });
        Thread.sleep(Duration.ofMinutes(1));
      }
    }
  }

  @Test
  void aDeadThreadEndsTheProcessWithOneSentence() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(
                java, "-cp", System.getProperty("java.class.path"), Service.class.getName())
            .start();

    assertThat(process.inputReader().lines())
        .containsExactly(
            "stopping, because the thread \"output local\" has died: out of memory; give Java more,"
                + " as in JAVA_OPTS=-Xmx4g");
    assertThat(process.waitFor()).isEqualTo(2);
  }
}
