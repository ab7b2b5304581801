package org.netverdict.ml.traffic;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.event.Flow;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Every caller, within a bound on memory. Home hosts and strangers each have their own room, so no
 * number of strangers displaces a home host.
 */
final class Callers {
  private static final long HOME_BYTES = 160L << 20;
  private static final long STRANGER_BYTES = 32L << 20;
  private static final int MOST = 2_000_000;
  private static final int FEWEST_ROWS = 32;

  /** A checkpoint writes about this much, so a busy site's callers take turns. */
  private static final int CHECKPOINT_BYTES = 512 << 10;

  /** Past this many new strangers in a second, one is kept only from its eighth record on. */
  private static final int STRANGERS_PER_SECOND = 500;

  private static final int RECORDS_TO_ENTER = 8;
  private static final int COUNTERS = 1 << 18;

  private final Site site;
  private final Store<Address, Caller> store;
  private final ArrayDeque<Caller> unsaved = new ArrayDeque<>();
  private final List<Caller> home = new ArrayList<>();
  private final List<Caller> strangers = new ArrayList<>();
  private @Nullable Caller[] slots = new Caller[64];
  private long homeBytes;
  private long strangerBytes;
  private byte[] refused = {};
  private int refusals;
  private long second;
  private int strangersThisSecond;
  private long changes;

  Callers(Site site, State state) {
    this.site = site;
    this.store =
        state.store(
            new StoreSpec<>("callers", 1, Address.class, Caller.class), MOST, (_, _) -> false);
    store.forEach((address, caller) -> {
      caller.home = site.isHome(address);
      enter(caller);
    });
    state.beforeSave(this::save);
  }

  @Nullable Caller find(long high, long low) {
    int mask = slots.length - 1;
    for (int slot = (int) Hashes.of(high, low) & mask; ; slot = (slot + 1) & mask) {
      Caller caller = slots[slot];
      if (caller == null || (caller.low == low && caller.high == high)) {
        return caller;
      }
    }
  }

  /** Returns what {@link #find} would look at first, without reading it. */
  @Nullable Caller likeliest(long high, long low) {
    return slots[(int) Hashes.of(high, low) & (slots.length - 1)];
  }

  /** Tells whether the first address has a conversation with the second. */
  boolean knows(long high, long low, long peerHigh, long peerLow, int service) {
    Caller caller = find(high, low);
    return caller != null && caller.table.find(peerHigh, peerLow, service) >= 0;
  }

  /** Returns the caller, made if missing, or null for a stranger among very many new ones. */
  @Nullable Caller obtain(long high, long low, long now) {
    Caller caller = find(high, low);
    if (caller == null) {
      boolean atHome = site.isHome(new Address(high, low));
      if (atHome || admitsStranger(high, low, now)) {
        caller = new Caller(high, low, atHome);
        enter(caller);
      }
    }
    return caller;
  }

  /** Returns the row of a record, made if missing. */
  int row(Caller caller, OrientedFlow record) {
    Flow flow = record.flow;
    int service = ConversationTable.service(flow.protocol, flow.destinationPort);
    int row = caller.table.find(flow.destinationHigh, flow.destinationLow, service);
    if (row >= 0) {
      return row;
    }
    countEvictions(caller.makeRoom(record.called));
    changes += caller.home ? 1 : 0;
    return caller.addRow(flow, site.isHome(new Address(flow.destinationHigh, flow.destinationLow)));
  }

  /** Notes that a source has changed. */
  void edited(Caller caller) {
    int growth = caller.weight() - caller.weighed;
    if (growth != 0) {
      caller.weighed += growth;
      homeBytes += caller.home ? growth : 0;
      strangerBytes += caller.home ? 0 : growth;
    }
    if (!caller.unsaved) {
      caller.unsaved = true;
      unsaved.add(caller);
    }
  }

  /** Frees a quarter of a room that is full, and tells whether it had to. */
  boolean keepBounds() {
    if (homeBytes <= HOME_BYTES && strangerBytes <= STRANGER_BYTES) {
      return false;
    }
    if (homeBytes > HOME_BYTES) {
      relieve(home, homeBytes - HOME_BYTES / 4 * 3);
    } else {
      relieve(strangers, strangerBytes - STRANGER_BYTES / 4 * 3);
    }
    unsaved.removeIf(caller -> caller.dropped);
    reindex(slots.length);
    return true;
  }

  List<Caller> home() {
    return home;
  }

  Stream<Caller> all() {
    return Stream.concat(home.stream(), strangers.stream());
  }

  /** Returns a number that grows with each conversation that a home host gains or loses. */
  long changes() {
    return changes;
  }

  /** Forged callers go first, then the largest tables shrink, and only then do real hosts go. */
  private void relieve(List<Caller> callers, long excess) {
    long left = drop(callers, excess, caller -> !caller.answered && caller.table.weight() < 200);
    for (int rows = 1 << 13; left > 0 && rows >= FEWEST_ROWS; rows = rows * 3 / 4) {
      for (Caller caller : callers) {
        if (left > 0 && !caller.dropped && caller.table.size() > rows) {
          int before = caller.weighed;
          countEvictions(caller.table.size() - rows);
          changes += caller.home ? caller.table.size() - rows : 0;
          caller.shrinkTo(rows);
          edited(caller);
          left -= before - caller.weighed;
        }
      }
    }
    if (left > 0) {
      callers.sort(
          Comparator.<Caller, Boolean>comparing(caller -> caller.answered)
              .thenComparingLong(caller -> caller.recentMillis));
      drop(callers, left, _ -> true);
    }
    callers.removeIf(caller -> caller.dropped);
  }

  private long drop(List<Caller> callers, long excess, Predicate<Caller> chosen) {
    long left = excess;
    for (int i = 0; i < callers.size() && left > 0; i++) {
      Caller caller = callers.get(i);
      if (!caller.dropped && chosen.test(caller)) {
        caller.dropped = true;
        left -= caller.weighed;
        homeBytes -= caller.home ? caller.weighed : 0;
        strangerBytes -= caller.home ? 0 : caller.weighed;
        changes += caller.home ? caller.table.size() : 0;
        countEvictions(caller.table.size());
        store.remove(caller.address());
      }
    }
    return left;
  }

  private boolean admitsStranger(long high, long low, long now) {
    if (now != second) {
      second = now;
      strangersThisSecond = 0;
    }
    if (strangersThisSecond < STRANGERS_PER_SECOND) {
      strangersThisSecond++;
      return true;
    }
    if (refused.length == 0 || ++refusals == COUNTERS / 2) {
      refused = new byte[COUNTERS];
      refusals = 0;
    }
    int slot = (int) Hashes.of(high, low) & (COUNTERS - 1);
    if (++refused[slot] < RECORDS_TO_ENTER) {
      store.countEviction();
      return false;
    }
    refused[slot] = 0;
    return true;
  }

  private void enter(Caller caller) {
    (caller.home ? home : strangers).add(caller);
    caller.weighed = caller.weight();
    homeBytes += caller.home ? caller.weighed : 0;
    strangerBytes += caller.home ? 0 : caller.weighed;
    changes += caller.home ? caller.table.size() : 0;
    if (4 * (home.size() + strangers.size()) > slots.length) {
      reindex(2 * slots.length);
    } else {
      link(caller);
    }
  }

  private void reindex(int room) {
    slots = new Caller[room];
    all().forEach(this::link);
  }

  private void link(Caller caller) {
    int slot = (int) Hashes.of(caller.high, caller.low) & (slots.length - 1);
    while (slots[slot] != null) {
      slot = (slot + 1) & (slots.length - 1);
    }
    slots[slot] = caller;
  }

  private void save(boolean complete) {
    for (long written = 0; !unsaved.isEmpty() && (complete || written < CHECKPOINT_BYTES); ) {
      Caller caller = unsaved.remove();
      caller.unsaved = false;
      store.put(caller.address(), caller);
      written += caller.weighed;
    }
  }

  private void countEvictions(int rows) {
    for (int i = 0; i < rows; i++) {
      store.countEviction();
    }
  }
}
