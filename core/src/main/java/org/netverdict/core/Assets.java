package org.netverdict.core;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A site's assets, found by address. Where entries overlap, the narrowest stands. Immutable. */
public final class Assets {
  public static final Assets NONE = new Assets(List.of());

  private final List<Asset> all;
  private final Map<Network, Asset> byNetwork = new HashMap<>();
  private final int[] v4Prefixes;
  private final int[] v6Prefixes;

  public Assets(Collection<Asset> assets) {
    all =
        assets.stream()
            .sorted(
                Comparator.comparingInt((Asset asset) -> -asset.address().prefix())
                    .thenComparing(asset -> asset.address().base()))
            .toList();
    all.forEach(asset -> byNetwork.put(asset.address(), asset));
    v4Prefixes = prefixes(true);
    v6Prefixes = prefixes(false);
  }

  private int[] prefixes(boolean v4) {
    return all.stream()
        .map(Asset::address)
        .filter(network -> network.base().isV4() == v4)
        .mapToInt(Network::prefix)
        .distinct()
        .toArray();
  }

  public @Nullable Asset get(Address address) {
    for (int prefix : address.isV4() ? v4Prefixes : v6Prefixes) {
      Asset asset = byNetwork.get(new Network(address, prefix));
      if (asset != null) {
        return asset;
      }
    }
    return null;
  }

  /** Returns them all, the narrowest first. */
  public List<Asset> values() {
    return all;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Assets that && all.equals(that.all);
  }

  @Override
  public int hashCode() {
    return all.hashCode();
  }
}
