package org.netverdict.ml.ddos;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.netverdict.ml.model.Schema;
import weka.core.Instances;

/**
 * Balances two classes with rows drawn between a rare row and one of its nearest rare neighbours.
 */
final class Smote {
  private static final int NEIGHBOURS = 5;

  /** Neighbours are sought among this many rare rows, which bounds the time. */
  private static final int MOST_SEEDS = 1000;

  private Smote() {}

  static void balance(Instances rows, int rare, long seed) {
    List<double[]> all =
        rows.stream()
            .filter(row -> row.classValue() == rare)
            .map(row -> Arrays.copyOf(row.toDoubleArray(), rows.classIndex()))
            .toList();
    List<double[]> seeds = all.subList(0, Math.min(MOST_SEEDS, all.size()));
    List<List<double[]>> nearest =
        seeds.stream()
            .map(from ->
                seeds.stream()
                    .map(to -> Map.entry(distance(from, to), to))
                    .sorted(Map.Entry.comparingByKey())
                    .skip(Math.min(1, seeds.size() - 1))
                    .limit(NEIGHBOURS)
                    .map(Map.Entry::getValue)
                    .toList())
            .toList();
    Dice dice = new Dice(seed);
    for (int missing = rows.size() - 2 * all.size(); missing > 0; missing--) {
      double[] from = seeds.get(missing % seeds.size());
      List<double[]> near = nearest.get(missing % seeds.size());
      double[] to = near.get(dice.whole(0, near.size()));
      double along = dice.even(0, 1);
      rows.add(
          Schema.row(
              IntStream.range(0, from.length)
                  .mapToDouble(i -> from[i] + along * (to[i] - from[i]))
                  .toArray(),
              rare));
    }
  }

  /** Returns the square of the Euclidean distance. */
  static double distance(double[] from, double[] to) {
    double sum = 0;
    for (int i = 0; i < from.length; i++) {
      sum += (from[i] - to[i]) * (from[i] - to[i]);
    }
    return sum;
  }
}
