package org.netverdict.ml.nat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import weka.classifiers.AbstractClassifier;
import weka.core.Instance;
import weka.core.Instances;

/**
 * A random forest on port responses and their shares, as a Weka classifier. Thread-safe once
 * trained.
 */
public final class ResponseForest extends AbstractClassifier {
  private static final long serialVersionUID = 1;
  private static final int TREES = 100;
  private static final int TRIES_WITH_SHARES = 4;

  private final long seed;
  private TreeNode[] trees = {};

  public ResponseForest(long seed) {
    this.seed = seed;
  }

  @Override
  public void buildClassifier(Instances data) {
    Random random = new Random(seed);
    // Shares help on devices like those seen in training and mislead on new ones, so half the trees
    // go without.
    List<TreeGrower> growers =
        List.of(
            new TreeGrower(
                data, Port.ALL.size(), (int) Math.sqrt(Port.ALL.size()), Integer.MAX_VALUE, random),
            new TreeGrower(data, data.classIndex(), TRIES_WITH_SHARES, Integer.MAX_VALUE, random));
    trees = new TreeNode[TREES];
    Arrays.setAll(
        trees,
        tree -> growers.get(tree % 2).grow(random.ints(data.size(), 0, data.size()).toArray()));
  }

  @Override
  public double[] distributionForInstance(Instance row) {
    double[] features = row.toDoubleArray();
    double sum = 0;
    for (TreeNode tree : trees) {
      sum += tree.probability(features);
    }
    return new double[] {1 - sum / trees.length, sum / trees.length};
  }
}
