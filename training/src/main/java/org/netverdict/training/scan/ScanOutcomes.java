package org.netverdict.training.scan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Results;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.analysis.Share;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.facts.TerminalScan;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.state.State;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.scan.CellScan;
import org.netverdict.ml.scan.ScanAnalysis;
import org.netverdict.ml.scan.ScanAnalysisType;
import org.netverdict.ml.scan.ScanObservation;
import org.netverdict.ml.scan.ScanScorer;
import org.netverdict.training.model.MethodResult;
import org.netverdict.training.model.Predictions;
import org.netverdict.training.model.Table;
import org.netverdict.training.model.TrainingRequest;

/** One method's outcomes on test scans, from a real pipeline, beside their labels. */
final class ScanOutcomes {
  /** A terminal is measurably affected if it is lossy, or slow by its cell's trivial threshold. */
  private record Judged(
      String label, String outcome, TerminalScan finding, boolean measurable, boolean named) {
    boolean isExplainable() {
      return finding.answered() || !(label.equals("low_snr") || label.equals("congestion"));
    }
  }

  private final String name;
  private final TrainingRequest request;
  private final List<Judged> judged = new ArrayList<>();

  ScanOutcomes(String name, TrainingRequest request) {
    this.name = name;
    this.request = request;
  }

  ScanOutcomes judge(List<HostScan> test, ScanScorer scorer) {
    double added = request.number("add_rtt_ms", 0, 0, 10_000);
    List<HostScan> scans = test.stream().map(scan -> delayed(scan, added)).toList();
    Map<String, RttLimit> limits =
        scans.stream()
            .collect(
                Collectors.groupingBy(
                    scan -> CellScan.cellOf(scan, Site.DEFAULT),
                    Collectors.collectingAndThen(Collectors.toList(), RttLimit::of)));
    BiConsumer<ScanObservation, Decision> listener =
        (seen, decision) -> {
          if (!seen.result().label().isEmpty()) {
            boolean measurable =
                seen.result().counts().silent() > 0
                    || Objects.requireNonNull(limits.get(seen.cell())).score(seen).normal() < 0;
            judged.add(
                new Judged(
                    seen.result().label(),
                    outcome(decision),
                    (TerminalScan) decision.fact(),
                    measurable,
                    decision.outcome().equals(outcome(decision))));
          }
        };
    if (request.choice("history", "yes", "no").equals("yes")) {
      run(scans, scorer, listener);
    } else {
      for (List<CellScan> round : CellScan.rounds(scans, Site.DEFAULT)) {
        run(round.stream().flatMap(cell -> cell.scans().stream()).toList(), scorer, listener);
      }
    }
    return this;
  }

  MethodResult result() {
    List<Judged> counted = judged.stream().filter(Judged::isExplainable).toList();
    List<String> classes =
        Stream.concat(ScanLearner.OUTCOMES.stream(), counted.stream().map(Judged::outcome))
            .distinct()
            .filter(outcome ->
                counted.stream()
                    .anyMatch(one -> one.label().equals(outcome) || one.outcome().equals(outcome)))
            .toList();
    Predictions predictions = new Predictions(classes);
    for (Judged one : counted) {
      predictions.add(
          classes.indexOf(one.label()),
          classes.indexOf(one.outcome()),
          classes.stream().mapToDouble(outcome -> rank(outcome, one)).toArray());
    }
    return predictions.result(name);
  }

  static Table recallBySymptom(List<ScanOutcomes> trials) {
    Table table =
        Table.of(
            "Recall by what a terminal shows",
            "method",
            "low_snr, slower or lossy",
            "low_snr, silent ones too",
            "congestion, silent ones too",
            "low_snr, with no rescan",
            "congestion, with no rescan");
    for (ScanOutcomes trial : trials) {
      table.add(
          trial.name,
          trial.recall("low_snr", one -> one.finding().answered() && one.measurable()),
          trial.recall("low_snr", one -> true),
          trial.recall("congestion", one -> true),
          trial.named("low_snr"),
          trial.named("congestion"));
    }
    return table;
  }

  private double recall(String label, Predicate<Judged> which) {
    return judged.stream()
        .filter(one -> one.label().equals(label) && which.test(one))
        .mapToInt(one -> one.outcome().equals(label) ? 1 : 0)
        .average()
        .orElse(Double.NaN);
  }

  private double named(String label) {
    return judged.stream()
        .filter(one -> one.label().equals(label) && one.isExplainable())
        .mapToInt(one -> one.named() && one.outcome().equals(label) ? 1 : 0)
        .average()
        .orElse(Double.NaN);
  }

  /**
   * The paper names a cause at first sight, so there the likely cause of a doubtful scan counts.
   */
  private static String outcome(Decision decision) {
    if (((TerminalScan) decision.fact()).answeredBefore()
        || !decision.outcome().equals("degraded")) {
      return decision.outcome();
    }
    return decision.toVerdict("", "").evidence().get("likely") instanceof String likely
        ? likely
        : decision.outcome();
  }

  /** Orders terminals for a class's ROC curve, by the figures that the rules decide it on. */
  private static double rank(String outcome, Judged one) {
    TerminalScan finding = one.finding();
    double normal =
        Double.isNaN(finding.dScore())
            ? 0.5
            : (1 + finding.dScore() / (1 + Math.abs(finding.dScore()))) / 2;
    double share = (double) finding.dCount() / Math.max(1, finding.terminals());
    return switch (outcome) {
      case "normal" -> normal * (1 - share);
      case "low_snr" -> (1 - normal) * (1 - share);
      case "congestion" -> share;
      default -> one.outcome().equals(outcome) ? 1 : 0;
    };
  }

  private void run(
      List<HostScan> scans, ScanScorer scorer, BiConsumer<ScanObservation, Decision> listener) {
    AnalysisType type =
        new AnalysisType() {
          @Override
          public String name() {
            return ScanAnalysisType.NAME;
          }

          @Override
          public Analysis start(Site site, State state, @Nullable Path model) {
            return new ScanAnalysis(site, state, () -> scorer, listener, Share.WHOLE);
          }
        };
    Pipeline pipeline =
        new Pipeline(
            Site.DEFAULT, State.inMemory(), request.rules().get(), Map.of(), List.of(type));
    for (Results results : List.of(pipeline.accept(scans), pipeline.finish())) {
      if (!results.faults().isEmpty()) {
        throw new ModelException(name + " failed: " + results.faults().get(0).reason());
      }
    }
  }

  private static HostScan delayed(HostScan scan, double milliseconds) {
    HostScan.Timing timing = scan.timing();
    return scan.with(
        new HostScan.Timing(
            timing.meanMs() + milliseconds,
            timing.minMs() + milliseconds,
            timing.maxMs() + milliseconds,
            timing.jitter(),
            timing.sent(),
            timing.answered()),
        scan.label());
  }
}
