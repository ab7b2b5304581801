package org.netverdict.app.console;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.netverdict.app.report.Report;
import org.netverdict.core.Results;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;

/**
 * What pictures need beside an incident's own verdicts: the latest chart points, and all terminals
 * of the latest troubled scans. They are kept in memory only. Thread-safe.
 */
final class RecentResults {
  private static final int POINTS_EACH = 1_500;
  private static final int MOST_POINTS = 100_000;
  private static final int MOST_TERMINALS = 20_000;

  /** One point of a curve. */
  record ChartPoint(String series, Instant time, Map<String, Double> values) {}

  /** What a scan found of one terminal. */
  record ScannedTerminal(Subject subject, Map<String, Object> evidence) {}

  private final SequencedMap<String, Deque<ChartPoint>> curves = new LinkedHashMap<>();
  private final SequencedMap<String, List<ScannedTerminal>> scans = new LinkedHashMap<>();
  private int points;
  private int terminals;

  synchronized void add(Results results) {
    for (SeriesPoint point : results.points()) {
      String subject = point.subject().toString();
      Deque<ChartPoint> curve = curves.computeIfAbsent(subject, _ -> new ArrayDeque<>(2));
      curves.putLast(subject, curve);
      curve.add(new ChartPoint(point.series(), point.time(), point.values()));
      if (curve.size() > POINTS_EACH) {
        curve.remove();
      } else {
        points++;
      }
    }
    while (points > MOST_POINTS) {
      points -= curves.pollFirstEntry().getValue().size();
    }
    addScans(results.verdicts());
  }

  synchronized List<ChartPoint> curves(String subject) {
    Deque<ChartPoint> curve = curves.get(subject);
    return curve == null
        ? List.of()
        : curve.stream().sorted(Comparator.comparing(ChartPoint::time)).toList();
  }

  synchronized List<ScannedTerminal> terminals(Verdict verdict) {
    return List.copyOf(scans.getOrDefault(Report.scanOf(verdict), List.of()));
  }

  private void addScans(List<Verdict> verdicts) {
    for (Verdict verdict : verdicts) {
      if (!verdict.quiet() && !Report.scanOf(verdict).isEmpty()) {
        scans.computeIfAbsent(Report.scanOf(verdict), _ -> new ArrayList<>());
      }
    }
    for (Verdict verdict : verdicts) {
      List<ScannedTerminal> scan = scans.get(Report.scanOf(verdict));
      if (scan != null) {
        scan.add(new ScannedTerminal(verdict.subject(), verdict.evidence()));
        terminals++;
      }
    }
    while (terminals > MOST_TERMINALS) {
      terminals -= scans.pollFirstEntry().getValue().size();
    }
  }
}
