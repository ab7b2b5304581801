package org.netverdict.ml.spot;

import static org.netverdict.core.event.TcpMetric.BACKLOG;
import static org.netverdict.core.event.TcpMetric.CWND_BYTES;
import static org.netverdict.core.event.TcpMetric.RWND_BYTES;
import static org.netverdict.core.event.TcpMetric.RWND_LIMITED;
import static org.netverdict.core.event.TcpMetric.THROUGHPUT_MBPS;

import java.util.Arrays;
import java.util.List;
import org.netverdict.core.event.TcpMetric;
import org.netverdict.core.event.TcpSample;

/** A path's measurements over one interval, or their mean over several. Missing ones are NaN. */
@SuppressWarnings("EnumOrdinal")
final class Reading {
  static final int METRICS = TcpMetric.values().length;

  long millis;
  double[] values = new double[METRICS];

  /** The throughput of the connection whose other measurements stand for the path. */
  double heaviest;

  /** The class that the model gave to the window that ends here; negative until it is scored. */
  int vote = -1;

  boolean learnt;

  static Reading of(TcpSample sample) {
    Reading reading = new Reading();
    reading.millis = sample.time().toEpochMilli();
    Arrays.fill(reading.values, Double.NaN);
    sample.metrics().forEach(reading::set);
    if (!reading.has(RWND_LIMITED) && reading.has(RWND_BYTES) && reading.has(CWND_BYTES)) {
      reading.set(RWND_LIMITED, reading.get(RWND_BYTES) <= reading.get(CWND_BYTES) ? 1 : 0);
    }
    reading.heaviest = reading.get(THROUGHPUT_MBPS);
    return reading;
  }

  static Reading mean(List<Reading> readings) {
    Totals totals = new Totals();
    readings.forEach(totals::add);
    return totals.mean();
  }

  double get(TcpMetric metric) {
    return values[metric.ordinal()];
  }

  boolean has(TcpMetric metric) {
    return !Double.isNaN(get(metric));
  }

  void set(TcpMetric metric, double value) {
    values[metric.ordinal()] = value;
  }

  /** Takes in another connection of the same path and moment. */
  void merge(Reading other) {
    double total = get(THROUGHPUT_MBPS) + other.heaviest;
    if (other.heaviest > heaviest || (other.heaviest == heaviest && get(BACKLOG) == 0)) {
      values = other.values;
      heaviest = other.heaviest;
    }
    set(THROUGHPUT_MBPS, total);
    vote = -1;
  }
}
