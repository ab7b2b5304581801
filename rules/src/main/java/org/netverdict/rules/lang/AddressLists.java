package org.netverdict.rules.lang;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Words;
import org.netverdict.core.rule.ThreatLists;

/** The {@code lists} of a rule: named addresses and networks from the site's files. Immutable. */
public final class AddressLists {
  /** The folder of the lists that {@link ThreatLists} holds. */
  public static final String THREATS = "threats/";

  /** One list. A look-up costs one probe for each prefix length in use. */
  private record Networks(Set<Network> all, List<Integer> prefixes) {}

  private final Map<String, Networks> byName = new HashMap<>();

  private final ThreatLists threats;

  /** Takes every list by name; those of threats need no networks. */
  public AddressLists(Map<String, Set<Network>> lists, ThreatLists threats) {
    this.threats = threats;
    lists.forEach((name, all) ->
        byName.put(name, new Networks(all, all.stream().map(Network::prefix).distinct().toList())));
  }

  public ThreatLists threats() {
    return threats;
  }

  /** Tells whether the named list holds the address. */
  public boolean has(String list, @Nullable Address address) {
    Networks networks = named(list);
    if (address != null && list.startsWith(THREATS)) {
      return threats.has(list.substring(list.lastIndexOf('/') + 1), address);
    }
    if (address != null) {
      for (int prefix : networks.prefixes()) {
        if ((prefix <= 32 || !address.isV4())
            && networks.all().contains(new Network(address, prefix))) {
          return true;
        }
      }
    }
    return false;
  }

  private Networks named(String list) {
    Networks networks = byName.get(list);
    if (networks == null) {
      throw new Mistake(
          "there is no file lists/"
              + Words.printable(list)
              + ".txt"
              + Words.suggestion(list, byName.keySet()));
    }
    return networks;
  }
}
