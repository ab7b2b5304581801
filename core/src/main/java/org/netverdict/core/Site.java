package org.netverdict.core;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;

/** The networks, cells and assets of the site being watched. Immutable. */
public record Site(
    List<Network> homeNetworks, Map<String, List<Network>> cells, Map<Address, Asset> assets) {
  private static final List<Network> PRIVATE =
      Stream.of("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")
          .map(Network::parse)
          .toList();

  public static final Site DEFAULT = new Site(PRIVATE, Map.of(), Map.of());

  /** Reads {@code home_networks}, {@code cells} and {@code assets}. */
  public static Site from(Section settings) {
    List<Network> home = settings.list("home_networks", Network::parse);
    Map<String, List<Network>> cells = new TreeMap<>();
    Section named = settings.section("cells");
    for (String name : named.keys()) {
      cells.put(name, named.list(name, Network::parse));
    }
    Map<Address, Asset> assets = new HashMap<>();
    for (Section entry : settings.sections("assets")) {
      Optional<Address> address = entry.required("address", Address::parse);
      String name = entry.text("name").orElse("");
      Set<Integer> ports = Set.copyOf(entry.list("mission_ports", Values.integer(0, 65535)));
      Severity criticality =
          entry.get("criticality", Values.oneOf(Severity.class)).orElse(Severity.MEDIUM);
      if (address.isPresent()
          && assets.put(address.get(), new Asset(address.get(), name, ports, criticality))
              != null) {
        entry.problem("address", address.get() + " is listed twice; join the two entries");
      }
    }
    return new Site(home.isEmpty() ? PRIVATE : home, cells, assets);
  }

  /** Returns a hash that is the same for the same settings, in any process. */
  public String fingerprint() {
    Map<Address, String> described = new TreeMap<>();
    assets.forEach((address, asset) ->
        described.put(
            address, asset.name() + new TreeSet<>(asset.missionPorts()) + asset.criticality()));
    return Fingerprint.of(homeNetworks, new TreeMap<>(cells), described);
  }

  /** Tells whether the address is in a home network or is a listed asset. */
  public boolean isHome(Address address) {
    for (int i = 0; i < homeNetworks.size(); i++) {
      if (homeNetworks.get(i).contains(address)) {
        return true;
      }
    }
    return !assets.isEmpty() && assets.containsKey(address);
  }

  /** Tells whether the subject is at home. A name comes from the site's own table, so it is. */
  public boolean isHome(Subject subject) {
    Address location = subject.location();
    return location == null || isHome(location);
  }

  /** Returns the configured cell that fits the address most closely, else its /24 or /64. */
  public String cellOf(Address address) {
    String best = null;
    int longest = -1;
    for (Map.Entry<String, List<Network>> cell : cells.entrySet()) {
      for (Network network : cell.getValue()) {
        if (network.prefix() > longest && network.contains(address)) {
          best = cell.getKey();
          longest = network.prefix();
        }
      }
    }
    return best != null ? best : Network.around(address).toString();
  }
}
