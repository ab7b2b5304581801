package org.netverdict.ml.ddos;

import java.util.Arrays;
import java.util.BitSet;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * The little that is kept of every destination: its mean rates, and the pressure of suspect traffic
 * that decides whether it is watched closely. A row is 64 bytes in a page of ints, so a flow costs
 * no object, and a save writes only the pages that changed. The table is also a cursor: {@link
 * #seek} chooses the row that the other methods work on.
 */
final class TargetTable {
  /** The index, after the suspect kinds, of the mean of all traffic. */
  static final int ALL = Kind.SUSPECT.size();

  static final int MEAN_SECONDS = 3600;

  private static final int PAGES = 1 << 18;
  private static final int ROOM = 1_500_000;
  private static final int ROWS_IN_A_PAGE = 16;
  private static final int ROW = 16;
  static final int MOST_ANNOUNCED = 64;
  private static final int FLAGS = 4;
  private static final int SECOND = 5;
  private static final int PRESSURE = 6;
  private static final int THIS_MINUTE = 7;
  private static final int LAST_MINUTE = 8;
  private static final int SUMS = 9;
  private static final int NETWORK = 1;
  private static final int HOME = 2;

  /** Above the flags, the same column counts this second's completed connections. */
  private static final int ONE_CONNECTION = 4;

  private static final float LEAK_PER_SECOND = 0.25f;
  private static final float MOST_PRESSURE = 8;
  private static final int[] EMPTY = {};

  private final Site site;
  private final Store<Integer, int[]> saved;
  private int[][] pages = {};
  private final BitSet changed = new BitSet(PAGES);
  private int[] page = EMPTY;
  private int row;
  private int size;
  private final int[] announced = new int[MOST_ANNOUNCED];
  private int announcedCount;

  /** Keeps the compiler from dropping the reads of {@link #preload}. */
  @SuppressWarnings("UnusedVariable")
  private int preloaded;

  TargetTable(Site site, State state) {
    this.site = site;
    saved =
        state.store(
            new StoreSpec<>("targets", 1, Integer.class, int[].class), PAGES, (key, rows) -> true);

    state.beforeSave(() -> {
      changed.stream().forEach(index -> saved.put(index, pages[index]));
      changed.clear();
    });
  }

  /** Notes a target that is about to be sought. */
  void announce(long high, long low) {
    announced[announcedCount++] = (int) Target.hash(high, low) & (PAGES - 1);
  }

  /** Reads the announced pages in one tight loop, so that their cache misses overlap. */
  void preload() {
    int sum = 0;
    for (int i = 0; i < announcedCount && pages.length > 0; i++) {
      int[] rows = pages[announced[i]];
      for (int at = FLAGS; rows != null && at < rows.length; at += ROW) {
        sum += rows[at];
      }
    }
    preloaded += sum;
    announcedCount = 0;
  }

  /** Moves to the target's row, made if missing, and brings it up to this second. */
  void seek(long high, long low, boolean network, long second) {
    if (pages.length == 0) {
      pages = new int[PAGES][];
      saved.forEach((number, rows) -> {
        pages[number] = rows;
        size += rows.length / ROW;
      });
    }
    int index = (int) Target.hash(high, low) & (PAGES - 1);
    changed.set(index);
    int[] found = pages[index];
    page = found == null ? EMPTY : found;
    for (row = 0; row < page.length; row += ROW) {
      if (page[row] == (int) low
          && page[row + 1] == (int) (low >>> 32)
          && page[row + 2] == (int) high
          && page[row + 3] == (int) (high >>> 32)
          && ((page[row + FLAGS] & NETWORK) != 0) == network) {
        if (page[row + SECOND] != (int) second) {
          age(second);
        }
        return;
      }
    }
    boolean home = site.isHome(new Address(high, low));
    makeRoom(index, home, second);
    page[row] = (int) low;
    page[row + 1] = (int) (low >>> 32);
    page[row + 2] = (int) high;
    page[row + 3] = (int) (high >>> 32);
    page[row + FLAGS] = (network ? NETWORK : 0) | (home ? HOME : 0);
    page[row + SECOND] = (int) second;
  }

  /** Counts packets, and tells whether this minute's have just passed a power of two. */
  boolean count(Kind kind, double packets) {
    if (kind != Kind.CONNECTED) {
      set(SUMS + kind.slot(), get(SUMS + kind.slot()) + packets);
    } else {
      page[row + FLAGS] += ONE_CONNECTION;
    }
    float before = get(THIS_MINUTE);
    set(THIS_MINUTE, before + packets);
    return Math.getExponent(get(THIS_MINUTE)) > Math.getExponent(before);
  }

  /** Takes packets out of the mean again, because they may be the start of a flood. */
  void discount(Kind kind, double packets) {
    set(SUMS + kind.slot(), Math.max(0, get(SUMS + kind.slot()) - packets));
  }

  int connectionsThisSecond() {
    return page[row + FLAGS] / ONE_CONNECTION;
  }

  float pressure() {
    return get(PRESSURE);
  }

  void press(double amount) {
    set(PRESSURE, Math.min(MOST_PRESSURE, get(PRESSURE) + amount));
  }

  float packetsThisMinute() {
    return get(THIS_MINUTE);
  }

  float packetsLastMinute() {
    return get(LAST_MINUTE);
  }

  /** Returns the mean rate by kind, then that of all traffic, after so long a watch. */
  float[] meanRates(long watchedSeconds) {
    double seconds =
        -MEAN_SECONDS * Math.expm1(-Math.max(60.0, (double) watchedSeconds) / MEAN_SECONDS);
    float[] rates = new float[ALL + 1];
    for (int i = 0; i <= ALL; i++) {
      rates[i] = (float) (get(SUMS + i) / seconds);
    }
    return rates;
  }

  private void age(long second) {
    long elapsed = Math.abs((long) ((int) second - page[row + SECOND]));
    long minutes = Math.abs(Math.floorDiv(second, 60) - Math.floorDiv(second - elapsed, 60));
    page[row + SECOND] = (int) second;
    page[row + FLAGS] &= ONE_CONNECTION - 1;
    set(PRESSURE, Math.max(0, get(PRESSURE) - LEAK_PER_SECOND * elapsed));
    if (minutes > 0) {
      set(SUMS + ALL, get(SUMS + ALL) + get(THIS_MINUTE));
      set(LAST_MINUTE, minutes == 1 ? get(THIS_MINUTE) : 0);
      set(THIS_MINUTE, 0);
      double fading = Math.exp(-60.0 * minutes / MEAN_SECONDS);
      for (int i = 0; i <= ALL; i++) {
        set(SUMS + i, get(SUMS + i) * fading);
      }
    }
  }

  /**
   * Leaves the cursor on a blank row: a new one, or that of the stranger with the least traffic.
   */
  private void makeRoom(int index, boolean home, long second) {
    boolean pageHasRoom = page.length < ROWS_IN_A_PAGE * ROW;
    boolean grows = pageHasRoom && (size < ROOM || page.length == 0);
    if (!grows) {
      row = weakest(second);
      grows = pageHasRoom && !home && (page[row + FLAGS] & HOME) != 0;
    }
    if (grows) {
      size++;
      row = page.length;
      page = Arrays.copyOf(page, row + ROW);
      pages[index] = page;
    } else {
      Arrays.fill(page, row, row + ROW, 0);
      saved.countEviction();
    }
  }

  private int weakest(long second) {
    int weakest = 0;
    double least = Double.MAX_VALUE;
    for (row = 0; row < page.length; row += ROW) {
      double idle = Math.abs((double) ((int) second - page[row + SECOND]));
      double worth =
          (1 + get(SUMS + ALL) + get(THIS_MINUTE))
              * (1 + get(PRESSURE))
              / (1 + idle / MEAN_SECONDS);
      worth *= (page[row + FLAGS] & HOME) != 0 ? 1e30 : 1;
      if (worth < least) {
        least = worth;
        weakest = row;
      }
    }
    return weakest;
  }

  private float get(int column) {
    return Float.intBitsToFloat(page[row + column]);
  }

  private void set(int column, double value) {
    page[row + column] = Float.floatToRawIntBits((float) value);
  }
}
