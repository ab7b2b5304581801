package org.netverdict.training.ddos;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.netverdict.core.Verdict;
import org.netverdict.ml.ddos.CountFeatures;
import org.netverdict.ml.ddos.DdosType;
import org.netverdict.ml.ddos.FloodModel;
import org.netverdict.ml.ddos.FloodScorer;
import org.netverdict.ml.ddos.FlowFeatures;
import org.netverdict.training.model.Evaluation;
import org.netverdict.training.model.Predictions;
import org.netverdict.training.model.Table;
import org.netverdict.training.model.TrainingRequest;

/**
 * Runs variations of each recording through the analysis and the rules, with a forest that was
 * trained without that recording, or with a given model.
 */
final class FlowEvaluation {
  private static final int VARIATIONS = 20;
  private static final int PROMPT_SECONDS = 3;
  private static final double RATE_TOLERANCE = 0.25;

  private final TrainingRequest request;
  private final Predictions predictions = new Predictions(FlowFeatures.SCHEMA.classes());
  private final Table floods =
      Table.of(
          "Floods",
          "recording",
          "runs",
          "found",
          "within 3 s",
          "rate within 25%",
          "kinds",
          "other subjects");
  private final Table harmless =
      Table.of(
          "Harmless traffic",
          "recording",
          "runs",
          "with a verdict",
          "runs of one direction",
          "of those, with a verdict");

  FlowEvaluation(TrainingRequest request) {
    this.request = request;
  }

  Evaluation run(List<RecordedFlows> recordings) {
    List<RecordedFlows> tested =
        request.test().isEmpty() ? recordings : RecordedFlows.read(request.test(), request);
    FlowTraining training = request.model() == null ? new FlowTraining(recordings, request) : null;
    RecordedScenarios scenarios =
        new RecordedScenarios(
            Stream.concat(recordings.stream(), tested.stream()).toList(), ~request.seed());
    for (RecordedFlows recording : tested) {
      FloodScorer scorer =
          training == null
              ? FloodModel.of(request.model())
              : new FloodModel(
                  request
                      .modelBuilder(DdosType.NAME, DdosTrainer.DEFAULT, CountFeatures.SCHEMA)
                      .classifier(FloodModel.FLOWS, training.without(recording.name()))
                      .build());
      if (recording.victim() != null) {
        measureFlood(recording, scenarios, scorer);
      } else {
        long[] whole = countFalse(scenarios.of(recording, VARIATIONS), scorer);
        long[] halves =
            countFalse(
                recording.isBackground() ? Stream.empty() : scenarios.oneWay(recording), scorer);
        harmless.add(recording.name(), whole[0], whole[1], halves[0], halves[1]);
      }
    }
    return new Evaluation(
        DdosType.NAME,
        List.of(
            training == null
                ? "Every recording is scored by the given model."
                : "Each recording is scored by a forest that was trained without it.",
            "A run is the recording as it is, or at another rate, sampling rate and time-out."
                + " Floods are also laid over the background."),
        List.of(predictions.result("flows")),
        List.of(floods, harmless));
  }

  private void measureFlood(
      RecordedFlows recording, RecordedScenarios scenarios, FloodScorer scorer) {
    int[] counts = new int[5];
    Set<Object> kinds = new TreeSet<>();
    scenarios
        .of(recording, VARIATIONS)
        .forEach(scenario -> {
          List<Verdict> attacks = attacks(scenario, scorer);
          Optional<Verdict> found =
              attacks.stream().filter(verdict -> scenario.isVictim(verdict.subject())).findFirst();
          predictions.add(1, found.isPresent() ? 1 : 0);
          counts[0]++;
          counts[4] +=
              (int)
                  attacks.stream()
                      .filter(verdict ->
                          !scenario.isVictim(verdict.subject())
                              && "inbound".equals(verdict.evidence().get("direction")))
                      .count();
          found.ifPresent(verdict -> {
            double rate = ((Number) requireNonNull(verdict.evidence().get("rate"))).doubleValue();
            counts[1]++;
            counts[2] +=
                verdict.time().getEpochSecond() - FlowScenario.START <= PROMPT_SECONDS ? 1 : 0;
            counts[3] += Math.abs(rate / scenario.rate() - 1) > RATE_TOLERANCE ? 0 : 1;
            kinds.add(verdict.evidence().get("kind"));
          });
        });
    floods.add(
        recording.name(),
        counts[0],
        counts[1],
        counts[2],
        counts[3],
        kinds.stream().map(String::valueOf).collect(Collectors.joining(", ")),
        counts[4]);
  }

  /** Returns how many scenarios there are, and how many of them give an attack. */
  private long[] countFalse(Stream<FlowScenario> scenarios, FloodScorer scorer) {
    List<Boolean> raised = scenarios.map(scenario -> !attacks(scenario, scorer).isEmpty()).toList();
    raised.forEach(attack -> predictions.add(0, attack ? 1 : 0));
    return new long[] {raised.size(), Collections.frequency(raised, true)};
  }

  private List<Verdict> attacks(FlowScenario scenario, FloodScorer scorer) {
    return DdosPipeline.judge(
            Stream.concat(scenario.before().stream(), scenario.event().stream()).toList(),
            scorer,
            request.rules().get())
        .stream()
        .filter(verdict -> verdict.outcome().equals(DdosType.ATTACK))
        .toList();
  }
}
