package org.netverdict.app.situation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.netverdict.core.Address;
import org.netverdict.core.UserError;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.HostCleared;
import org.netverdict.routes.service.Orders;

/**
 * The requests to clear a host that wait in a state folder. Anyone may post one; the process that
 * holds the folder turns them into events, so that their verdicts reach its outputs.
 */
public final class ClearInbox implements Orders {
  private static final String SUFFIX = ".clear-1";

  private final Path folder;
  private final Set<Path> taken = new HashSet<>();
  private final Map<Path, Address> hosts = new HashMap<>();

  public ClearInbox(Path stateFolder) {
    this.folder = stateFolder.resolve("inbox");
  }

  /** Leaves a request, and returns the file that stays until it has been carried out. */
  Path post(Address host, String reason) {
    try {
      Files.createDirectories(folder);
      Path draft =
          Files.writeString(folder.resolve(UUID.randomUUID() + ".draft"), host + " " + reason);
      return Files.move(
          draft,
          folder.resolve(draft.getFileName().toString().replace(".draft", SUFFIX)),
          StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw UserError.cannot("write to " + folder, e);
    }
  }

  /** Returns the requests not returned before, as events of this time. For one thread. */
  @Override
  public List<HostCleared> pending(Instant time) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    List<HostCleared> requests = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
      for (Path file : files) {
        if (taken.add(file)) {
          String[] parts = new String(Files.readAllBytes(file), UTF_8).strip().split(" ", 2);
          Address host = Address.tryParse(parts[0]);
          if (host != null) {
            hosts.put(file, host);
            requests.add(new HostCleared(time, host, parts.length > 1 ? parts[1] : ""));
          }
        }
      }
    } catch (IOException e) {
      throw UserError.cannot("read " + folder, e);
    }
    requests.sort(Comparator.comparing(HostCleared::address).thenComparing(HostCleared::reason));
    return List.copyOf(requests);
  }

  /** Answers the requests for a host that the state does not know. */
  @Override
  public void refuse(Event order) {
    hosts.forEach((file, host) -> {
      if (order instanceof HostCleared cleared
          && cleared.address().equals(host)
          && Files.exists(file)) {
        try {
          Files.move(file, refusalOf(file), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
          throw UserError.cannot("answer a request in " + folder, e);
        }
      }
    });
  }

  /** Tells whether a request that has left the inbox was refused, and removes that answer. */
  static boolean takeRefusal(Path request) {
    try {
      return Files.deleteIfExists(refusalOf(request));
    } catch (IOException e) {
      throw UserError.cannot("remove " + refusalOf(request), e);
    }
  }

  private static Path refusalOf(Path request) {
    return request.resolveSibling(request.getFileName() + ".refused");
  }

  /** Removes the requests returned so far. Call it once the state that has them is committed. */
  @Override
  public void done() {
    try {
      for (Path file : taken) {
        Files.deleteIfExists(file);
      }
      taken.clear();
      hosts.clear();
    } catch (IOException e) {
      throw UserError.cannot("remove a request from " + folder, e);
    }
  }
}
