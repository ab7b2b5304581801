package org.netverdict.core.rule;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.config.Problems;

/** The addresses and networks in the files under {@code lists/threats/}. Immutable. */
public final class ThreatLists {
  public static final ThreatLists NONE = new ThreatLists(List.of());

  /** Lists for firewalls hold the private and reserved ranges too, which are nobody's threat. */
  private static final List<Network> RESERVED =
      Stream.of(
              "0.0.0.0/8",
              "10.0.0.0/8",
              "100.64.0.0/10",
              "127.0.0.0/8",
              "169.254.0.0/16",
              "172.16.0.0/12",
              "192.168.0.0/16",
              "224.0.0.0/3",
              "fc00::/6")
          .map(Network::parse)
          .toList();

  private record Named(String name, AddressRanges ranges) {}

  private final List<Named> lists;

  /** The /24s with anything listed, which rules out most addresses by one bit. */
  private final BitSet touched = new BitSet();

  private ThreatLists(List<Named> lists) {
    this.lists = lists;
    lists.forEach(list -> list.ranges().markNetworks(touched));
  }

  /** Reads files, given by the names that messages use, and reports what is wrong in them. */
  public static ThreatLists read(Map<String, byte[]> files, Problems problems) {
    List<Named> lists = new ArrayList<>();
    new TreeMap<>(files)
        .forEach((file, bytes) ->
            lists.add(
                new Named(
                    file.replaceFirst(".*[/\\\\]", ""), ThreatFile.read(file, bytes, problems))));
    return new ThreatLists(lists);
  }

  public boolean isEmpty() {
    return lists.isEmpty();
  }

  /** Returns the name of the first file that lists the address, or null. */
  public @Nullable String listing(Address address) {
    return listing(address.high(), address.low());
  }

  /** Does the same for an address's two halves. */
  public @Nullable String listing(long high, long low) {
    if (high == 0 && !touched.get((int) low >>> 8)) {
      return null;
    }
    Address address = new Address(high, low);
    for (Named list : lists) {
      if (list.ranges().contains(address)) {
        return RESERVED.stream().anyMatch(range -> range.contains(address)) ? null : list.name();
      }
    }
    return null;
  }

  /** Tells whether the file of that name, without its ending, holds the address. */
  public boolean has(String name, Address address) {
    return lists.stream()
        .anyMatch(list ->
            list.ranges().contains(address)
                && list.name().replaceFirst("\\.\\w+$", "").equals(name));
  }
}
