package org.netverdict.ml.situation;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.netverdict.core.facts.HostSituation;

/** The strongest few signatures behind one host's state. */
final class Causes {
  private static final int CAPACITY = 6;

  // A rank orders alerts by the state they stand for, then by minute, then by weight.
  private static final int STAGE_SHIFT = 56;
  private static final int MINUTE_SHIFT = 16;
  private static final long MINUTE_MASK = (1L << (STAGE_SHIFT - MINUTE_SHIFT)) - 1;
  private static final double WEIGHT_STEPS = 100;

  // Each signature's hash, rank and count share one array, which is all that most alerts touch.
  private static final int HASH = 0;
  private static final int RANK = 1;
  private static final int COUNT = 2;
  private static final int WIDTH = 3;

  private long[] entries = new long[CAPACITY * WIDTH];
  private HostSituation.Cause[] strongest = new HostSituation.Cause[CAPACITY];

  Causes copy() {
    Causes copy = new Causes();
    copy.entries = entries.clone();
    copy.strongest = strongest.clone();
    return copy;
  }

  void add(AlertEnd end, Interpretation meaning) {
    long rank =
        (long) meaning.symbol().ceiling.index << STAGE_SHIFT
            | (end.entry().minute() & MINUTE_MASK) << MINUTE_SHIFT
            | (long) Math.min(meaning.weight() * WEIGHT_STEPS, (1 << MINUTE_SHIFT) - 1);
    int at = find(end.kind().hash());
    if (entries[at + HASH] == end.kind().hash()) {
      entries[at + COUNT] += end.entry().count;
    } else if (rank > entries[at + RANK]) {
      entries[at + HASH] = end.kind().hash();
      entries[at + COUNT] = end.entry().count;
    }
    if (rank > entries[at + RANK]) {
      entries[at + RANK] = rank;
      strongest[at / WIDTH] = end.asCause(meaning, meaning.symbol().toString());
    }
  }

  /** Returns the signature's place, else that of the weakest. */
  private int find(int hash) {
    int weakest = 0;
    for (int at = 0; at < entries.length; at += WIDTH) {
      if (entries[at + HASH] == hash) {
        return at;
      }
      if (entries[at + RANK] < entries[weakest + RANK]) {
        weakest = at;
      }
    }
    return weakest;
  }

  /** Forgets what no longer explains the host's state. */
  void forgetAbove(Stage stage) {
    for (int at = 0; at < entries.length; at += WIDTH) {
      if (entries[at + RANK] >> STAGE_SHIFT > stage.index) {
        Arrays.fill(entries, at, at + WIDTH, 0);
      }
    }
  }

  /**
   * Lists them so that the first explains the state, which this minute's alerts may have changed.
   */
  List<HostSituation.Cause> strongestFirst(long minute, Stage standing) {
    Comparator<Integer> weakestFirst =
        Comparator.<Integer, Boolean>comparing(at -> explains(entries[at + RANK], minute, standing))
            .thenComparingLong(at -> entries[at + RANK]);
    return IntStream.iterate(0, at -> at < entries.length, at -> at + WIDTH)
        .filter(at -> entries[at + RANK] > 0)
        .boxed()
        .sorted(weakestFirst.reversed())
        .map(at -> strongest[at / WIDTH].times(entries[at + COUNT]))
        .toList();
  }

  private static boolean explains(long rank, long minute, Stage standing) {
    return rank >> STAGE_SHIFT <= standing.index
        || (rank >> MINUTE_SHIFT & MINUTE_MASK) >= (minute & MINUTE_MASK);
  }
}
