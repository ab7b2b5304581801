package org.netverdict.core.alerts;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** The facts of the last hour by host, for rules that join them with newer ones. */
public final class RecentFacts {
  private static final int HOSTS = 50_000;
  private static final int PER_HOST = 1_000;
  private static final int MOST = 500_000;
  private static final int FEW = 8;
  private static final long HOUR = 3_600;

  /** A host's facts by their keys, in order of arrival. */
  static final class OfHost {
    final LinkedHashMap<String, Fact> facts = new LinkedHashMap<>();
  }

  private final Store<Address, OfHost> store;

  /** At least as many as are held; the store's own evictions are found by counting again. */
  private int held;

  public RecentFacts(Site site, State state, String name) {
    store =
        state.store(
            new StoreSpec<>(name, 1, Address.class, OfHost.class),
            HOSTS,
            (host, _) -> site.isHome(host));
    store.forEach((_, recent) -> held += recent.facts.size());
  }

  /** Keeps a fact under its subject and its related hosts, in place of one with the same key. */
  public void add(Fact fact) {
    Address subject = fact.subject().address();
    if (subject != null) {
      add(subject, fact);
    }
    fact.related().forEach(host -> add(host, fact));
    if (held > MOST) {
      trim();
    }
  }

  /** Returns a host's facts of the hour up to that second. */
  public List<Fact> of(Address host, long second) {
    OfHost recent = store.get(host);
    return recent == null
        ? List.of()
        : recent.facts.values().stream()
            .filter(fact -> second(fact) <= second && second(fact) > second - HOUR)
            .toList();
  }

  private void add(Address host, Fact fact) {
    LinkedHashMap<String, Fact> facts = store.edit(host, _ -> new OfHost()).facts;
    held -= facts.size();
    facts.putLast(fact.subject() + " " + fact.key(), fact);
    while (facts.size() > PER_HOST
        || second(facts.firstEntry().getValue()) < second(fact) - 2 * HOUR) {
      facts.pollFirstEntry();
    }
    held += facts.size();
  }

  /** Halves the longer lists until a fifth of the room is free. */
  private void trim() {
    for (int most = PER_HOST; held > MOST / 5 * 4 && most >= FEW / 2; most /= 2) {
      List<Address> hosts = new ArrayList<>();
      int limit = most;
      held = 0;
      store.forEach((host, recent) -> {
        held += Math.min(limit, recent.facts.size());
        if (recent.facts.size() > limit) {
          hosts.add(host);
        }
      });
      for (Address host : hosts) {
        LinkedHashMap<String, Fact> facts = store.edit(host, _ -> new OfHost()).facts;
        while (facts.size() > limit) {
          facts.pollFirstEntry();
          store.countEviction();
        }
      }
    }
  }

  private static long second(Fact fact) {
    return fact.time().getEpochSecond();
  }
}
