package org.netverdict.app.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.netverdict.connectors.json.Document;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.Subject;

/** The chart points of a run, in bounded memory. */
final class Curves {
  static final int MAX_POINTS = 200_000;

  private record Name(String series, Subject subject) {}

  private final Map<Name, List<SeriesPoint>> curves = new LinkedHashMap<>();
  private final Set<Subject> wanted = new HashSet<>();
  private int points;

  /** Notes that the subject has a verdict, so that its curves will be drawn. */
  void want(Subject subject) {
    if (wanted.size() <= Report.MAX_VERDICTS) {
      wanted.add(subject);
    }
  }

  void add(SeriesPoint point) {
    curves
        .computeIfAbsent(new Name(point.series(), point.subject()), _ -> new ArrayList<>())
        .add(point);
    if (++points > MAX_POINTS) {
      dropUnwanted();
      while (points > MAX_POINTS * 3 / 4) {
        curves.replaceAll((name, curve) -> halved(curve));
        curves.values().removeIf(List::isEmpty);
        count();
      }
    }
  }

  private void dropUnwanted() {
    curves.keySet().removeIf(name -> !wanted.contains(name.subject()));
    count();
  }

  private void count() {
    points = curves.values().stream().mapToInt(List::size).sum();
  }

  /** Keeps the higher point of each pair, so that peaks survive. */
  private static List<SeriesPoint> halved(List<SeriesPoint> curve) {
    List<SeriesPoint> kept = new ArrayList<>();
    for (int i = 0; i + 1 < curve.size(); i += 2) {
      kept.add(
          Collections.max(curve.subList(i, i + 2), Comparator.comparingDouble(Curves::height)));
    }
    return kept;
  }

  private static double height(SeriesPoint point) {
    return point.values().values().stream().mapToDouble(value -> value).sum();
  }

  /** Returns the wanted curves by subject and series, each a list of [milliseconds, values]. */
  Document document() {
    dropUnwanted();
    Map<Subject, Map<String, Object>> bySubject = new LinkedHashMap<>();
    curves.forEach((name, curve) ->
        bySubject
            .computeIfAbsent(name.subject(), _ -> new LinkedHashMap<>())
            .put(
                name.series(),
                curve.stream()
                    .sorted(Comparator.comparing(SeriesPoint::time))
                    .map(point -> List.of(point.time().toEpochMilli(), point.values()))
                    .toList()));
    Document document = new Document();
    document.put("subjects", bySubject);
    return document;
  }
}
