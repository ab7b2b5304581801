package org.netverdict.app.incident;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import org.netverdict.connectors.state.StateFolder;

/**
 * Lets a service start although a command has its state folder for a moment. A script that lists
 * incidents while the service comes up would otherwise make it give up.
 */
public final class CommandTurns {
  private static final String MARK = "last-command";
  private static final Duration LONGEST_TURN = Duration.ofSeconds(20);

  private CommandTurns() {}

  /** Opens the folder for a command. */
  static StateFolder openBriefly(Path folder) throws IOException {
    // Moved into place, since the last mark may be another user's.
    Files.move(
        Files.createTempFile(folder, MARK, ".draft"),
        folder.resolve(MARK),
        StandardCopyOption.ATOMIC_MOVE);
    return StateFolder.open(folder);
  }

  /** Opens the folder for the service, waiting if its holder may be a command. */
  public static StateFolder openForService(Path folder) {
    Instant deadline = Instant.now().plus(LONGEST_TURN);
    while (true) {
      try {
        return StateFolder.open(folder);
      } catch (StateFolder.InUse e) {
        Instant lastTurn = Instant.ofEpochMilli(folder.resolve(MARK).toFile().lastModified());
        if (Instant.now().isAfter(deadline) || Instant.now().isAfter(lastTurn.plus(LONGEST_TURN))) {
          throw e;
        }
        LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
      }
    }
  }
}
