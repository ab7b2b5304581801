package org.netverdict.ml.situation;

import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Site;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Which addresses have had their ports scanned, as a bit each, so that every partition of a cluster
 * can know them all. IPv6 neighbours may share a bit.
 */
final class ScannedHosts {
  private static final int CAPACITY = 200_000;

  private final Store<Address, long[]> byNetwork;

  ScannedHosts(Site site, State state) {
    byNetwork =
        state.store(
            new StoreSpec<>("scanned", 1, Address.class, long[].class),
            CAPACITY,
            (network, bits) -> site.isHome(network));
  }

  void add(HostScan scan) {
    Address host = scan.host().address();
    if (host != null && !scan.ports().isEmpty()) {
      long[] bits = byNetwork.edit(Network.around(host).base(), _ -> new long[4]);
      bits[word(host)] |= 1L << (int) host.low();
    }
  }

  boolean any() {
    return byNetwork.size() > 0;
  }

  boolean has(Address host) {
    long[] bits = any() ? byNetwork.get(Network.around(host).base()) : null;
    return bits != null && (bits[word(host)] & 1L << (int) host.low()) != 0;
  }

  private static int word(Address host) {
    return (int) (host.low() >> 6) & 3;
  }
}
