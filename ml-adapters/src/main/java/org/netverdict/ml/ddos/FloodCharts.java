package org.netverdict.ml.ddos;

import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Step;

/** Chart points of traffic and baseline, within a budget for each minute of event time. */
final class FloodCharts {
  /** All traffic to the busiest hosts. */
  static final String ALL_TRAFFIC = "ddos";

  /** The flood alone, for subjects under attack. */
  static final String FLOOD = "ddos_flood";

  private static final int POINTS_A_MINUTE = 120;

  private long minute;
  private int points;

  static SeriesPoint point(
      String series, Subject subject, long second, double rate, double baseline) {
    return new SeriesPoint(
        series,
        subject,
        Instant.ofEpochSecond(second),
        new TreeMap<>(Map.of("rate", rate, "baseline", baseline)));
  }

  void add(SeriesPoint point, Step step) {
    long now = Math.floorDiv(step.second(), 60);
    points = now == minute ? points + 1 : 1;
    minute = now;
    if (points <= POINTS_A_MINUTE) {
      step.chart(point);
    }
  }
}
