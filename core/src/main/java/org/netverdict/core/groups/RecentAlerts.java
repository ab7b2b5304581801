package org.netverdict.core.groups;

import static java.util.Objects.requireNonNull;

import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * The latest alerts, packed. Only the groups that some rule can match are kept up to date; when the
 * rules change, the others are filled from here.
 */
final class RecentAlerts {
  private static final int PAGES = 1024;
  private static final int PAGE_ALERTS = 128;
  private static final int MOST_SIGNATURES = 100_000;

  /** Time, signature, port, and the two halves of each address. */
  private static final int FIELDS = 7;

  static final class Page {
    long[] alerts = new long[PAGE_ALERTS * FIELDS];
  }

  static final class Position {
    long count;
  }

  private final Store<Integer, Page> pages;
  private final Store<Long, Signature> signatures;
  private final Position position;
  private final IdentityHashMap<Signature, Long> ids = new IdentityHashMap<>();
  private @Nullable Page open;

  RecentAlerts(State state) {
    pages =
        state.store(
            new StoreSpec<>("recent", 1, Integer.class, Page.class),
            PAGES + 1,
            (key, page) -> true);
    signatures =
        state.store(
            new StoreSpec<>("signatures", 1, Long.class, Signature.class),
            MOST_SIGNATURES,
            (key, signature) -> false);
    position = state.single("position", 1, Position.class, Position::new);
    state.beforeSave(() -> open = null);
  }

  void add(IdsAlert alert) {
    int at = (int) (position.count % PAGE_ALERTS) * FIELDS;
    if (open == null || at == 0) {
      open = pages.edit((int) (position.count / PAGE_ALERTS % PAGES), key -> new Page());
    }
    long[] fields = open.alerts;
    fields[at] = Window.micros(alert.time());
    fields[at + 1] = idOf(alert.signature());
    fields[at + 2] = alert.destinationPort();
    pack(alert.source(), fields, at + 3);
    pack(alert.destination(), fields, at + 5);
    position.count++;
  }

  /** Gives them in their order, with all that groups need of them. */
  void forEach(Consumer<IdsAlert> action) {
    for (long index = Math.max(0, position.count - PAGES * PAGE_ALERTS);
        index < position.count;
        index++) {
      long[] fields = requireNonNull(pages.get((int) (index / PAGE_ALERTS % PAGES))).alerts;
      int at = (int) (index % PAGE_ALERTS) * FIELDS;
      Signature signature = signatures.get(fields[at + 1]);
      if (signature != null) {
        action.accept(
            new IdsAlert(
                Window.instant(fields[at]),
                signature,
                unpack(fields, at + 3),
                -1,
                unpack(fields, at + 5),
                (int) fields[at + 2],
                "",
                "",
                false,
                ""));
      }
    }
  }

  private long idOf(Signature signature) {
    Long id = ids.get(signature);
    if (id == null) {
      if (ids.size() >= MOST_SIGNATURES) {
        ids.clear();
      }
      id =
          (signature.sid() << 32)
              + Objects.hash(
                  signature.gid(),
                  signature.name(),
                  signature.classification(),
                  signature.priority());
      ids.put(signature, id);
      signatures.put(id, signature);
    }
    return id;
  }

  /** No alert comes from the address that is all ones, so it stands for none. */
  private static void pack(@Nullable Address address, long[] fields, int at) {
    fields[at] = address == null ? -1 : address.high();
    fields[at + 1] = address == null ? -1 : address.low();
  }

  private static @Nullable Address unpack(long[] fields, int at) {
    return (fields[at] & fields[at + 1]) == -1 ? null : new Address(fields[at], fields[at + 1]);
  }
}
