package org.netverdict.ml.spot;

import static org.netverdict.core.event.TcpMetric.FIRST_HOP_RTT_MS;
import static org.netverdict.core.event.TcpMetric.MIN_RTT_MS;
import static org.netverdict.core.event.TcpMetric.RTT_MS;

import org.netverdict.core.event.TcpMetric;

/** What a path does when it is healthy and busy. */
public final class PathHistory {
  /** Older transfers fade, so that a slow drift is followed. */
  private static final double MEMORY_SECONDS = 300;

  private ReadingAverage totals = new ReadingAverage();
  private double shortestRtt = Double.NaN;
  private double shortestFirstHop = Double.NaN;

  /** A history's figures, fixed for the windows of one step. */
  public record Usual(PathReading mean, double shortestRtt, double shortestFirstHop) {
    public double get(TcpMetric metric) {
      return mean.get(metric);
    }
  }

  PathHistory copy() {
    PathHistory copy = new PathHistory();
    copy.totals = totals.copy();
    copy.shortestRtt = shortestRtt;
    copy.shortestFirstHop = shortestFirstHop;
    return copy;
  }

  public void add(PathReading reading) {
    totals.add(reading);
    totals.fadeTo(MEMORY_SECONDS);
    shortestRtt = least(shortestRtt, least(reading.get(MIN_RTT_MS), reading.get(RTT_MS)));
    shortestFirstHop = least(shortestFirstHop, reading.get(FIRST_HOP_RTT_MS));
  }

  double seconds() {
    return totals.seconds();
  }

  double shortestRtt() {
    return shortestRtt;
  }

  public Usual usual() {
    // A probe that only ever met a full queue overstates the first hop, which is part of the path.
    double firstHop = shortestRtt < shortestFirstHop ? shortestRtt : shortestFirstHop;
    return new Usual(totals.mean(), shortestRtt, firstHop);
  }

  private static double least(double one, double other) {
    return Double.isNaN(one) || other < one ? other : one;
  }
}
