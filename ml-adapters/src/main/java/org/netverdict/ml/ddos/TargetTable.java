package org.netverdict.ml.ddos;

import java.util.Arrays;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.state.State;

/**
 * The little that is kept of every destination: its mean rates, and the pressure of suspect traffic
 * that decides whether it is watched closely. A row is 80 bytes in a page of ints, so a flow costs
 * no object. The table is also a cursor: {@link #seek} chooses the row that the other methods work
 * on.
 */
final class TargetTable {
  static final int ROW = 20;

  private static final int MEAN_SECONDS = 3600;
  private static final int PAGES = 1 << 18;
  private static final int ROOM = 1_500_000;
  private static final int ROWS_IN_A_PAGE = 16;

  private static final int FLAGS = 4;
  private static final int SECOND = 5;
  private static final int PRESSURE = 6;
  private static final int THIS_MINUTE = 7;
  private static final int LAST_MINUTE = 8;

  /**
   * Six sums by kind. Reflection is told from other UDP only later, so its place has the answered.
   */
  private static final int SUMS = 9;

  private static final int SUM_OF_ALL = 15;
  private static final int CONNECTIONS = 16;
  private static final int SUSPECT_TCP = 17;
  private static final int UNWATCHED = 18;
  private static final int UNWATCHED_SINCE = 19;

  // The flags also hold the kind and direction of the unwatched packets, and two counts of examples
  // taken.
  private static final int NETWORK = 1;
  private static final int HOME = 2;
  private static final int KIND_SHIFT = 2;
  private static final int KIND = 7 << KIND_SHIFT;
  private static final int EGRESS = 1 << 5;
  private static final int EXAMPLE = 1 << 8;
  private static final int EXAMPLES = 15 * EXAMPLE;
  private static final int RECENT_EXAMPLE = 1 << 12;
  private static final int RECENT_EXAMPLES = 15 * RECENT_EXAMPLE;

  private static final int FIRST_EXAMPLES = 8;
  private static final int EXAMPLES_A_MINUTE = 3;

  /** A stranger's flows are worth examples from this many packets in two minutes. */
  private static final int BUSY_STRANGER = 1000;

  private static final float LEAK_PER_SECOND = 0.25f;
  private static final float MOST_PRESSURE = 8;

  /** Packets that came while the pressure rose, before the target was watched. */
  record Unwatched(FloodKind kind, boolean egress, double packets, long sinceMillis) {}

  private final Site site;
  private final PagedTable pages;
  private int[] page = {};
  private int row;
  private long size;

  TargetTable(Site site, State state) {
    this.site = site;
    pages = new PagedTable(state, "targets", 2, PAGES);
    size = pages.savedLength() / ROW;
  }

  /** Reads a target's page, so that the cache misses of several flows overlap. */
  int preload(long high, long low) {
    int[] rows = pages.get(pageOf(high, low));
    return rows.length == 0 ? 0 : rows[0] + rows[ROW - 1];
  }

  /** Moves to the target's row, made if missing, and brings it up to this second. */
  void seek(long high, long low, boolean network, long second) {
    int index = pageOf(high, low);
    page = pages.get(index);
    pages.changed(index);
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

  /** Counts a flow, and tells whether this minute's packets have just passed a power of two. */
  boolean count(MeasuredFlow flow) {
    FloodKind kind = flow.kind;
    if (kind == null || kind == FloodKind.CONNECTION) {
      add(CONNECTIONS, 1);
    } else {
      add(sumOf(kind), flow.packets);
      if (kind == FloodKind.SYN || kind == FloodKind.TCP) {
        add(SUSPECT_TCP, flow.samples);
      }
    }
    float before = get(THIS_MINUTE);
    add(THIS_MINUTE, flow.packets);
    return Math.getExponent(get(THIS_MINUTE)) > Math.getExponent(before);
  }

  /**
   * Remembers a flow that is not folded. Of several kinds, the one with most packets is kept; and
   * of ingress and egress, which may be the same packets, the first.
   */
  void addUnwatched(FloodKind kind, boolean egress, double packets, long startMillis) {
    if (get(UNWATCHED) > 0 && (page[row + FLAGS] & KIND) == kind.slot() << KIND_SHIFT) {
      if (egress != ((page[row + FLAGS] & EGRESS) != 0)) {
        return;
      }
      add(UNWATCHED, packets);
      if ((int) startMillis - page[row + UNWATCHED_SINCE] < 0) {
        page[row + UNWATCHED_SINCE] = (int) startMillis;
      }
    } else if (get(UNWATCHED) > packets) {
      add(UNWATCHED, -packets);
    } else {
      page[row + FLAGS] =
          (page[row + FLAGS] & ~(KIND | EGRESS))
              | kind.slot() << KIND_SHIFT
              | (egress ? EGRESS : 0);
      set(UNWATCHED, packets);
      page[row + UNWATCHED_SINCE] = (int) startMillis;
    }
  }

  /** Takes those packets out of the mean again, because they may be the start of a flood. */
  Unwatched takeUnwatched(long nearMillis) {
    FloodKind kind = FloodKind.ALL.get((page[row + FLAGS] & KIND) >> KIND_SHIFT);
    Unwatched taken =
        new Unwatched(
            kind,
            (page[row + FLAGS] & EGRESS) != 0,
            get(UNWATCHED),
            nearMillis + (page[row + UNWATCHED_SINCE] - (int) nearMillis));
    if (kind != FloodKind.CONNECTION) {
      set(sumOf(kind), Math.max(0, get(sumOf(kind)) - taken.packets()));
    }
    set(UNWATCHED, 0);
    return taken;
  }

  /**
   * Tells whether to keep this flow as an example of the host's usual traffic: the first few, and
   * then a few in each minute.
   *
   * @param doubtful whether the flow may be part of a flood
   */
  boolean takesExample(MeasuredFlow flow, boolean doubtful) {
    int flags = page[row + FLAGS];
    boolean first = (flags & EXAMPLES) < FIRST_EXAMPLES * EXAMPLE && !doubtful;
    int allowed = doubtful ? 1 : EXAMPLES_A_MINUTE;
    if ((!first && (flags & RECENT_EXAMPLES) >= allowed * RECENT_EXAMPLE)
        || ((flags & HOME) == 0 && get(THIS_MINUTE) + get(LAST_MINUTE) < BUSY_STRANGER)
        || (!first && (FloodTarget.hash(flow.flow.sourcePort, flow.endMillis) & 3) != 0)) {
      return false;
    }
    page[row + FLAGS] += first ? EXAMPLE : RECENT_EXAMPLE;
    return true;
  }

  /** Returns the records of completed connections in the last few seconds. */
  float recentConnections() {
    return get(CONNECTIONS);
  }

  /** Returns the suspect TCP packets that the exporter saw in the same time. */
  float recentSuspectTcp() {
    return get(SUSPECT_TCP);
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

  /** Returns the mean rates by the slot of their kind, after so long a watch. */
  float[] meanRates(long watchedSeconds) {
    float[] rates = new float[FloodKind.ALL.size()];
    for (FloodKind kind : FloodKind.ALL) {
      rates[kind.slot()] = kind == FloodKind.CONNECTION ? 0 : mean(sumOf(kind), watchedSeconds);
    }
    return rates;
  }

  float meanOfAll(long watchedSeconds) {
    return mean(SUM_OF_ALL, watchedSeconds);
  }

  private float mean(int column, long watchedSeconds) {
    double seconds = Math.max(60.0, (double) watchedSeconds);
    return (float) (get(column) / (-MEAN_SECONDS * Math.expm1(-seconds / MEAN_SECONDS)));
  }

  private static int sumOf(FloodKind kind) {
    return SUMS
        + switch (kind) {
          case REFLECTION -> FloodKind.UDP.slot();
          case ANSWERED -> FloodKind.REFLECTION.slot();
          default -> kind.slot();
        };
  }

  /** A late flow moves no time. A jump of days may be a wrong clock, so it fades no mean. */
  private void age(long second) {
    int moved = (int) second - page[row + SECOND];
    if (moved < 0 && moved >= -Step.HORIZON_SECONDS) {
      return;
    }
    long elapsed = moved < 0 || moved > Step.HORIZON_SECONDS ? 60 : moved;
    page[row + SECOND] = (int) second;
    int halvings = (int) -Math.min(100, elapsed);
    set(CONNECTIONS, elapsed > 20 ? 0 : Math.scalb(get(CONNECTIONS), halvings));
    if (get(PRESSURE) > 0) {
      set(SUSPECT_TCP, elapsed > 20 ? 0 : Math.scalb(get(SUSPECT_TCP), halvings));
      set(PRESSURE, Math.max(0, get(PRESSURE) - LEAK_PER_SECOND * elapsed));
      if (get(PRESSURE) == 0) {
        set(UNWATCHED, 0);
        set(SUSPECT_TCP, 0);
      }
    }
    long minutes = Math.floorDiv(second, 60) - Math.floorDiv(second - elapsed, 60);
    if (minutes > 0) {
      page[row + FLAGS] &= ~RECENT_EXAMPLES;
      add(SUM_OF_ALL, get(THIS_MINUTE));
      set(LAST_MINUTE, minutes == 1 ? get(THIS_MINUTE) : 0);
      set(THIS_MINUTE, 0);
      double fading = Math.exp(-60.0 * minutes / MEAN_SECONDS);
      for (int column = SUMS; column <= SUM_OF_ALL; column++) {
        set(column, get(column) * fading);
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
      page = pages.put(index, Arrays.copyOf(page, row + ROW));
    } else {
      Arrays.fill(page, row, row + ROW, 0);
      pages.countEviction();
    }
  }

  private int weakest(long second) {
    int weakest = 0;
    double least = Double.MAX_VALUE;
    for (row = 0; row < page.length; row += ROW) {
      double idle = Math.abs((double) ((int) second - page[row + SECOND]));
      double worth =
          (1 + get(SUM_OF_ALL) + get(THIS_MINUTE))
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

  private static int pageOf(long high, long low) {
    return (int) FloodTarget.hash(high, low) & (PAGES - 1);
  }

  private float get(int column) {
    return Float.intBitsToFloat(page[row + column]);
  }

  private void set(int column, double value) {
    page[row + column] = Float.floatToRawIntBits((float) value);
  }

  private void add(int column, double amount) {
    set(column, get(column) + amount);
  }
}
