package org.netverdict.ml.spot;

import java.util.Arrays;
import org.netverdict.core.event.TcpMetric;
import org.netverdict.core.event.TcpSample;

/** A sample's measurements as they came, in little room. Missing ones are NaN. */
@SuppressWarnings({"ArrayRecordComponent", "EnumOrdinal"})
record PathSample(long millis, double[] values) {
  static PathSample of(TcpSample sample) {
    double[] values = new double[PathReading.METRICS];
    Arrays.fill(values, Double.NaN);
    sample.metrics().forEach((metric, value) -> values[metric.ordinal()] = value);
    return new PathSample(sample.time().toEpochMilli(), values);
  }

  long second() {
    return Math.floorDiv(millis, 1000);
  }

  /** Tells whether the sample could begin a transfer. */
  boolean isActive() {
    return values[TcpMetric.THROUGHPUT_MBPS.ordinal()] >= Transfer.IDLE_MBPS
        || values[TcpMetric.BACKLOG.ordinal()] > 0;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof PathSample same
        && millis == same.millis
        && Arrays.equals(values, same.values);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(millis);
  }
}
