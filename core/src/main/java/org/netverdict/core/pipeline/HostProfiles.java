package org.netverdict.core.pipeline;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.netverdict.core.Address;
import org.netverdict.core.Asset;
import org.netverdict.core.Severity;
import org.netverdict.core.Site;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.facts.Finding;
import org.netverdict.core.facts.HostProfile;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** The recent scans and outcomes of every host. */
final class HostProfiles {
  private static final int CAPACITY = 1_000_000;
  private static final ProfileHistory NOTHING = new ProfileHistory();

  private final Site site;
  private final Store<Address, ProfileHistory> store;

  HostProfiles(Site site, State state) {
    this.site = site;
    this.store =
        state.store(
            new StoreSpec<>("hosts", 2, Address.class, ProfileHistory.class),
            CAPACITY,
            (address, _) -> site.isHome(address));
  }

  void scanned(HostScan scan) {
    Address address = scan.host().address();
    if (address != null && !scan.ports().isEmpty()) {
      store.edit(address, _ -> new ProfileHistory()).scanned(scan.time(), scan.ports());
    }
  }

  /** Records an analysis's outcome. */
  ProfileHistory.Novelty judged(Decision decision) {
    Finding finding = (Finding) decision.fact();
    Address address = finding.subject().address();
    if (address == null) {
      return ProfileHistory.Novelty.CHANGE;
    }
    int parties = 0;
    for (Address other : finding.related()) {
      parties += site.isHome(other) ? other.hashCode() : 0;
    }
    return store
        .edit(address, _ -> new ProfileHistory())
        .judged(
            finding.analysis(),
            decision.outcome(),
            finding.time(),
            parties,
            finding.revisesLater());
  }

  boolean knows(Address address) {
    return store.get(address) != null;
  }

  /** Returns what was known of a host by the end of a second, stamped with the given time. */
  HostProfile profile(Address address, long second, Instant time) {
    ProfileHistory history = Objects.requireNonNullElse(store.get(address), NOTHING);
    Asset asset = site.assets().get(address);
    int at = history.scanAt(second);
    ProfileHistory.Scan scan = at < 0 ? null : history.scans.get(at);
    return new HostProfile(
        address,
        time,
        site.isHome(address),
        asset == null ? "" : asset.name(),
        (asset == null ? Severity.MEDIUM : asset.criticality()).toString(),
        asset == null ? Set.of() : asset.missionPorts(),
        scan == null ? List.of() : scan.ports(),
        scan == null || scan.opened().isEmpty() ? Set.of() : new TreeSet<>(scan.opened()),
        scan == null ? null : scan.time(),
        history.before(at),
        history.results(second));
  }
}
