package org.netverdict.training.ddos;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.netverdict.ml.ddos.FlowFeatures;
import org.netverdict.training.model.TrainingRequest;
import org.netverdict.training.model.WekaClassifiers;
import weka.classifiers.Classifier;
import weka.core.DenseInstance;
import weka.core.Instances;

/** Trains the forest that scores flows, on real recordings and on simulation of what they lack. */
final class FlowTraining {
  static final String FOREST = "RandomForest -I 40 -K 20";

  private static final int SIMULATED_EVENTS = 20_000;
  private static final int VARIATIONS = 24;

  private final TrainingRequest request;
  private final List<double[]> simulated = new ArrayList<>();
  private final Map<String, List<double[]>> recorded = new LinkedHashMap<>();

  /** Runs all the traffic through the analysis, once. */
  FlowTraining(List<RecordedFlows> recordings, TrainingRequest request) {
    this.request = request;
    FeatureRecorder recorder = new FeatureRecorder(request.rules().get());
    RandomDraws draws = new RandomDraws(request.seed());
    int events = (int) request.number("simulated_events", SIMULATED_EVENTS, 100, 1_000_000);
    for (int i = 0; i < events; i++) {
      boolean flood = i % 2 == 0;
      simulated.addAll(
          recorder.teach(
              (flood ? SimulatedFloods.draw(draws) : SimulatedBursts.draw(draws)).scenario(flood)));
    }
    RecordedScenarios scenarios = new RecordedScenarios(recordings, request.seed());
    for (RecordedFlows recording : recordings) {
      recorded
          .computeIfAbsent(recording.name(), _ -> new ArrayList<>())
          .addAll(
              scenarios
                  .of(recording, VARIATIONS)
                  .flatMap(one -> recorder.teach(one).stream())
                  .toList());
    }
  }

  /** Trains on all but the recording of this name. */
  Classifier without(String name) {
    // Features have few levels, so most rows are copies. The root keeps rare shapes from being
    // lost.
    Map<List<Double>, Integer> copies = new LinkedHashMap<>();
    Stream.concat(
            simulated.stream(),
            recorded.entrySet().stream()
                .filter(entry -> !entry.getKey().equals(name))
                .flatMap(entry -> entry.getValue().stream()))
        .forEach(row -> copies.merge(DoubleStream.of(row).boxed().toList(), 1, Integer::sum));
    Instances rows = FlowFeatures.SCHEMA.dataset("ddos flows");
    copies.forEach((row, count) ->
        rows.add(
            new DenseInstance(
                Math.sqrt(count), row.stream().mapToDouble(Double::doubleValue).toArray())));
    return WekaClassifiers.train(WekaClassifiers.create(FOREST, request.seed(), List.of()), rows);
  }

  Classifier onAll() {
    return without("");
  }
}
