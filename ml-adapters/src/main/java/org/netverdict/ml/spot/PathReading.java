package org.netverdict.ml.spot;

import static org.netverdict.core.event.TcpMetric.BACKLOG;
import static org.netverdict.core.event.TcpMetric.CONNECTIONS;
import static org.netverdict.core.event.TcpMetric.CWND_BYTES;
import static org.netverdict.core.event.TcpMetric.FIRST_HOP_LOSS;
import static org.netverdict.core.event.TcpMetric.FIRST_HOP_PROBES;
import static org.netverdict.core.event.TcpMetric.LOSS;
import static org.netverdict.core.event.TcpMetric.RTT_MS;
import static org.netverdict.core.event.TcpMetric.RWND_BYTES;
import static org.netverdict.core.event.TcpMetric.RWND_LIMITED;
import static org.netverdict.core.event.TcpMetric.SEND_QUEUE_BYTES;
import static org.netverdict.core.event.TcpMetric.SILENCE_MS;
import static org.netverdict.core.event.TcpMetric.THROUGHPUT_MBPS;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.TcpMetric;

/** A path's measurements over one interval, or their mean over several. Missing ones are NaN. */
@SuppressWarnings("EnumOrdinal")
public final class PathReading {
  private static final TcpMetric[] ALL = TcpMetric.values();
  static final int METRICS = ALL.length;

  private static final double FIRST_WINDOW_BYTES = 60_000;
  private static final double IDLE_MBPS = 0.01;
  private static final double PROBE_MEMORY_SECONDS = 6;

  public long millis;
  double[] values = new double[METRICS];

  /** The first-hop probes of the transfer so far, and those lost. Older ones count for less. */
  public double probes;

  public double lostProbes;

  /** The share of the time that was spent in samples with any loss. */
  double lossy;

  /** The class that the model gave to the window that ends here; negative until it is scored. */
  public int vote = -1;

  boolean learnt;

  static PathReading of(PathSample sample) {
    PathReading reading = new PathReading();
    reading.millis = sample.millis();
    reading.values = sample.values().clone();
    if (!reading.has(RWND_LIMITED) && reading.has(RWND_BYTES) && reading.has(CWND_BYTES)) {
      reading.set(RWND_LIMITED, reading.fillsWindow() ? 1 : 0);
    }
    if (!reading.has(CONNECTIONS)) {
      reading.set(CONNECTIONS, 1);
    }
    reading.noteLoss();

    return reading;
  }

  public static PathReading mean(List<PathReading> readings) {
    ReadingAverage totals = new ReadingAverage();
    readings.forEach(totals::add);
    return totals.mean();
  }

  PathReading copy() {
    PathReading copy = new PathReading();
    copy.millis = millis;
    copy.values = values.clone();
    copy.probes = probes;
    copy.lostProbes = lostProbes;
    copy.lossy = lossy;
    copy.vote = vote;
    copy.learnt = learnt;
    return copy;
  }

  public double get(TcpMetric metric) {
    return values[metric.ordinal()];
  }

  public boolean has(TcpMetric metric) {
    return !Double.isNaN(get(metric));
  }

  public void set(TcpMetric metric, double value) {
    values[metric.ordinal()] = value;
  }

  /** Carries on the count of probes, which needs longer than a vote to show a loss of 1%. */
  void countProbes(@Nullable PathReading before) {
    probes = has(FIRST_HOP_LOSS) && has(FIRST_HOP_PROBES) ? get(FIRST_HOP_PROBES) : 0;
    lostProbes = probes > 0 ? probes * get(FIRST_HOP_LOSS) : 0;
    if (before != null) {
      double kept = Math.max(0, 1 - (millis - before.millis) / 1000.0 / PROBE_MEMORY_SECONDS);
      probes += kept * before.probes;
      lostProbes += kept * before.lostProbes;
    }
  }

  /** Takes in another connection of the same path and moment. An idle one counts for nothing. */
  void merge(PathReading other) {
    if (other.isIdle()) {
      return;
    }
    vote = -1;
    if (isIdle()) {
      values = other.values;
      lossy = other.lossy;
      return;
    }
    double theirs = other.get(THROUGHPUT_MBPS) + IDLE_MBPS;
    double share = theirs / (theirs + get(THROUGHPUT_MBPS) + IDLE_MBPS);
    for (TcpMetric metric : ALL) {
      if (other.has(metric)) {
        set(metric, has(metric) ? joined(metric, other.get(metric), share) : other.get(metric));
      }
    }
    noteLoss();
  }

  private double joined(TcpMetric metric, double other, double share) {
    double own = get(metric);
    return switch (metric) {
      case THROUGHPUT_MBPS, CONNECTIONS, CWND_BYTES, RWND_BYTES, SEND_QUEUE_BYTES -> own + other;
      case MIN_RTT_MS, SILENCE_MS -> Math.min(own, other);
      case INTER_ARRIVAL_MS -> 1 / (1 / own + 1 / other);
      default -> own + share * (other - own);
    };
  }

  double inFlight() {
    return get(THROUGHPUT_MBPS) * get(RTT_MS) * 125;
  }

  double windowUse() {
    return inFlight() / (get(RWND_BYTES) < get(CWND_BYTES) ? get(RWND_BYTES) : get(CWND_BYTES));
  }

  /** A receiver widens its first window only as needed, so a small one need not be the limit. */
  private boolean fillsWindow() {
    double window = get(RWND_BYTES);
    return window <= get(CWND_BYTES)
        && (window < FIRST_WINDOW_BYTES * (has(CONNECTIONS) ? get(CONNECTIONS) : 1)
            || !(inFlight() < window / 2));
  }

  public void noteLoss() {
    lossy = get(LOSS) > 0 ? 1 : 0;
  }

  private boolean isIdle() {
    return get(BACKLOG) == 0 && get(THROUGHPUT_MBPS) < IDLE_MBPS;
  }
}
