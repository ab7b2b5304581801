package org.netverdict.core.groups;

import java.util.Arrays;

/**
 * Running sums of three measures over the last minute, five minutes and hour. Seconds count from
 * the owner's origin. Sums are exact; only in a group that is busy in most seconds does the far
 * edge of the hour move a minute at a time.
 */
final class SpanCounts {
  static final int ALERTS = 0;
  static final int PEERS = 1;
  static final int PORTS = 2;
  static final int MINUTE = 0;
  static final int FIVE_MINUTES = 1;
  static final int HOUR = 2;
  static final int HOUR_SECONDS = 3600;

  private static final int[] SPANS = {60, 300, HOUR_SECONDS};
  private static final int MOST_BUCKETS = 512;

  /** A row is a second and its three measures; for a span, its first bucket and its three sums. */
  private static final int ROW = 4;

  private static final int BUCKETS = SPANS.length * ROW;

  /** One array, because there are very many small groups. */
  private int[] rows = {BUCKETS, 0, 0, 0, BUCKETS, 0, 0, 0, BUCKETS, 0, 0, 0, 0, 0, 0, 0};

  private int end = BUCKETS;
  private int now;

  /**
   * The seconds from the first up to the second of these are counted at the end of their minute.
   */
  private int coarseFrom;

  private int coarseUntil;

  static int seconds(int span) {
    return SPANS[span];
  }

  int now() {
    return now;
  }

  int sum(int span, int measure) {
    return rows[span * ROW + 1 + measure];
  }

  int bytes() {
    return rows.length * Integer.BYTES;
  }

  void advanceTo(int second) {
    if (second > now) {
      now = second;
      for (int span = 0; span < SPANS.length; span++) {
        expire(span, now - SPANS[span]);
      }
    }
  }

  /** Counts one, in a second of the last hour. */
  void add(int second, int measure) {
    if (end == rows.length && rows[end - ROW] != second) {
      repack();
    }
    int counted = countedAt(second);
    int bucket = find(counted);
    if (bucket == end || rows[bucket] != counted) {
      insert(bucket, counted);
    }
    change(bucket, measure, 1);
  }

  /** Takes back one that was counted in that second, unless it has left the hour. */
  void remove(int second, int measure) {
    int bucket = find(countedAt(second));
    if (bucket < end && rows[bucket] == countedAt(second) && rows[bucket + 1 + measure] > 0) {
      change(bucket, measure, -1);
    }
  }

  /** Forgets all up to and with a second, to free memory. */
  void forget(int second) {
    for (int span = 0; span < SPANS.length; span++) {
      expire(span, second);
    }
    repack();
  }

  private void expire(int span, int second) {
    int head = span * ROW;
    while (rows[head] < end && rows[rows[head]] <= second) {
      for (int column = 1; column < ROW; column++) {
        rows[head + column] -= rows[rows[head] + column];
      }
      rows[head] += ROW;
    }
  }

  private void change(int bucket, int measure, int amount) {
    rows[bucket + 1 + measure] += amount;
    for (int head = 0; head < BUCKETS; head += ROW) {
      if (bucket >= rows[head]) {
        rows[head + 1 + measure] += amount;
      }
    }
  }

  /** Returns the first bucket of the hour that is not before the second. */
  private int find(int second) {
    int low = rows[HOUR * ROW] / ROW;
    int high = end / ROW;
    if (high > low && rows[end - ROW] <= second) {
      return rows[end - ROW] == second ? end - ROW : end;
    }
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (rows[middle * ROW] < second) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low * ROW;
  }

  private int countedAt(int second) {
    return second >= coarseFrom && second < coarseUntil ? second / 60 * 60 + 59 : second;
  }

  private void insert(int bucket, int second) {
    System.arraycopy(rows, bucket, rows, bucket + ROW, end - bucket);
    Arrays.fill(rows, bucket, bucket + ROW, 0);
    rows[bucket] = second;
    end += ROW;
    for (int span = 0; span < SPANS.length; span++) {
      if (second <= now - SPANS[span]) {
        rows[span * ROW] += ROW;
      }
    }
  }

  /**
   * Drops what has left the hour, joins old buckets by minute if there are many, and makes room.
   */
  private void repack() {
    if (end - rows[HOUR * ROW] >= MOST_BUCKETS * ROW) {
      int edge = ((now - HOUR_SECONDS) / 60 + 1) * 60;
      coarseFrom = coarseUntil >= edge ? coarseFrom : edge;
      coarseUntil = (now - SPANS[FIVE_MINUTES]) / 60 * 60;
    }
    int recent = rows[FIVE_MINUTES * ROW];
    int to = BUCKETS;
    for (int from = rows[HOUR * ROW]; from < recent; from += ROW) {
      rows[from] = countedAt(rows[from]);
      if (to > BUCKETS && rows[to - ROW] == rows[from]) {
        for (int column = 1; column < ROW; column++) {
          rows[to - ROW + column] += rows[from + column];
        }
      } else {
        System.arraycopy(rows, from, rows, to, ROW);
        to += ROW;
      }
    }
    System.arraycopy(rows, recent, rows, to, end - recent);
    end -= recent - to;
    rows[MINUTE * ROW] -= recent - to;
    rows[FIVE_MINUTES * ROW] = to;
    rows[HOUR * ROW] = BUCKETS;
    int length = BUCKETS + ((end - BUCKETS) / ROW * 3 / 2 + 2) * ROW;
    if (length > rows.length || length < rows.length / 2) {
      rows = Arrays.copyOf(rows, length);
    }
  }
}
