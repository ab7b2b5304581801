package org.netverdict.ml.model;

import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;

/** Scores rows of features with a trained Weka classifier. One thread at a time. */
public final class Predictor {
  private final Classifier classifier;
  private final Instances header;

  public Predictor(Classifier classifier, Schema schema) {
    this.classifier = classifier;
    this.header = schema.dataset("scoring");
  }

  public Classifier classifier() {
    return classifier;
  }

  /** The probability of each class, in the schema's order. NaN is a missing feature. */
  public double[] distribution(double[] features) {
    Instance row = Schema.row(features, -1);
    row.setDataset(header);
    try {
      return classifier.distributionForInstance(row);
    } catch (Exception e) {
      throw new ModelException(
          classifier.getClass().getSimpleName()
              + " could not score these features: "
              + e.getMessage(),
          e);
    }
  }
}
