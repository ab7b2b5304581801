package org.netverdict.ml.ddos;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.netverdict.core.Address;

/**
 * The keys that carry the most weight, in fixed room. A key that finds its few slots taken wears
 * the lightest of them down, as in Misra and Gries's count, so a share is never overstated.
 */
final class Heaviest {
  /** A key of two longs, such as an address, and its share of all weight. */
  record Entry(long high, long low, double share) {
    Address address() {
      return new Address(high, low);
    }
  }

  private static final int PROBES = 4;

  private long[] keys;
  private float[] weights;
  private double total;

  Heaviest() {
    this(0);
  }

  /** Makes room for a power of two of keys. */
  Heaviest(int slots) {
    keys = new long[2 * slots];
    weights = new float[slots];
  }

  void add(long high, long low, double weight) {
    total += weight;
    place(high, low, (float) weight);
  }

  /** Adds weight that belongs to no key of interest. */
  void dilute(double weight) {
    total += weight;
  }

  void merge(Heaviest other) {
    if (weights.length == 0) {
      keys = new long[other.keys.length];
      weights = new float[other.weights.length];
    }
    total += other.total;
    for (int slot = 0; slot < other.weights.length; slot++) {
      if (other.weights[slot] > 0) {
        place(other.keys[2 * slot], other.keys[2 * slot + 1], other.weights[slot]);
      }
    }
  }

  void fade(double factor) {
    total *= factor;
    for (int slot = 0; slot < weights.length; slot++) {
      weights[slot] *= (float) factor;
    }
  }

  double total() {
    return total;
  }

  /** Returns the keys with at least this share, the heaviest first. */
  List<Entry> above(double share) {
    List<Entry> entries = new ArrayList<>();
    for (int slot = 0; slot < weights.length; slot++) {
      if (weights[slot] > 0 && weights[slot] >= share * total) {
        entries.add(new Entry(keys[2 * slot], keys[2 * slot + 1], weights[slot] / total));
      }
    }
    entries.sort(Comparator.comparingDouble(Entry::share).reversed());
    return entries;
  }

  private void place(long high, long low, float weight) {
    int first = (int) Target.hash(high, low);
    int lightest = first & (weights.length - 1);
    for (int probe = 0; probe < PROBES; probe++) {
      int slot = (first + probe) & (weights.length - 1);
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
}
