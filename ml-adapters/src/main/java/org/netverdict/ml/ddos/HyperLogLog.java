package org.netverdict.ml.ddos;

/**
 * Counts distinct values to about 13%, in four longs of an array: HyperLogLog with 64 registers of
 * four bits. Sketches merge without loss.
 */
final class HyperLogLog {
  static final int LONGS = 4;
  private static final int REGISTERS = 64;
  private static final double BIAS = 0.709;

  private HyperLogLog() {}

  static void add(long[] cells, int at, long hash) {
    int register = (int) hash & (REGISTERS - 1);
    raise(cells, at, register, Math.min(15, Long.numberOfLeadingZeros(hash) + 1));
  }

  static void merge(long[] into, long[] from) {
    for (int i = 0; i < into.length; i++) {
      if (from[i] != 0 && from[i] != into[i]) {
        for (int register = 0; register < 16; register++) {
          raise(into, i, register, rank(from, i, register));
        }
      }
    }
  }

  static double count(long[] cells, int at) {
    double sum = 0;
    int empty = 0;
    for (int register = 0; register < REGISTERS; register++) {
      int rank = rank(cells, at, register);
      sum += 1.0 / (1 << rank);
      empty += rank == 0 ? 1 : 0;
    }
    double estimate = BIAS * REGISTERS * REGISTERS / sum;
    return estimate <= 2.5 * REGISTERS && empty > 0
        ? REGISTERS * Math.log((double) REGISTERS / empty)
        : estimate;
  }

  private static int rank(long[] cells, int at, int register) {
    return (int) (cells[at + (register >> 4)] >>> ((register & 15) << 2)) & 15;
  }

  private static void raise(long[] cells, int at, int register, int rank) {
    int rise = rank - rank(cells, at, register);
    if (rise > 0) {
      cells[at + (register >> 4)] += (long) rise << ((register & 15) << 2);
    }
  }
}
