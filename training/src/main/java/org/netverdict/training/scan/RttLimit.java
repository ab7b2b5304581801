package org.netverdict.training.scan;

import java.util.List;
import org.netverdict.core.ModelId;
import org.netverdict.core.event.HostScan;
import org.netverdict.ml.scan.ScanObservation;
import org.netverdict.ml.scan.ScanScorer;
import weka.core.Utils;

/** The trivial baseline: abnormal above the normal terminals' mean RTT plus four deviations. */
record RttLimit(double limitMs) implements ScanScorer {
  static RttLimit of(List<HostScan> scans) {
    double[] normal =
        scans.stream()
            .filter(scan -> scan.label().equals("normal"))
            .mapToDouble(scan -> scan.timing().meanMs())
            .filter(Double::isFinite)
            .toArray();
    return new RttLimit(
        Utils.mean(normal) + (normal.length > 1 ? 4 * Math.sqrt(Utils.variance(normal)) : 0));
  }

  @Override
  public Scores score(ScanObservation seen) {
    return new Scores(limitMs - seen.sample().mean(), Double.NaN);
  }

  @Override
  public ModelId id() {
    return new ModelId("mean + 4 sd", "");
  }
}
