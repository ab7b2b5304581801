package org.netverdict.ml.ddos;

import java.util.HashMap;
import java.util.Map;
import org.netverdict.core.Address;

/**
 * The addresses that carry the most weight, in fixed room. One that finds its few slots taken wears
 * the lightest of them down, as in Misra and Gries's count, so a weight is never overstated.
 */
final class HeavyHitters {
  private static final int SLOTS = 256;
  private static final int PROBES = 4;

  private final long[] keys = new long[2 * SLOTS];
  private final float[] weights = new float[SLOTS];

  void add(long high, long low, float weight) {
    int first = (int) FloodTarget.hash(high, low);
    int lightest = first & (SLOTS - 1);
    for (int probe = 0; probe < PROBES; probe++) {
      int slot = (first + probe) & (SLOTS - 1);
      if (keys[2 * slot + 1] == low && keys[2 * slot] == high) {
        weights[slot] += weight;
        return;
      }
      if (weights[slot] < weights[lightest]) {
        lightest = slot;
      }
    }
    weights[lightest] -= weight;
    if (weights[lightest] <= 0) {
      weights[lightest] = -weights[lightest];
      keys[2 * lightest] = high;
      keys[2 * lightest + 1] = low;
    }
  }

  void merge(HeavyHitters other) {
    for (int slot = 0; slot < SLOTS; slot++) {
      if (other.weights[slot] > 0) {
        add(other.keys[2 * slot], other.keys[2 * slot + 1], other.weights[slot]);
      }
    }
  }

  Map<Address, Double> weights() {
    Map<Address, Double> found = new HashMap<>();
    for (int slot = 0; slot < SLOTS; slot++) {
      if (weights[slot] > 0) {
        found.put(new Address(keys[2 * slot], keys[2 * slot + 1]), (double) weights[slot]);
      }
    }
    return found;
  }
}
