package org.netverdict.cluster;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;

/**
 * Says which partition judges a subject. All hosts of a cell meet in one, and so do all of a /24 or
 * /64, which a flood may hit as a whole. It is part of the cluster's format. For one thread.
 */
final class Partitioner {
  private static final int MOST_REMEMBERED = 100_000;

  private final Site site;
  private final int partitions;

  /** The /24s and /64s that have smaller networks in a cell, each with one such cell. */
  private final Map<Network, String> divided = new HashMap<>();

  /** Leads from a cell to the one with which it shares a /24 or /64. */
  private final Map<String, String> joined = new HashMap<>();

  private final Map<Address, Integer> remembered = new HashMap<>();

  Partitioner(Site site, int partitions) {
    this.site = site;
    this.partitions = partitions;
    new TreeMap<>(site.cells())
        .forEach((cell, networks) -> networks.forEach(one -> note(cell, one)));
    Map<String, List<Network>> wide = new TreeMap<>();
    site.cells()
        .forEach((cell, networks) ->
            wide.put(cell, networks.stream().filter(one -> !isSmall(one)).toList()));
    Site ofWide = new Site(List.of(), wide, Map.of());
    divided.forEach((network, cell) -> join(cell, ofWide.cellOf(network.base())));
  }

  int of(Subject subject) {
    Address location = subject.location();
    return location != null ? of(location) : ofCell(subject.toString());
  }

  int of(Address address) {
    Network around = Network.around(address);
    Integer known = remembered.get(around.base());
    if (known == null) {
      if (remembered.size() >= MOST_REMEMBERED) {
        remembered.clear();
      }
      String cell = divided.get(around);
      known = ofCell(cell != null ? cell : site.cellOf(address));
      remembered.put(around.base(), known);
    }
    return known;
  }

  private int ofCell(String cell) {
    long mixed = first(cell).hashCode() * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
    return (int) (((mixed >>> 32) * partitions) >>> 32);
  }

  private void note(String cell, Network network) {
    if (isSmall(network)) {
      join(cell, divided.computeIfAbsent(Network.around(network.base()), _ -> cell));
    }
  }

  private static boolean isSmall(Network network) {
    return network.prefix() > Network.around(network.base()).prefix();
  }

  private void join(String one, String other) {
    String left = first(one);
    String right = first(other);
    int order = left.compareTo(right);
    if (order != 0) {
      joined.put(order > 0 ? left : right, order > 0 ? right : left);
    }
  }

  /** Returns the first by name of the cells that must be together with this one. */
  private String first(String cell) {
    String first = cell;
    for (String next = joined.get(first); next != null; next = joined.get(first)) {
      first = next;
    }
    return first;
  }
}
