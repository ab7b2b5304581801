package org.netverdict.ml.ddos;

import weka.classifiers.AbstractClassifier;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Calls a count above a fixed level an attack: the trivial baseline, and what two clusters come to.
 */
public final class FixedThreshold extends AbstractClassifier {
  private static final long serialVersionUID = 1;

  private double level;

  public FixedThreshold(double level) {
    this.level = level;
  }

  /** Chooses the level with the fewest errors. */
  @Override
  public void buildClassifier(Instances data) {
    Instances rows = new Instances(data);
    rows.sort(0);
    int errors = 0;
    int fewest = 0;
    level = rows.get(0).value(0) - 1;
    for (int i = 0; i < rows.size(); i++) {
      errors += rows.get(i).classValue() == 1 ? 1 : -1;
      double next = i + 1 < rows.size() ? rows.get(i + 1).value(0) : rows.get(i).value(0) + 1;
      if (errors < fewest && next > rows.get(i).value(0)) {
        fewest = errors;
        level = (rows.get(i).value(0) + next) / 2;
      }
    }
  }

  @Override
  public double classifyInstance(Instance row) {
    return row.value(0) > level ? 1 : 0;
  }
}
