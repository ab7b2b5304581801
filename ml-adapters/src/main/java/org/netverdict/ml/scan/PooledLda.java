package org.netverdict.ml.scan;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weka.classifiers.AbstractClassifier;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/**
 * The conventional LDA, with one covariance for all classes. Weka fits it, but its own classifier
 * can neither be saved nor leave out a missing feature.
 */
public final class PooledLda extends AbstractClassifier {
  private static final long serialVersionUID = 1;

  private Discriminant[] againstFirst = {};

  @Override
  public void buildClassifier(Instances data) {
    List<List<double[]>> byClass =
        IntStream.range(0, data.numClasses())
            .mapToObj(label ->
                data.stream()
                    .filter(row -> row.classValue() == label)
                    .map(PooledLda::features)
                    .toList())
            .toList();
    againstFirst = new Discriminant[byClass.size()];
    Arrays.setAll(
        againstFirst,
        label ->
            new Discriminant(
                byClass.get(label),
                byClass.getFirst(),
                IntStream.range(1, byClass.size())
                    .filter(other -> other != label)
                    .mapToObj(byClass::get)
                    .toList()));
  }

  @Override
  public double[] distributionForInstance(Instance row) {
    return Utils.logs2probs(
        Stream.of(againstFirst).mapToDouble(model -> model.score(features(row))).toArray());
  }

  private static double[] features(Instance row) {
    return Arrays.copyOf(row.toDoubleArray(), row.classIndex());
  }
}
