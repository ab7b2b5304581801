package org.netverdict.routes.input;

import java.util.List;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.config.Section;

/** The peers that a listener takes messages from: those under {@code allow}, else all. */
record AllowedSenders(List<Network> allowed) {
  static AllowedSenders from(Section settings) {
    return new AllowedSenders(settings.list("allow", Network::parse));
  }

  /** Tells whether the peer may send, and counts it if not. */
  boolean admit(Address peer, InputAccount account) {
    for (Network network : allowed) {
      if (network.contains(peer)) {
        return true;
      }
    }
    if (!allowed.isEmpty()) {
      account.drop("turned away " + peer + ", which is not listed under \"allow\"");
    }
    return allowed.isEmpty();
  }
}
