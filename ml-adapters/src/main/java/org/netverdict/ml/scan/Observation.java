package org.netverdict.ml.scan;

import org.netverdict.core.event.HostScan;

/**
 * One terminal's scan beside what is usual for it.
 *
 * @param sample its mean is NaN unless the terminal itself answered and was timed
 * @param lossy whether it lost too much for its delay to be a longer route
 */
record Observation(
    HostScan scan,
    String cell,
    Answers answers,
    Sample sample,
    Yardstick yardstick,
    boolean lossy) {
  boolean isTimed() {
    return sample.isTimed();
  }

  double[] features() {
    return yardstick.features(sample);
  }
}
