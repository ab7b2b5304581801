package org.netverdict.core;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.config.Node;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;

/**
 * The networks, cells and assets of the site being watched. Immutable.
 *
 * @param homeStated whether the site named its home networks; if not, they are the private ranges
 * @param analyses those that the site chose to run; empty means all
 */
public record Site(
    List<Network> homeNetworks,
    boolean homeStated,
    Map<String, List<Network>> cells,
    Assets assets,
    Set<String> analyses) {
  private static final List<Network> PRIVATE =
      Stream.of("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")
          .map(Network::parse)
          .toList();

  /** These serve the site's own rules and the service itself, so they cannot be switched off. */
  private static final Set<String> ALWAYS_RUN = Set.of("alerts", "groups", "health");

  public static final Site DEFAULT = new Site(PRIVATE, false, Map.of(), Assets.NONE, Set.of());

  /** Makes a site that runs every analysis. The keys of the assets are not used. */
  public Site(
      List<Network> homeNetworks, Map<String, List<Network>> cells, Map<Address, Asset> assets) {
    this(homeNetworks, true, cells, new Assets(assets.values()), Set.of());
  }

  /** Reads {@code home_networks}, {@code cells}, {@code assets} and {@code analyses}. */
  public static Site from(Section settings) {
    List<Network> home = settings.list("home_networks", Network::parse);
    Map<String, List<Network>> cells = new TreeMap<>();
    Section named = settings.section("cells");
    for (String name : named.keys()) {
      cells.put(name, named.list(name, Network::parse));
    }
    List<String> analyses = settings.list("analyses", Site::analysis);
    if (analyses.isEmpty()
        && settings.node("analyses").orElse(null) instanceof Node.Items list
        && list.items().isEmpty()) {
      settings.problem("analyses", "name at least one, or leave the key out to run them all");
    }
    return new Site(
        home.isEmpty() ? PRIVATE : home,
        !home.isEmpty(),
        cells,
        assets(settings),
        Set.copyOf(analyses));
  }

  private static Assets assets(Section settings) {
    Map<Network, Asset> assets = new HashMap<>();
    for (Section entry : settings.sections("assets")) {
      Optional<Network> address = entry.required("address", Network::parse);
      String name = entry.text("name").orElse("");
      Set<Integer> ports = Set.copyOf(entry.list("mission_ports", Values.integer(0, 65535)));
      Severity criticality =
          entry.get("criticality", Values.oneOf(Severity.class)).orElse(Severity.MEDIUM);
      Asset.Role role = entry.get("role", Values.oneOf(Asset.Role.class)).orElse(null);
      String owner = entry.text("owner").orElse("");
      List<String> tags = entry.list("tags", String::strip);
      if (address.isPresent()) {
        Asset asset = new Asset(address.get(), name, ports, criticality, role, owner, tags);
        if (assets.put(asset.address(), asset) != null) {
          entry.problem(
              "address",
              entry.text("address").orElseThrow() + " is listed twice; join the two entries");
        }
      }
    }
    return new Assets(assets.values());
  }

  private static String analysis(String name) {
    Set<String> known = new TreeSet<>();
    ServiceLoader.load(AnalysisType.class).forEach(type -> known.add(type.name()));
    known.removeAll(ALWAYS_RUN);
    if (!known.contains(name) && !ALWAYS_RUN.contains(name)) {
      throw new IllegalArgumentException(
          "there is no analysis " + Words.quoted(name) + Words.suggestion(name, known));
    }
    return name;
  }

  /** Tells whether the analysis of that name is to run. */
  public boolean runs(String analysis) {
    return analyses.isEmpty() || analyses.contains(analysis) || ALWAYS_RUN.contains(analysis);
  }

  /** Returns the role of the address's asset as the configuration spells it, or empty text. */
  public String roleOf(Address address) {
    Asset asset = assets.get(address);
    return asset == null || asset.role() == null ? "" : asset.role().toString();
  }

  /** Returns a hash that is the same for the same settings, in any process. */
  public String fingerprint() {
    List<String> described =
        assets.values().stream()
            .map(asset ->
                Fingerprint.of(
                    asset.address(),
                    asset.name(),
                    new TreeSet<>(asset.missionPorts()),
                    asset.criticality(),
                    String.valueOf(asset.role()),
                    asset.owner(),
                    asset.tags()))
            .toList();
    return Fingerprint.of(
        homeNetworks, homeStated, new TreeMap<>(cells), described, new TreeSet<>(analyses));
  }

  /** Tells whether the address is in a home network or is a listed asset. */
  public boolean isHome(Address address) {
    for (int i = 0; i < homeNetworks.size(); i++) {
      if (homeNetworks.get(i).contains(address)) {
        return true;
      }
    }
    return assets.get(address) != null;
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
