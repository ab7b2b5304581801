package org.netverdict.ml.situation;

import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Which hosts of each /24 or /64 have raised each signature as clients. Such a network is never
 * split in a cluster.
 */
final class AlikeHosts {
  private static final int CAPACITY = 100_000;

  record Key(Address network, int signature) {}

  private final Store<Key, RecentAddresses> hosts;

  AlikeHosts(State state) {
    hosts =
        state.store(
            new StoreSpec<>("alike", 1, Key.class, RecentAddresses.class),
            CAPACITY,
            (_, _) -> false);
  }

  /** Notes the alert's host, and returns how many had raised it by then, since that second. */
  int count(AlertEnd end, long since) {
    long second = end.entry().second();
    RecentAddresses alike =
        hosts.edit(
            new Key(Network.around(end.host()).base(), end.kind().hash()),
            _ -> new RecentAddresses());
    alike.add(end.host(), second, since);
    return alike.countBetween(since, second);
  }
}
