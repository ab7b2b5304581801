package org.netverdict.training.situation;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;
import org.netverdict.ml.model.Median;
import org.netverdict.ml.situation.SituationModel;
import org.netverdict.ml.situation.Stage;
import org.netverdict.training.model.Table;

/** What an analyst would have been told in each scenario, set against its labels. */
final class VerdictTally {
  final Table verdicts =
      Table.of(
          "Verdicts",
          "scenario",
          "alerts",
          "set aside",
          "verdicts",
          "alerts per verdict",
          "attacked or worse in a labelled minute",
          "compromised",
          "false compromised");
  final Table warnings =
      Table.of(
          "Warnings",
          "scenario",
          "hosts warned",
          "later compromised",
          "median warning minutes",
          "compromised unwarned",
          "later labelled compromised",
          "median minutes to that label");

  void add(Scenario scenario) {
    List<Verdict> compromised = of(scenario, "compromised");
    long found =
        Stream.concat(of(scenario, "attacked").stream(), compromised.stream())
            .filter(verdict -> isLabelled(scenario, verdict))
            .count();
    verdicts.add(
        scenario.name(),
        scenario.alerts,
        scenario.setAside,
        scenario.verdicts.size(),
        scenario.alerts / Math.max(1, scenario.verdicts.size()),
        scenario.labelled ? found : "-",
        compromised.size(),
        scenario.labelled
            ? compromised.stream().filter(verdict -> !isLabelled(scenario, verdict)).count()
            : "-");
    addWarnings(scenario, compromised);
  }

  private void addWarnings(Scenario scenario, List<Verdict> compromised) {
    Map<Subject, Verdict> warned = new TreeMap<>();
    of(scenario, "escalation_expected")
        .forEach(warning -> warned.putIfAbsent(warning.subject(), warning));
    List<Double> toVerdict = new ArrayList<>();
    for (Verdict verdict : compromised) {
      Verdict warning = warned.get(verdict.subject());
      if (warning != null) {
        toVerdict.add(Duration.between(warning.time(), verdict.time()).toSeconds() / 60.0);
      }
    }
    List<Double> toLabel = new ArrayList<>();
    for (Verdict warning : warned.values()) {
      entries(scenario, warning)
          .filter(entry -> entry.label() == Stage.COMPROMISED && entry.minute() > minute(warning))
          .findFirst()
          .ifPresent(entry -> toLabel.add((double) (entry.minute() - minute(warning))));
    }
    warnings.add(
        scenario.name(),
        warned.size(),
        toVerdict.size(),
        median(toVerdict),
        compromised.size() - toVerdict.size(),
        toLabel.size(),
        median(toLabel));
  }

  private static List<Verdict> of(Scenario scenario, String outcome) {
    return scenario.verdicts.stream()
        .filter(verdict ->
            verdict.analysis().equals(SituationModel.ANALYSIS) && verdict.outcome().equals(outcome))
        .toList();
  }

  private static boolean isLabelled(Scenario scenario, Verdict verdict) {
    return entries(scenario, verdict)
        .anyMatch(entry -> entry.minute() == minute(verdict) && entry.label() != Stage.GOOD);
  }

  private static Stream<Scenario.Entry> entries(Scenario scenario, Verdict verdict) {
    return scenario.entries(requireNonNull(verdict.subject().address())).stream();
  }

  private static long minute(Verdict verdict) {
    return Math.floorDiv(verdict.time().getEpochSecond(), 60);
  }

  private static double median(List<Double> values) {
    return Median.of(values.stream().mapToDouble(Double::doubleValue).toArray());
  }
}
