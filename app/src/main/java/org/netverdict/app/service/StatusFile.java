package org.netverdict.app.service;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.netverdict.connectors.state.StateFolder;
import org.netverdict.core.UserError;
import org.netverdict.routes.Threads;
import org.netverdict.routes.service.Status;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;

/** Keeps a service's status in its state folder, so that {@code status} needs no port. */
final class StatusFile implements Closeable {
  private static final String NAME = "status.json";
  private static final int VERSION = 1;
  private static final Duration BETWEEN_WRITES = Duration.ofMillis(500);
  private static final ObjectMapper JSON = JsonMapper.builderWithJackson2Defaults().build();

  private record Saved(int version, Status status) {}

  private final Path file;
  private final Thread writer;
  private volatile boolean open = true;

  StatusFile(Path stateFolder, Supplier<Status> statuses) {
    file = stateFolder.resolve(NAME);
    write(statuses.get());
    writer =
        Threads.start(
            "status",
            () -> {
              while (open) {
                LockSupport.parkNanos(BETWEEN_WRITES.toNanos());
                write(statuses.get());
              }
            });
  }

  /** Returns the status of the service that holds the folder, if one does. */
  static Optional<Status> read(Path stateFolder) throws IOException {
    Path file = stateFolder.resolve(NAME);
    if (!StateFolder.isInUse(stateFolder) || !Files.exists(file)) {
      return Optional.empty();
    }
    JsonNode saved = JSON.readTree(Files.readAllBytes(file));
    if (saved.path("version").asInt(0) != VERSION) {
      throw new UserError("the running service is of another release; use its own \"status\"");
    }
    return Optional.of(JSON.treeToValue(saved, Saved.class).status());
  }

  static String asJson(Status status) {
    return JSON.writeValueAsString(status);
  }

  @Override
  public void close() {
    open = false;
    LockSupport.unpark(writer);
    Threads.join(writer, BETWEEN_WRITES);
    file.toFile().delete();
  }

  private void write(Status status) {
    Path draft = file.resolveSibling(NAME + ".draft");
    try {
      Files.write(draft, JSON.writeValueAsBytes(new Saved(VERSION, status)));
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      // The service itself reports a full disk, and "status" shows that its figures are old.
    }
  }
}
