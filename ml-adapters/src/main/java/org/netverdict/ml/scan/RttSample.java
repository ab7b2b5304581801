package org.netverdict.ml.scan;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.netverdict.core.event.HostScan;

/**
 * The paper's five measurements of one terminal, or what is usual for them. NaN where unknown.
 *
 * @param deviation the root of the jitter, in milliseconds like the round-trip times
 * @param loss the share of probes lost
 */
public record RttSample(double mean, double deviation, double max, double min, double loss) {
  static RttSample of(HostScan.Timing timing, double loss) {
    return new RttSample(
        timing.meanMs(), Math.sqrt(timing.jitter()), timing.maxMs(), timing.minMs(), loss);
  }

  boolean isTimed() {
    return !Double.isNaN(mean);
  }

  /** Each measurement's quantile over the samples that have it. */
  static RttSample quantile(List<RttSample> samples, double rank) {
    return new RttSample(
        quantile(samples, RttSample::mean, rank),
        quantile(samples, RttSample::deviation, rank),
        quantile(samples, RttSample::max, rank),
        quantile(samples, RttSample::min, rank),
        quantile(samples, RttSample::loss, rank));
  }

  /** Rounds the rank down, so that of two samples the quicker one is the median. */
  static double quantile(
      List<RttSample> samples, ToDoubleFunction<RttSample> measurement, double rank) {
    double[] values = new double[samples.size()];
    int known = 0;
    for (RttSample sample : samples) {
      values[known] = measurement.applyAsDouble(sample);
      known += Double.isNaN(values[known]) ? 0 : 1;
    }
    Arrays.sort(values, 0, known);
    return known == 0 ? Double.NaN : values[(int) ((known - 1) * rank)];
  }
}
