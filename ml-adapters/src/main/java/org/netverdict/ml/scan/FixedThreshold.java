package org.netverdict.ml.scan;

import java.util.List;
import org.netverdict.core.ModelId;
import org.netverdict.core.event.HostScan;
import weka.core.Utils;

/** The trivial baseline: abnormal above the normal terminals' mean RTT plus four deviations. */
record FixedThreshold(double limitMs) implements Scorer {
  static FixedThreshold of(List<HostScan> scans) {
    double[] normal =
        scans.stream()
            .filter(scan -> scan.label().equals("normal"))
            .mapToDouble(scan -> scan.timing().meanMs())
            .filter(Double::isFinite)
            .toArray();
    return new FixedThreshold(
        Utils.mean(normal) + (normal.length > 1 ? 4 * Math.sqrt(Utils.variance(normal)) : 0));
  }

  @Override
  public Scores score(Observation seen) {
    return new Scores(limitMs - seen.sample().mean(), Double.NaN);
  }

  @Override
  public ModelId id() {
    return new ModelId("mean + 4 sd", "");
  }
}
