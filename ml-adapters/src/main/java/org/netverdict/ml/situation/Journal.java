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
final class Journal {
  static final int PAGE_ENTRIES = 64;
  static final int MOST_PAGES_A_HOST = 128;
  private static final int MOST_PAGES = 16_384;
  private static final int MOST_SIGNATURES = 200_000;

  record PageKey(Address host, long number) {}

  /** A closed page. {@code until} is the host's latest time when it closed. */
  record Page(PackedEntries entries, HostState after, Instant until) {}

  private final Store<PageKey, Page> pages;
  private final Store<Long, Signature> signatures;

  Journal(State state) {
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
  void append(Address host, HostHistory history, HostEntry entry) {
    history.advanceTo(entry.last);
    if (history.mayHoldLike(entry)) {
      entry.addTo(history.open);
    } else {
      history.open.add(entry);
    }
    if (history.open.size() >= PAGE_ENTRIES) {
      pages.put(
          new PageKey(host, history.nextPage++),
          new Page(PackedEntries.of(history.open), history.state.copy(), history.latest));
      history.open = new ArrayList<>();
      expire(host, history);
    }
  }

  /** Drops the pages beyond the horizon but the newest, whose state a replay starts from. */
  private void expire(Address host, HostHistory history) {
    // Not the host's latest time, which may be a stray stamp's.
    Page newest = requireNonNull(page(host, history.nextPage - 1));
    Instant horizon = Instant.ofEpochSecond(newest.entries().firstSecond() - Step.HORIZON_SECONDS);
    while (history.firstPage < history.nextPage - 1) {
      Page second = page(host, history.firstPage + 1);
      if (second != null
          && !second.until().isBefore(horizon)
          && history.nextPage - history.firstPage <= MOST_PAGES_A_HOST) {
        return;
      }
      if (second != null && !second.until().isBefore(horizon)) {
        pages.countEviction();
      }
      pages.remove(new PageKey(host, history.firstPage++));
      history.base = null;
    }
  }

  /** Tells whether going back to that time would reopen more than so many pages. */
  boolean isFurtherBack(Address host, HostHistory history, Instant time, int count) {
    Page page = page(host, history.nextPage - 1 - count);
    return page != null && !isBefore(page, time);
  }

  /**
   * Takes the host back to before that time, or as far as its pages reach, and returns the entries
   * that its state no longer has.
   */
  List<HostEntry> rewind(Address host, HostHistory history, Instant time) {
    Page last = page(host, history.nextPage - 1);
    if (last == null && history.nextPage > 0) {
      return List.of();
    }
    List<List<HostEntry>> reopened = new ArrayList<>(List.of(history.open));
    while (last != null && !isBefore(last, time)) {
      Page before = page(host, history.nextPage - 2);
      if (before == null && history.nextPage > 1) {
        break;
      }
      reopened.add(last.entries().unpack());
      pages.remove(new PageKey(host, --history.nextPage));
      last = before;
    }
    HostState start = last != null ? last.after() : history.base;
    history.state = start == null ? new HostState() : start.copy();
    history.latest = last == null ? Instant.MIN : last.until();
    history.open = new ArrayList<>();
    return reopened.reversed().stream().flatMap(List::stream).toList();
  }

  private static boolean isBefore(Page page, Instant time) {
    return page.until().getEpochSecond() < time.getEpochSecond();
  }

  private @Nullable Page page(Address host, long number) {
    return number < 0 ? null : pages.get(new PageKey(host, number));
  }
}
