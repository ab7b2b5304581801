package org.netverdict.ml.ddos;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.ModelId;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.Subject;

/** One incident: the span and the size of the windows that the rules called an attack. */
final class Attack {
  private static final int OPENING_SECONDS = 30;

  long start;
  long end;

  /** The later of the attack's end and the report that last showed it. */
  long heard;

  /** How many seconds late its reports come. Its timers run that much behind the step. */
  long lag;

  /** The second of the latest traffic before which the rules were asked whether it had ended. */
  long askedAt;

  long longestPause;
  long reportingGap;
  double openingRate;
  double peakRate;
  private double baseline;
  private String kind = "";
  private String title = "";
  private String unit = "";
  private List<Double> recent = List.of();
  private double recentStep;
  private long chartedUntil;
  @Nullable ModelId model;

  static Attack startingAt(long second) {
    Attack attack = new Attack();
    attack.start = second;
    attack.end = second;
    attack.chartedUntil = second;
    return attack;
  }

  /** Adds a window that was reported so many seconds late. */
  void extend(Surge surge, long lateSeconds) {
    Surge.Course course = surge.course();
    double rate = surge.size().rate();
    if (course.end() >= end) {
      recent = course.recent();
      recentStep = course.recentStep();
      lag = Math.max(lag, lateSeconds);
    }
    reportingGap = Math.max(reportingGap, course.reportingGap());
    longestPause = Math.max(longestPause, course.start() - end);
    start = Math.min(start, course.start());
    end = Math.max(end, course.end());
    heard = Math.max(heard, Math.max(end, course.time().getEpochSecond()));
    if (course.start() - start < OPENING_SECONDS) {
      openingRate = Math.max(openingRate, rate);
    }
    if (rate > peakRate) {
      peakRate = rate;
      baseline = surge.size().baseline();
      kind = surge.word();
      title = surge.title();
      unit = surge.unit();
    }
    model = surge.score().model();
  }

  /**
   * FloodCharts, once each, the intervals that lie so many seconds before the end and so are whole.
   */
  void chart(Subject victim, long settledSeconds, Consumer<SeriesPoint> points) {
    long step = (long) Math.ceil(recentStep);
    long last = Math.floorDiv(end - 1, step) * step;
    for (int i = 0; i < recent.size(); i++) {
      long opens = last - (recent.size() - 1L - i) * step;
      if (opens + step > chartedUntil
          && (opens <= last - settledSeconds || recent.size() - i == RecentRates.LENGTH)) {
        points.accept(FloodCharts.point(FloodCharts.FLOOD, victim, opens, recent.get(i), baseline));
        chartedUntil = opens + step;
      }
    }
  }

  Map<String, Object> evidence(boolean outbound) {
    Map<String, Object> evidence = new LinkedHashMap<>();
    evidence.put("kind", kind);
    evidence.put("flood", title);
    evidence.put("direction", outbound ? "outbound" : "inbound");
    evidence.put("attack_start", Instant.ofEpochSecond(start));
    evidence.put("attack_end", Instant.ofEpochSecond(end));
    evidence.put("duration_s", end - start);
    evidence.put("peak_rate", peakRate);
    evidence.put("unit", unit);
    if (!outbound) {
      evidence.put("baseline", baseline);
      evidence.put("recent_rate", recent);
      evidence.put("recent_step_s", recentStep);
      evidence.put("recent_end", RecentRates.endOfInterval(end, recentStep));
    }
    return evidence;
  }
}
