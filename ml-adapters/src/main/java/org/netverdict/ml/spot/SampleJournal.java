package org.netverdict.ml.spot;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * The latest samples that were judged, in pages that each begin with their path's state, so that a
 * path can be taken back to where a late sample belongs. When it is full, the oldest pages go.
 */
final class SampleJournal {
  static final int CAPACITY = 150_000;
  private static final int PAGE_SAMPLES = 128;
  private static final int PAGE_OVERHEAD = 8;

  /** Some consecutive seconds of one path. */
  record Page(long number, DirectedPath path, PathState before, List<PathSample> samples) {
    private int weight() {
      return PAGE_OVERHEAD + before.transfer.readings.size() + samples.size();
    }
  }

  private final Store<Long, Page> store;
  private final NavigableMap<Long, Page> byAge = new TreeMap<>();
  private final Map<DirectedPath, Deque<Page>> byPath = new HashMap<>();
  private long weight;

  SampleJournal(State state) {
    store =
        state.store(
            new StoreSpec<>("sample-journal", 1, Long.class, Page.class), CAPACITY, (_, _) -> true);
    store.forEach(byAge::put);
    byAge.values().forEach(this::index);
  }

  /** Notes one second's samples, which the path's state is about to take. */
  void add(DirectedPath path, PathState before, List<PathSample> samples) {
    Page last = lastOf(path);
    if (last == null || last.samples().size() >= PAGE_SAMPLES) {
      Page page =
          new Page(
              byAge.isEmpty() ? 0 : byAge.lastKey() + 1,
              path,
              before.copy(),
              new ArrayList<>(samples));
      store.put(page.number(), page);
      byAge.put(page.number(), page);
      index(page);
    } else {
      last.samples().addAll(samples);
      store.put(last.number(), last);
      weight += samples.size();
    }
    while (weight > CAPACITY) {
      remove(byAge.firstEntry().getValue());
    }
  }

  /** Tells whether the path has had a sample after this moment. */
  boolean hasAfter(DirectedPath path, long millis) {
    Page last = lastOf(path);
    return last != null && last.samples().getLast().millis() > millis;
  }

  /** Removes and returns, in order, the path's pages that reach this moment or are later. */
  List<Page> takeFrom(DirectedPath path, long millis) {
    List<Page> pages = new ArrayList<>();
    for (Page last = lastOf(path);
        last != null && last.samples().getLast().millis() >= millis;
        last = lastOf(path)) {
      pages.add(last);
      remove(last);
    }
    return pages.reversed();
  }

  private @Nullable Page lastOf(DirectedPath path) {
    Deque<Page> pages = byPath.get(path);
    return pages == null ? null : pages.getLast();
  }

  private void index(Page page) {
    byPath.computeIfAbsent(page.path(), _ -> new ArrayDeque<>(2)).add(page);
    weight += page.weight();
  }

  /** Removes a path's first or last page. */
  private void remove(Page page) {
    store.remove(page.number());
    byAge.remove(page.number());
    weight -= page.weight();
    Deque<Page> pages = requireNonNull(byPath.get(page.path()));
    if (pages.getFirst().number() == page.number()) {
      pages.removeFirst();
    } else {
      pages.removeLast();
    }
    if (pages.isEmpty()) {
      byPath.remove(page.path());
    }
  }
}
