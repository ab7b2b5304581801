package org.netverdict.ml.ddos;

import java.util.Arrays;
import java.util.BitSet;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** Numbered pages of ints, of which a save writes only those that changed. */
final class PagedTable {
  private static final int[] EMPTY = {};

  private final int count;
  private final Store<Integer, int[]> saved;
  private final long[] changed;

  /** Made at first use, as most pipelines never see a flow. */
  private int[][] pages = {};

  PagedTable(State state, String name, int version, int count) {
    this.count = count;
    changed = new long[count / Long.SIZE];
    saved =
        state.store(
            new StoreSpec<>(name, version, Integer.class, int[].class), count, (_, _) -> true);
    state.beforeSave(() -> {
      BitSet.valueOf(changed).stream().forEach(number -> saved.put(number, pages[number]));
      Arrays.fill(changed, 0);
    });
  }

  /** Returns a page, which is empty if it has never been put. */
  int[] get(int number) {
    if (pages.length == 0) {
      pages = new int[count][];
      Arrays.fill(pages, EMPTY);
      saved.forEach((index, page) -> pages[index] = page);
    }
    return pages[number];
  }

  /** Replaces a page that has been read, and returns the new one. */
  int[] put(int number, int[] page) {
    pages[number] = page;
    changed(number);
    return page;
  }

  void changed(int number) {
    changed[number >>> 6] |= 1L << number;
  }

  /** Returns how many ints the pages held when they were last saved. */
  long savedLength() {
    long[] length = {0};
    saved.forEach((_, page) -> length[0] += page.length);
    return length[0];
  }

  void countEviction() {
    saved.countEviction();
  }
}
