package org.netverdict.app.incident;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.netverdict.core.Address;

/** Knows the addresses without which this machine could not work: its own, and its resolvers'. */
public final class MachineAddresses implements Function<Address, Optional<String>> {
  private static final Path RESOLVERS = Path.of("/etc/resolv.conf");
  private static final Duration FRESH = Duration.ofMinutes(1);

  private Map<Address, String> known = Map.of();
  private Instant staleAt = Instant.MIN;

  @Override
  public Optional<String> apply(Address address) {
    if (Instant.now().isAfter(staleAt)) {
      staleAt = Instant.now().plus(FRESH);
      read();
    }
    return Optional.ofNullable(known.get(address));
  }

  private void read() {
    Map<Address, String> found = new HashMap<>();
    try {
      for (String line :
          Files.isReadable(RESOLVERS)
              ? new String(Files.readAllBytes(RESOLVERS), UTF_8).lines().toList()
              : List.<String>of()) {
        String[] words = line.strip().split("\\s+", 3);
        Address resolver =
            words.length > 1 && words[0].equals("nameserver") ? Address.tryParse(words[1]) : null;
        if (resolver != null) {
          found.put(resolver, "a resolver of this machine");
        }
      }
      NetworkInterface.networkInterfaces()
          .flatMap(NetworkInterface::inetAddresses)
          .forEach(own -> found.put(Address.of(own), "an address of this machine"));
    } catch (IOException _) {
      // What was known before still holds.
      found.putAll(known);
    }
    known = found;
  }
}
