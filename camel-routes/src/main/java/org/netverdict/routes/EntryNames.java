package org.netverdict.routes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Says under which name an input's or output's state is stored, so that the state follows an entry
 * that is renamed. An entry is recognised by where it reads or delivers.
 */
public final class EntryNames {
  private static final int MOST_ENTRIES = 10_000;

  /**
   * An entry as it was last configured.
   *
   * @param address a hash, since a URL may be a secret
   * @param removed whether a start has found it gone
   */
  record LastConfigured(String name, String address, boolean removed) {}

  private EntryNames() {}

  /**
   * Returns the stored name of each entry, and records the entries in the state.
   *
   * @param kind "input" or "output"
   * @param loss ends the sentence that is logged once for an entry that has gone
   * @param addresses by configured name
   */
  public static Map<String, String> assign(
      String kind, String loss, Map<String, String> addresses, State state, Consumer<String> log) {
    Store<String, LastConfigured> store =
        state
            .scope(kind)
            .store(
                new StoreSpec<>("configured", 1, String.class, LastConfigured.class),
                MOST_ENTRIES,
                (_, _) -> true);
    Map<String, LastConfigured> unclaimed = new TreeMap<>();
    store.forEach(unclaimed::put);
    List<LastConfigured> waiting = new ArrayList<>();
    addresses.forEach(
        (name, address) -> waiting.add(new LastConfigured(name, Fingerprint.of(address), false)));
    List<BiPredicate<LastConfigured, LastConfigured>> likenesses =
        List.of(
            (entry, old) ->
                entry.address().equals(old.address()) && entry.name().equals(old.name()),
            (entry, old) -> entry.address().equals(old.address()),
            (entry, old) -> entry.name().equals(old.name()));
    Map<String, String> assigned = new HashMap<>();
    for (BiPredicate<LastConfigured, LastConfigured> alike : likenesses) {
      for (LastConfigured entry : List.copyOf(waiting)) {
        for (Map.Entry<String, LastConfigured> old : unclaimed.entrySet()) {
          if (alike.test(entry, old.getValue())) {
            String before = old.getValue().name();
            if (!before.equals(entry.name())) {
              log.accept(kind + " " + entry.name() + ": goes on from where " + before + " stopped");
            }
            assigned.put(entry.name(), old.getKey());
            store.put(old.getKey(), entry);
            waiting.remove(entry);
            unclaimed.remove(old.getKey());
            break;
          }
        }
      }
    }
    unclaimed.forEach((stored, old) -> {
      if (!old.removed()) {
        log.accept(kind + " " + old.name() + " is no longer configured" + loss);
        store.put(stored, new LastConfigured(old.name(), old.address(), true));
      }
    });
    for (LastConfigured entry : waiting) {
      String stored = entry.name();
      while (store.get(stored) != null) {
        stored += "+";
      }
      assigned.put(entry.name(), stored);
      store.put(stored, entry);
    }
    return assigned;
  }
}
