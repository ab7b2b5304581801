package org.netverdict.training.nat;

import org.netverdict.core.event.PortRange;
import org.netverdict.ml.nat.PortSet;
import weka.classifiers.AbstractClassifier;
import weka.core.Instance;
import weka.core.Instances;

/** The trivial baseline: a host with no open port is a NAT device. */
final class NoOpenPort extends AbstractClassifier {
  private static final long serialVersionUID = 1;

  @Override
  public void buildClassifier(Instances data) {}

  @Override
  public double classifyInstance(Instance row) {
    return PortSet.ALL
            .places()
            .anyMatch(place -> row.value(place) == PortRange.Response.OPEN.number())
        ? 0
        : 1;
  }
}
