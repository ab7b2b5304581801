package org.netverdict.training.ddos;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.CountSample;
import org.netverdict.ml.ddos.PastAttack;
import org.netverdict.training.model.Table;

/** Counts what an operator would have seen: floods found, and incidents that were no flood. */
final class IncidentCount {
  /** From counts alone, nothing tells a burst this far over the baseline from a flood. */
  private static final double GREAT_BURST = 20;

  private IncidentCount() {}

  static Table of(List<CountSeries> series, List<Verdict> openings, long pause) {
    Map<Subject, List<Verdict>> byHost =
        openings.stream().collect(Collectors.groupingBy(Verdict::subject));
    Table table =
        Table.of(
            "Incidents, over all rows",
            "host",
            "days",
            "labelled floods",
            "opened in a flood",
            "false",
            "false, over 20 times the baseline");
    for (CountSeries one : series) {
      CountSample first = one.rows().get(0);
      List<PastAttack> floods = one.episodes(one::isAttack, pause);
      List<Verdict> opened = byHost.getOrDefault(first.host(), List.of());
      List<Verdict> unfounded =
          opened.stream()
              .filter(verdict ->
                  floods.stream()
                      .noneMatch(flood ->
                          flood.overlaps(
                              verdict.time().getEpochSecond(),
                              verdict.time().getEpochSecond() + pause)))
              .toList();
      long great =
          unfounded.stream()
              .filter(
                  verdict -> number(verdict, "rate") > GREAT_BURST * number(verdict, "baseline"))
              .count();
      if (!floods.isEmpty() || !opened.isEmpty()) {
        double days =
            Duration.between(first.time(), one.rows().get(one.size() - 1).time()).toSeconds()
                / 86_400.0;
        table.add(
            first.host().toString(),
            days,
            floods.size(),
            opened.size() - unfounded.size(),
            unfounded.size() - great,
            great);
      }
    }
    return table;
  }

  private static double number(Verdict verdict, String key) {
    return verdict.evidence().get(key) instanceof Number number ? number.doubleValue() : Double.NaN;
  }
}
