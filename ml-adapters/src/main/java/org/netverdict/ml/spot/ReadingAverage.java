package org.netverdict.ml.spot;

import static org.netverdict.core.event.TcpMetric.FIRST_HOP_LOSS;
import static org.netverdict.core.event.TcpMetric.FIRST_HOP_PROBES;
import static org.netverdict.core.event.TcpMetric.INTERVAL_S;
import static org.netverdict.core.event.TcpMetric.LOSS;
import static org.netverdict.core.event.TcpMetric.SEGMENT_FILL;
import static org.netverdict.core.event.TcpMetric.THROUGHPUT_MBPS;

import java.util.Arrays;

/** Averages readings: a loss by the packets behind it, and everything else by time. */
@SuppressWarnings("EnumOrdinal")
final class ReadingAverage {
  private double lossy;
  private double[] sums = new double[PathReading.METRICS];
  private double[] weights = new double[PathReading.METRICS];

  ReadingAverage copy() {
    ReadingAverage copy = new ReadingAverage();
    copy.lossy = lossy;
    copy.sums = sums.clone();
    copy.weights = weights.clone();
    return copy;
  }

  void add(PathReading reading) {
    double seconds = reading.get(INTERVAL_S);
    lossy += seconds * reading.lossy;
    for (int i = 0; i < sums.length; i++) {
      double weight = seconds;
      if (i == LOSS.ordinal() || i == SEGMENT_FILL.ordinal()) {
        weight *= reading.get(THROUGHPUT_MBPS) + 0.01;
      } else if (i == FIRST_HOP_LOSS.ordinal() && reading.has(FIRST_HOP_PROBES)) {
        weight = reading.get(FIRST_HOP_PROBES);
      }
      if (!Double.isNaN(reading.values[i])) {
        sums[i] += weight * reading.values[i];
        weights[i] += weight;
      }
    }
  }

  double seconds() {
    return weights[INTERVAL_S.ordinal()];
  }

  /** Lets what has been added count for no more than this much time. */
  void fadeTo(double seconds) {
    double share = Math.min(1, seconds / seconds());
    lossy *= share;
    for (int i = 0; i < sums.length; i++) {
      sums[i] *= share;
      weights[i] *= share;
    }
  }

  PathReading mean() {
    PathReading mean = new PathReading();
    Arrays.setAll(mean.values, i -> sums[i] / weights[i]);
    mean.lossy = lossy / seconds();
    return mean;
  }
}
