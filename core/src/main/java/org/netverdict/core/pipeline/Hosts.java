package org.netverdict.core.pipeline;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Asset;
import org.netverdict.core.Severity;
import org.netverdict.core.Site;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.PortRange;
import org.netverdict.core.facts.HostProfile;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** The latest scan and outcomes of each host, from which its profile is made. */
final class Hosts {
  private static final int CAPACITY = 1_000_000;

  static final class Known {
    List<PortRange> ports = List.of();
    List<Integer> openedPorts = List.of();
    @Nullable Instant scannedAt;
    Map<String, HostProfile.Result> results = Map.of();

    /** The outcomes that the host has had since its latest scan, and between the last two. */
    Set<String> sinceScan = Set.of();

    Set<String> betweenScans = Set.of();
  }

  private static final Known NOTHING = new Known();

  private final Site site;
  private final Store<Address, Known> store;

  Hosts(Site site, State state) {
    this.site = site;
    this.store =
        state.store(
            new StoreSpec<>("hosts", 1, Address.class, Known.class),
            CAPACITY,
            (address, known) -> site.isHome(address));
  }

  void scanned(HostScan scan) {
    Address address = scan.host().address();
    if (address == null || scan.ports().isEmpty()) {
      return;
    }
    Known known = store.edit(address, unused -> new Known());
    if (known.scannedAt != null && scan.time().isBefore(known.scannedAt)) {
      return;
    }
    List<PortRange> before = known.ports;
    Set<Integer> opened = new TreeSet<>();
    for (PortRange now : scan.ports()) {
      if (now.isOpen()) {
        before.stream()
            .filter(then -> !then.isOpen() && then.protocol().equals(now.protocol()))
            .forEach(then -> now.numbers().filter(then::contains).forEach(opened::add));
      }
    }
    known.openedPorts = List.copyOf(opened);
    known.betweenScans = known.sinceScan;
    known.sinceScan = new TreeSet<>();
    known.results.forEach((analysis, result) -> {
      // The last scan's outcome is about to be replaced by this one's.
      if (!analysis.equals(scan.kind())) {
        known.sinceScan.add(analysis + " " + result.outcome());
      }
    });
    known.ports = scan.ports();
    known.scannedAt = scan.time();
  }

  /** Records an analysis's outcome, and tells whether it differs from the one before. */
  boolean judged(Decision decision) {
    Address address = decision.fact().subject().address();
    if (address == null) {
      return true;
    }
    Known known = store.edit(address, unused -> new Known());
    Instant time = decision.fact().time();
    HostProfile.Result before = known.results.get(decision.rule().pack());
    Instant since =
        before != null && before.outcome().equals(decision.outcome()) ? before.since() : null;
    Map<String, HostProfile.Result> results = new HashMap<>(known.results);
    results.put(
        decision.rule().pack(),
        new HostProfile.Result(decision.outcome(), since != null ? since : time, time));
    known.results = Map.copyOf(results);
    if (known.scannedAt != null) {
      known.sinceScan.add(decision.rule().pack() + " " + decision.outcome());
    }
    return since == null;
  }

  boolean knows(Address address) {
    return store.get(address) != null;
  }

  HostProfile profile(Address address, Instant time) {
    Known known = Objects.requireNonNullElse(store.get(address), NOTHING);
    Asset asset = site.assets().get(address);
    return new HostProfile(
        address,
        time,
        site.isHome(address),
        asset == null ? "" : asset.name(),
        (asset == null ? Severity.MEDIUM : asset.criticality()).toString(),
        asset == null ? Set.of() : asset.missionPorts(),
        known.ports,
        known.openedPorts.isEmpty() ? Set.of() : new TreeSet<>(known.openedPorts),
        known.scannedAt,
        known.betweenScans,
        known.results);
  }
}
