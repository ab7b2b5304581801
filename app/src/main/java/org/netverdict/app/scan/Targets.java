package org.netverdict.app.scan;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.netverdict.app.config.ScanSettings;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;

/** The addresses that the user named, checked against the networks that may be probed. */
final class Targets {
  private static final int MOST_BITS = 16;

  private Targets() {}

  static List<Address> expand(List<String> arguments, ScanSettings settings) {
    Set<Address> addresses = new TreeSet<>();
    for (String argument : arguments) {
      Network network = parse(argument);
      int bits = (network.base().isV4() ? 32 : 128) - network.prefix();
      // An IPv4 network's first and last addresses are no hosts, and a probe to the last reaches
      // all.
      int margin = network.base().isV4() && bits > 1 ? 1 : 0;
      for (int i = margin; bits <= MOST_BITS && i < (1 << bits) - margin; i++) {
        Address address = new Address(network.base().high(), network.base().low() + i);
        if (!settings.permits(address)) {
          throw new UserError(
              "%s is outside the networks that the configuration lists as yours (%s); nothing was sent"
                  .formatted(
                      address,
                      settings.networks().stream()
                          .map(Network::toString)
                          .collect(Collectors.joining(", "))));
        }
        addresses.add(address);
      }
      if (bits > MOST_BITS || addresses.size() > 1 << MOST_BITS) {
        throw new UserError(
            "one run takes at most "
                + Words.number(1 << MOST_BITS)
                + " addresses; name smaller networks");
      }
    }
    return List.copyOf(addresses);
  }

  private static Network parse(String argument) {
    try {
      return Network.parse(argument);
    } catch (IllegalArgumentException e) {
      throw new UserError(String.valueOf(e.getMessage()), e);
    }
  }
}
