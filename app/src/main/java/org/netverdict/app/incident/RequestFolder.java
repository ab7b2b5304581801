package org.netverdict.app.incident;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.netverdict.connectors.state.StateFolder;
import org.netverdict.core.UserError;
import org.netverdict.core.incident.Workflow;
import org.netverdict.routes.Threads;

/**
 * How commands reach a running service: through files in its state folder, so that they need no
 * port, and whoever may not write there cannot ask.
 */
public final class RequestFolder implements Closeable {
  private static final String FOLDER = "requests";
  private static final String REQUEST = ".request-1";
  private static final String TAKEN = ".taken";
  private static final String ANSWER = ".answer";
  private static final String REFUSAL = ".refusal";
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(40);
  private static final Duration BETWEEN_LOOKS_FOR_ANSWER = Duration.ofMillis(10);
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration ABANDONED = Duration.ofMinutes(5);

  private final Path folder;
  private final Answers answers;
  private final Thread thread;
  private volatile boolean open = true;

  /** Starts to answer. */
  public RequestFolder(Path stateFolder, Workflow workflow) {
    this.folder = stateFolder.resolve(FOLDER);
    this.answers = new Answers(workflow, Duration.ofSeconds(3));
    this.thread = Threads.start("requests", this::serve);
  }

  /**
   * Asks the holder of the folder, and copies its answer.
   *
   * @return false if nobody holds the folder any more, and so there is no answer
   */
  static boolean ask(Path stateFolder, Request request, OutputStream out) throws IOException {
    Path base = stateFolder.resolve(FOLDER).resolve(UUID.randomUUID().toString());
    Instant deadline = Instant.now().plus(PATIENCE);
    boolean posted = false;
    try {
      while (!Files.exists(with(base, ANSWER))) {
        if (Files.exists(with(base, REFUSAL))) {
          throw new UserError(Files.readString(with(base, REFUSAL)));
        }
        if (!StateFolder.isInUse(stateFolder)) {
          return false;
        }
        if (Instant.now().isAfter(deadline)) {
          throw new UserError(
              "the process that holds "
                  + stateFolder
                  + " does not answer; if it is \"analyze\", try again when it has ended");
        }
        if (!posted && Files.isDirectory(stateFolder.resolve(FOLDER))) {
          Path draft = Files.writeString(with(base, ".draft"), request.toText());
          // The service may run as another user. The state folder keeps strangers out.
          draft.toFile().setReadable(true, false);
          Files.move(draft, with(base, REQUEST), StandardCopyOption.ATOMIC_MOVE);
          posted = true;
        }
        LockSupport.parkNanos(BETWEEN_LOOKS_FOR_ANSWER.toNanos());
      }
      Files.copy(with(base, ANSWER), out);
      return true;
    } finally {
      for (String suffix : List.of(REQUEST, ANSWER, REFUSAL)) {
        Files.deleteIfExists(with(base, suffix));
      }
    }
  }

  @Override
  public void close() {
    open = false;
    Threads.join(thread, PATIENCE);
  }

  private void serve() {
    while (open) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
        for (Path file : files) {
          String name = file.getFileName().toString();
          if (Files.getLastModifiedTime(file).toInstant().plus(ABANDONED).isBefore(Instant.now())) {
            Files.delete(file);
          } else if (name.endsWith(REQUEST)) {
            Path base = folder.resolve(name.substring(0, name.length() - REQUEST.length()));
            Files.move(file, with(base, TAKEN), StandardCopyOption.ATOMIC_MOVE);
            Thread.startVirtualThread(() -> answer(base));
          }
        }
      } catch (NoSuchFileException _) {
        folder.toFile().mkdir();
      } catch (IOException | DirectoryIteratorException _) {
        // The command that waits says that it has had no answer.
      }
      LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
    }
  }

  private void answer(Path base) {
    Path draft = with(base, ".partial");
    try {
      String suffix = ANSWER;
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft), 1 << 16)) {
        answers.answer(Request.parse(Files.readString(with(base, TAKEN))), out);
      } catch (IOException | RuntimeException e) {
        Files.writeString(
            draft,
            e instanceof UserError
                ? String.valueOf(e.getMessage())
                : "the service could not answer: " + e);
        suffix = REFUSAL;
      }
      Files.move(draft, with(base, suffix), StandardCopyOption.ATOMIC_MOVE);
      Files.delete(with(base, TAKEN));
    } catch (IOException _) {
      // The service itself reports a full disk.
    }
  }

  private static Path with(Path base, String suffix) {
    return base.resolveSibling(base.getFileName() + suffix);
  }
}
