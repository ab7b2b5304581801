package org.netverdict.ml.situation;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Signature;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Keeps each host's entries of the last day in pages, each with the state after it. A late alert is
 * judged by going back to the page before it and taking all later entries in again, in order.
 */
final class HostJournal {
  static final int PAGE_ENTRIES = 64;
  static final int MOST_PAGES_A_HOST = 128;
  private static final int MOST_PAGES = 16_384;
  private static final int MOST_SIGNATURES = 200_000;

  record PageKey(Address host, long number) {}

  /** A closed page. {@code until} is the host's latest time when it closed. */
  record Page(PackedEntries entries, HostState after, Instant until) {}

  private final Store<PageKey, Page> pages;
  private final Store<Long, Signature> signatures;

  HostJournal(State state) {
    pages =
        state.store(
            new StoreSpec<>("journal", 1, PageKey.class, Page.class), MOST_PAGES, (_, _) -> false);
    signatures =
        state.store(
            new StoreSpec<>("journal-signatures", 1, Long.class, Signature.class),
            MOST_SIGNATURES,
            (_, _) -> false);
  }

  void remember(SignatureKind kind) {
    if (signatures.get(kind.id()) == null) {
      signatures.put(kind.id(), kind.signature());
    }
  }

  @Nullable Signature signature(long id) {
    return signatures.get(id);
  }

  /** Adds an entry that the host's state has just taken in. */
  void append(Address host, TrackedHost tracked, HostEntry entry) {
    tracked.advanceTo(entry.last);
    if (tracked.mayHoldLike(entry)) {
      entry.addTo(tracked.open);
    } else {
      tracked.open.add(entry);
    }
    if (tracked.open.size() >= PAGE_ENTRIES) {
      pages.put(
          new PageKey(host, tracked.nextPage++),
          new Page(PackedEntries.of(tracked.open), tracked.state.copy(), tracked.latest));
      tracked.open = new ArrayList<>();
      expire(host, tracked);
    }
  }

  /** Drops the pages beyond the horizon but the newest, whose state a replay starts from. */
  private void expire(Address host, TrackedHost tracked) {
    // Not the host's latest time, which may be a stray stamp's.
    Page newest = requireNonNull(page(host, tracked.nextPage - 1));
    Instant horizon = Instant.ofEpochSecond(newest.entries().firstSecond() - Step.HORIZON_SECONDS);
    while (tracked.firstPage < tracked.nextPage - 1) {
      Page second = page(host, tracked.firstPage + 1);
      if (second != null
          && !second.until().isBefore(horizon)
          && tracked.nextPage - tracked.firstPage <= MOST_PAGES_A_HOST) {
        return;
      }
      if (second != null && !second.until().isBefore(horizon)) {
        pages.countEviction();
      }
      pages.remove(new PageKey(host, tracked.firstPage++));
      tracked.base = null;
    }
  }

  /** Tells whether going back to that time would reopen more than so many pages. */
  boolean isFurtherBack(Address host, TrackedHost tracked, Instant time, int count) {
    Page page = page(host, tracked.nextPage - 1 - count);
    return page != null && !isBefore(page, time);
  }

  /**
   * Takes the host back to before that time, or as far as its pages reach, and returns the entries
   * that its state no longer has.
   */
  List<HostEntry> rewind(Address host, TrackedHost tracked, Instant time) {
    Page last = page(host, tracked.nextPage - 1);
    if (last == null && tracked.nextPage > 0) {
      return List.of();
    }
    List<List<HostEntry>> reopened = new ArrayList<>(List.of(tracked.open));
    while (last != null && !isBefore(last, time)) {
      Page before = page(host, tracked.nextPage - 2);
      if (before == null && tracked.nextPage > 1) {
        break;
      }
      reopened.add(last.entries().unpack());
      pages.remove(new PageKey(host, --tracked.nextPage));
      last = before;
    }
    HostState start = last != null ? last.after() : tracked.base;
    tracked.state = start == null ? new HostState() : start.copy();
    tracked.latest = last == null ? Instant.MIN : last.until();
    tracked.open = new ArrayList<>();
    return reopened.reversed().stream().flatMap(List::stream).toList();
  }

  private static boolean isBefore(Page page, Instant time) {
    return page.until().getEpochSecond() < time.getEpochSecond();
  }

  private @Nullable Page page(Address host, long number) {
    return number < 0 ? null : pages.get(new PageKey(host, number));
  }
}
