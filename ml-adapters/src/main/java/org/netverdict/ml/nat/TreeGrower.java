package org.netverdict.ml.nat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Grows CART trees on port responses by counting. Weka's trees sort numbers at every node, too
 * slowly for a thousand splits, and cannot limit how many different ports a path asks for.
 */
final class TreeGrower {
  private static final int VALUES = 101;

  private record Split(int feature, int value, double impurity) {}

  private final byte[][] columns;
  private final int[] labels;
  private final int[] candidates;
  private final int tries;
  private final int maxFeatures;
  private final Random random;
  private final int[] hostsWith = new int[VALUES];
  private final int[] natWith = new int[VALUES];

  /**
   * Prepares to grow trees on the first {@code features} columns that have no missing value.
   *
   * @param tries how many features that can split a node are compared there
   * @param maxFeatures how many different features one path may ask for
   */
  TreeGrower(Instances data, int features, int tries, int maxFeatures, Random random) {
    this.columns = new byte[features][data.size()];
    this.labels = data.stream().mapToInt(row -> (int) row.classValue()).toArray();
    BitSet missing = new BitSet();
    for (int row = 0; row < data.size(); row++) {
      Instance host = data.get(row);
      for (int feature = 0; feature < features; feature++) {
        columns[feature][row] = (byte) host.value(feature);
        if (host.isMissing(feature)) {
          missing.set(feature);
        }
      }
    }
    this.candidates =
        IntStream.range(0, features).filter(feature -> !missing.get(feature)).toArray();
    this.tries = tries;
    this.maxFeatures = maxFeatures;
    this.random = random;
  }

  /** Grows a tree on these rows, which may repeat. */
  TreeNode grow(int[] rows) {
    return grow(rows, candidates, new BitSet());
  }

  private TreeNode grow(int[] rows, int[] usable, BitSet asked) {
    int nat = 0;
    for (int row : rows) {
      nat += labels[row];
    }
    TreeNode node = new TreeNode(rows.length, nat);
    if (nat == 0 || nat == rows.length) {
      return node;
    }
    int[] features = asked.cardinality() < maxFeatures ? usable.clone() : asked.stream().toArray();
    int left = features.length;
    Split best = null;
    for (int tried = 0; tried < Math.min(tries, left); ) {
      swap(features, tried, tried + random.nextInt(left - tried));
      Split split = bestSplit(features[tried], rows, nat);
      if (split == null) {
        // Constant here, so constant in every node below.
        swap(features, tried, --left);
      } else {
        best = best == null || split.impurity() < best.impurity() ? split : best;
        tried++;
      }
    }
    if (best != null) {
      BitSet below = (BitSet) asked.clone();
      below.set(best.feature());
      int[] varying = Arrays.copyOf(features, left);
      node.split(
          best.feature(),
          best.value(),
          grow(side(rows, best, true), varying, below),
          grow(side(rows, best, false), varying, below));
    }
    return node;
  }

  private @Nullable Split bestSplit(int feature, int[] rows, int nat) {
    boolean share = feature >= Port.ALL.size();
    int values = share ? VALUES : PortResponses.CLASSES;
    Arrays.fill(hostsWith, 0, values, 0);
    Arrays.fill(natWith, 0, values, 0);
    byte[] column = columns[feature];
    for (int row : rows) {
      hostsWith[column[row]]++;
      natWith[column[row]] += labels[row];
    }
    Split best = null;
    int yes = 0;
    int yesNat = 0;
    for (int value = 0; value < values; value++) {
      yes = hostsWith[value] + (share ? yes : 0);
      yesNat = natWith[value] + (share ? yesNat : 0);
      if (hostsWith[value] > 0 && yes < rows.length) {
        double impurity = gini(yes, yesNat) + gini(rows.length - yes, nat - yesNat);
        best =
            best == null || impurity < best.impurity() ? new Split(feature, value, impurity) : best;
      }
    }
    return best;
  }

  private int[] side(int[] rows, Split split, boolean passing) {
    int[] side = new int[rows.length];
    int size = 0;
    for (int row : rows) {
      if (TreeNode.passes(split.feature(), split.value(), columns[split.feature()][row])
          == passing) {
        side[size++] = row;
      }
    }
    return Arrays.copyOf(side, size);
  }

  private static double gini(int hosts, int nat) {
    return (double) nat * (hosts - nat) / hosts;
  }

  private static void swap(int[] values, int i, int j) {
    int held = values[i];
    values[i] = values[j];
    values[j] = held;
  }
}
