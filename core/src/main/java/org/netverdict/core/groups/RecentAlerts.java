package org.netverdict.core.groups;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * The latest alerts, packed and numbered. A group has a window only once some rule could match it,
 * and that window is then filled from here.
 */
final class RecentAlerts {
  static final int MOST = 1 << 20;

  private static final int LEAST = 1 << 17;
  static final int PAGE_ALERTS = 128;
  private static final int PAGES = MOST / PAGE_ALERTS;
  private static final int MOST_SIGNATURES = 100_000;

  /**
   * Time (negative if stale), the signature's id above the port, and the two halves of each
   * address.
   */
  private static final int FIELDS = 6;

  private static final int PORT_BITS = 17;

  static final class Page {
    long[] alerts = new long[PAGE_ALERTS * FIELDS];

    /** Given ids only when the page is saved, which most never are. */
    final transient @Nullable Signature[] unsaved = new Signature[PAGE_ALERTS];

    /** The second of its latest alert, or 0 until that is asked for. */
    transient long newest;

    long newest() {
      if (newest == 0) {
        for (int at = 0; at < alerts.length; at += FIELDS) {
          newest = Math.max(newest, Math.abs(alerts[at]) / 1_000_000);
        }
      }
      return newest;
    }
  }

  static final class Extent {
    long first;
    long end;
  }

  private final Store<Integer, Page> pages;
  private final Store<Long, Signature> signatures;
  private final Extent extent;
  private final Set<Page> unsaved = new HashSet<>();
  private @Nullable Page open;

  RecentAlerts(State state) {
    pages =
        state.store(
            new StoreSpec<>("recent", 2, Integer.class, Page.class),
            PAGES + 1,
            (key, page) -> true);
    signatures =
        state.store(
            new StoreSpec<>("signatures", 2, Long.class, Signature.class),
            MOST_SIGNATURES,
            (key, signature) -> false);
    extent = state.single("extent", 1, Extent.class, Extent::new);
    state.beforeSave(this::giveIds);
  }

  long first() {
    return extent.first;
  }

  long end() {
    return extent.end;
  }

  /**
   * Adds an alert and returns its number.
   *
   * @param stale whether it came too late for any window of the present
   * @param oldest the second from which to keep more than the least, as far as there is room
   * @param leaving is told the first number of each page that is about to be dropped
   */
  long add(IdsAlert alert, boolean stale, long oldest, LongConsumer leaving) {
    int slot = (int) (extent.end % PAGE_ALERTS);
    if (slot == 0) {
      pages.put(pageOf(extent.end), makeRoom(oldest, leaving));
    }
    if (open == null || slot == 0) {
      open = pages.edit(pageOf(extent.end), key -> new Page());
      unsaved.add(open);
    }
    long[] fields = open.alerts;
    int at = slot * FIELDS;
    open.unsaved[slot] = alert.signature();
    fields[at] = stale ? -GroupWindow.micros(alert.time()) : GroupWindow.micros(alert.time());
    open.newest = 0;
    fields[at + 1] = alert.destinationPort() + 1L;
    pack(alert.source(), fields, at + 2);
    pack(alert.destination(), fields, at + 4);
    return extent.end++;
  }

  /** Returns all that groups need of an alert, or null if its signature has been forgotten. */
  @Nullable IdsAlert get(long number) {
    Page page = page(number);
    int slot = (int) (number % PAGE_ALERTS);
    long[] fields = page.alerts;
    int at = slot * FIELDS;
    Signature signature =
        page.unsaved[slot] != null
            ? page.unsaved[slot]
            : signatures.get(fields[at + 1] >>> PORT_BITS);
    int port = (int) (fields[at + 1] & ((1 << PORT_BITS) - 1)) - 1;
    return signature == null
        ? null
        : new IdsAlert(
            GroupWindow.instant(Math.abs(fields[at])),
            signature,
            unpack(fields, at + 2),
            -1,
            unpack(fields, at + 4),
            port,
            "",
            "",
            false,
            "");
  }

  /** Returns the second of the latest alert on the page that holds the number. */
  long lastSecondNear(long number) {
    return page(number).newest();
  }

  boolean isStale(long number) {
    return page(number).alerts[(int) (number % PAGE_ALERTS) * FIELDS] < 0;
  }

  /** Returns the alerts from a second on, in the order of time. */
  Queue<Event> since(long second) {
    List<IdsAlert> alerts = new ArrayList<>();
    for (long first = extent.first; first < extent.end; first += PAGE_ALERTS) {
      long end = lastSecondNear(first) < second ? first : Math.min(extent.end, first + PAGE_ALERTS);
      for (long number = first; number < end; number++) {
        IdsAlert alert = get(number);
        if (alert != null && alert.time().getEpochSecond() >= second) {
          alerts.add(alert);
        }
      }
    }
    alerts.sort(Comparator.comparing(IdsAlert::time));
    return new ArrayDeque<>(alerts);
  }

  /** Drops the pages that are no longer needed, and returns one to fill. */
  private Page makeRoom(long oldest, LongConsumer leaving) {
    Page free = null;
    while (extent.end - extent.first >= LEAST
        && (oldest == Long.MAX_VALUE
            || extent.end - extent.first >= MOST
            || lastSecondNear(extent.first) < oldest)) {
      leaving.accept(extent.first);
      free = page(extent.first);
      unsaved.remove(free);
      Arrays.fill(free.unsaved, null);
      pages.remove(pageOf(extent.first));
      extent.first += PAGE_ALERTS;
    }
    return free != null ? free : new Page();
  }

  private Page page(long number) {
    return requireNonNull(pages.get(pageOf(number)));
  }

  private static int pageOf(long number) {
    return (int) (number / PAGE_ALERTS % PAGES);
  }

  private void giveIds() {
    for (Page page : unsaved) {
      for (int slot = 0; slot < PAGE_ALERTS; slot++) {
        Signature signature = page.unsaved[slot];
        if (signature != null) {
          long id =
              ((signature.sid() * 31 + signature.gid()) * 0x9E3779B97F4A7C15L
                      + signature.name().hashCode() * 31L
                      + signature.priority())
                  & (-1L >>> PORT_BITS);
          if (signatures.get(id) == null) {
            signatures.put(id, signature);
          }
          page.alerts[slot * FIELDS + 1] |= id << PORT_BITS;
          page.unsaved[slot] = null;
        }
      }
    }
    unsaved.clear();
    open = null;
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
