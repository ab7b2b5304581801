package org.netverdict.ml.scan;

import org.netverdict.core.event.HostScan;

/**
 * One terminal's scan beside what is usual for it.
 *
 * @param sample its mean is NaN unless the terminal itself answered and was timed
 * @param lossy whether it lost too much for its delay to be a longer route
 */
public record ScanObservation(
    HostScan scan,
    String cell,
    ProbeCounts answers,
    RttSample sample,
    ScanBaseline baseline,
    boolean lossy) {
  public boolean isTimed() {
    return sample.isTimed();
  }

  public double[] features() {
    return baseline.features(sample);
  }
}
