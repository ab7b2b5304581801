package org.netverdict.ml.spot;

import static org.netverdict.core.event.TcpMetric.AGE_S;
import static org.netverdict.core.event.TcpMetric.INTERVAL_S;
import static org.netverdict.core.event.TcpMetric.THROUGHPUT_MBPS;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.TcpSample;

/** The readings of a path's present transfer, in time order, from the end of its slow start. */
public final class Transfer {
  /** The paper's window. */
  static final double WINDOW_SECONDS = 0.5;

  /**
   * Half a second holds too few packets to measure a loss of 1%, so means also look this far back.
   */
  public static final double CONTEXT_SECONDS = 3;

  private static final double PAUSE_SECONDS = 2;
  private static final double SLOW_START_ROUND_TRIPS = 12;
  private static final double SLOW_START_SECONDS = 1;
  static final double IDLE_MBPS = 0.1;

  /** The paper's step between windows. Finer samples add nothing but work. */
  private static final long FINEST_MILLIS = 20;

  public List<PathReading> readings = new ArrayList<>();

  /** Counts the transfers that this path has had. */
  int number;

  private @Nullable PathReading open;
  private long startMillis;

  /** Tells whether the sample could begin a transfer. */
  public static boolean isActive(TcpSample sample) {
    return PathSample.of(sample).isActive();
  }

  Transfer copy() {
    Transfer copy = new Transfer();
    readings.forEach(reading -> copy.readings.add(reading.copy()));
    copy.number = number;
    copy.open = open == null ? null : copy.readings.getLast();
    copy.startMillis = startMillis;
    return copy;
  }

  /** Takes a sample that has a throughput. Samples of one moment are parallel connections. */
  public void add(TcpSample sample, PathHistory history) {
    add(PathSample.of(sample), history);
  }

  void add(PathSample sample, PathHistory history) {
    PathReading next = PathReading.of(sample);
    PathReading last = open;
    if (last != null && next.millis >= last.millis && next.millis - last.millis < FINEST_MILLIS) {
      if (next.millis == last.millis) {
        fillTimes(next, last.get(INTERVAL_S));
        last.merge(next);
      }
      return;
    }
    double gap = last == null ? Double.NaN : (next.millis - last.millis) / 1000.0;
    double step =
        next.has(INTERVAL_S) || last == null ? next.get(INTERVAL_S) : last.get(INTERVAL_S);
    // A table's first row has no interval, so whatever follows it sets the step.
    boolean continues = gap > 0 && !(gap > Math.max(PAUSE_SECONDS, 3 * step));
    if (!continues) {
      readings.clear();
      startMillis = next.millis;
      number++;
    } else if (last != null && isInSlowStart(last, history)) {
      number += readings.size() > 1 ? 1 : 0;
      readings.clear();
    }
    fillTimes(next, continues ? gap : Double.NaN);
    next.countProbes(continues ? last : null);
    open = next;
    readings.add(next);
  }

  /** Tells whether the readings hold more than requests and keep-alives. */
  boolean carriesData() {
    return PathReading.mean(readings).get(THROUGHPUT_MBPS) >= IDLE_MBPS;
  }

  /** Tells whether the newest reading is past slow start, and with it all the others. */
  public boolean isUnderWay(PathHistory history) {
    return open != null && !isInSlowStart(open, history);
  }

  /** Returns the readings of the given time up to and with the one at {@code end}. */
  List<PathReading> span(int end, double seconds) {
    long from = readings.get(end).millis - Math.round(seconds * 1000);
    int start = end;
    // A reading that only just reaches into the span, by a sampler's jitter, stays out.
    while (start > 0 && readings.get(start - 1).millis > from + FINEST_MILLIS) {
      start--;
    }
    return readings.subList(start, end + 1);
  }

  /**
   * Returns the windows that vote on the one at {@code end}: never just one or two, if there are
   * more.
   */
  public List<PathReading> voters(int end, double seconds) {
    int count = Math.max(span(end, seconds).size(), Math.min(3, end + 1));
    return readings.subList(end + 1 - count, end + 1);
  }

  /** Drops the readings that no later window or vote can need. */
  void trim(double voteSeconds) {
    int scored = 0;
    while (scored + 1 < readings.size() && readings.get(scored + 1).vote >= 0) {
      scored++;
    }
    int needed = voters(scored, Math.max(voteSeconds, CONTEXT_SECONDS)).size();
    readings.subList(0, scored + 1 - needed).clear();
  }

  private void fillTimes(PathReading reading, double seconds) {
    if (!(reading.get(INTERVAL_S) > 0)) {
      reading.set(INTERVAL_S, seconds);
    }
    if (!reading.has(AGE_S)) {
      reading.set(AGE_S, (reading.millis - startMillis) / 1000.0);
    }
  }

  private static boolean isInSlowStart(PathReading reading, PathHistory history) {
    double middle = reading.get(AGE_S) - reading.get(INTERVAL_S) / 2;
    return !(middle >= SLOW_START_SECONDS)
        || middle < SLOW_START_ROUND_TRIPS * history.shortestRtt() / 1000;
  }
}
