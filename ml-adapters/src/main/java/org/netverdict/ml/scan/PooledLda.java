package org.netverdict.ml.scan;

import java.util.Arrays;
import java.util.stream.Stream;
import weka.classifiers.AbstractClassifier;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** Scores with the {@code lda} models that release 0.1.0 trained, whose files name this class. */
public final class PooledLda extends AbstractClassifier {
  private static final long serialVersionUID = 1;

  private Discriminant[] againstFirst = {};

  @Override
  public void buildClassifier(Instances data) {
    throw new UnsupportedOperationException("use weka.classifiers.functions.LDA");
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
