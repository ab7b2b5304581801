package org.netverdict.app.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Other programs that tests need. */
public final class Programs {
  private Programs() {}

  /** Returns a program's path. Without it the test is skipped, except in CI. */
  public static String find(String name) {
    Optional<Path> found =
        Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":", -1))
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(found.isPresent() || System.getenv("CI") != null, "needs " + name);
    return found.orElseThrow().toString();
  }

  /** Runs a shell command, which must succeed. */
  static void run(Path folder, String command) throws IOException, InterruptedException {
    if (Character.isLetter(command.charAt(0))) {
      find(command.substring(0, command.indexOf(' ')));
    }
    Process process =
        new ProcessBuilder("sh", "-c", command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    process.getOutputStream().close();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(said).isZero();
  }
}
