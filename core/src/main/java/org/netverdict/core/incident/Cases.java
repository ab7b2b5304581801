package org.netverdict.core.incident;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** Groups incidents that share an attacker or a compromised host. For one thread. */
final class Cases {
  private static final int MOST_LINKS = 500_000;

  /** A case whose incidents are all closed takes a new one for this long, in event time. */
  private static final Duration REMEMBERED = Duration.ofDays(1);

  private static final class Members {
    final Set<StoredIncident> all = new HashSet<>();
    int open;
  }

  private final Store<Address, String> latestIncident;
  private final Map<String, Members> byId = new HashMap<>();

  Cases(State state) {
    latestIncident =
        state.store(
            new StoreSpec<>("links", 1, Address.class, String.class), MOST_LINKS, (_, _) -> false);
  }

  void add(StoredIncident incident) {
    Members members = byId.computeIfAbsent(incident.caseId, _ -> new Members());
    members.all.add(incident);
    members.open += incident.isClosed() ? 0 : 1;
  }

  void remove(StoredIncident incident) {
    Members members = of(incident.caseId);
    members.all.remove(incident);
    members.open -= incident.isClosed() ? 0 : 1;
    if (members.all.isEmpty()) {
      byId.remove(incident.caseId);
    }
  }

  boolean isOpen(String caseId) {
    return byId.containsKey(caseId) && of(caseId).open > 0;
  }

  /**
   * Notes the hosts that an incident concerns, and returns the cases that thereby turn out to be
   * one with its own. The one that is to keep its id comes first: the largest, then the oldest.
   */
  List<String> link(
      StoredIncident incident,
      List<Address> hosts,
      Function<String, @Nullable StoredIncident> incidents) {
    List<String> found = new ArrayList<>();
    for (Address host : hosts) {
      String id = latestIncident.get(host);
      StoredIncident other = id == null ? null : incidents.apply(id);
      if (other != null && !found.contains(other.caseId) && isCurrent(other, incident.updated)) {
        found.add(other.caseId);
      }
      latestIncident.put(host, incident.id);
    }
    if (!found.contains(incident.caseId)) {
      found.add(incident.caseId);
    }
    found.sort(Comparator.comparingInt(id -> -of(id).all.size()));
    return found;
  }

  /** Moves a case's incidents to another, and returns them. */
  Set<StoredIncident> merge(String from, String into) {
    Members moved = requireNonNull(byId.remove(from));
    moved.all.forEach(incident -> incident.caseId = into);
    of(into).all.addAll(moved.all);
    of(into).open += moved.open;
    return moved.all;
  }

  private boolean isCurrent(StoredIncident other, Instant time) {
    return other.resolution != Incident.Resolution.FALSE_POSITIVE
        && (isOpen(other.caseId)
            || Duration.between(other.updated, time).abs().compareTo(REMEMBERED) <= 0);
  }

  private Members of(String caseId) {
    return requireNonNull(byId.get(caseId));
  }
}
