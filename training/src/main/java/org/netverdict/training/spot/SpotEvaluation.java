package org.netverdict.training.spot;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.event.TcpMetric;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;
import org.netverdict.ml.model.Predictor;
import org.netverdict.ml.model.Schema;
import org.netverdict.ml.spot.PathHistory;
import org.netverdict.ml.spot.PathReading;
import org.netverdict.ml.spot.PathSignal;
import org.netverdict.ml.spot.SpotAnalysis;
import org.netverdict.ml.spot.SpotFeatures;
import org.netverdict.ml.spot.SpotScorer;
import org.netverdict.ml.spot.SpotType;
import org.netverdict.ml.spot.Transfer;
import org.netverdict.training.model.MethodResult;
import org.netverdict.training.model.Predictions;
import org.netverdict.training.model.Table;
import org.netverdict.training.model.WekaClassifiers;
import weka.classifiers.trees.REPTree;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** Measures models on held-out runs, each against the first run of its path. */
final class SpotEvaluation {
  private static final List<String> OUTCOMES =
      List.of("normal", "access", "core", "server", "undetermined");

  private final List<List<LabelledTransfer>> routes;

  SpotEvaluation(List<List<LabelledTransfer>> routes) {
    this.routes = routes;
  }

  /**
   * Returns the figures per window and after 3 s of voting, on the paths with a probe if there are
   * any.
   */
  List<MethodResult> measure(String name, SpotScorer scorer) {
    Predictions windows = new Predictions(SpotFeatures.CLASSES);
    Predictions voted = new Predictions(SpotFeatures.CLASSES);
    Predictions effective = new Predictions(SpotFeatures.CLASSES);
    for (List<LabelledTransfer> runs : best(routes)) {
      PathHistory history = runs.get(0).history(1);
      for (LabelledTransfer run : runs.subList(1, runs.size())) {
        Transfer transfer = run.transfer(history, 1);
        scorer.score(transfer, run.route().upload(), history);
        boolean harmless = run.isHarmlessFault(history);
        for (int end = 0; end < transfer.readings.size(); end++) {
          windows.add(run.truth(), transfer.readings.get(end).vote);
          List<PathReading> voters = transfer.voters(end, Transfer.CONTEXT_SECONDS);
          if (voters.size() <= end || end == transfer.readings.size() - 1) {
            int[] votes = new int[SpotFeatures.CLASSES.size()];
            voters.forEach(voter -> votes[voter.vote]++);
            voted.add(run.truth(), Utils.maxIndex(votes));
            if (!harmless) {
              effective.add(run.truth(), Utils.maxIndex(votes));
            }
          }
        }
      }
    }
    return List.of(
        windows.result(name),
        voted.result(name + ", 3 s vote"),
        effective.result(name + ", 3 s vote, without faults that had no effect"));
  }

  /** The paper's influence: how often a model is right that sees one parameter alone. */
  Table influence(List<List<LabelledTransfer>> training, SpotFeatures features) {
    Instances train = SpotExamples.thinned(SpotExamples.asMeasured(best(training), features), 5000);
    Instances test = SpotExamples.asMeasured(best(routes), features);
    Table table =
        Table.of("Influence: accuracy of a tree that sees one parameter", "parameter", "accuracy");
    for (PathSignal signal : features.signals()) {
      int[] columns =
          IntStream.range(0, train.classIndex())
              .filter(i -> train.attribute(i).name().startsWith(signal.name() + "."))
              .toArray();
      Schema schema =
          new Schema(
              Arrays.stream(columns).mapToObj(i -> train.attribute(i).name()).toList(),
              SpotFeatures.CLASSES);
      Instances narrow = schema.dataset(signal.name());
      for (Instance row : train) {
        narrow.add(Schema.row(pick(row, columns), (int) row.classValue()));
      }
      Predictor predictor = new Predictor(WekaClassifiers.train(new REPTree(), narrow), schema);
      long right =
          test.stream()
              .filter(row ->
                  Utils.maxIndex(predictor.distribution(pick(row, columns)))
                      == (int) row.classValue())
              .count();
      table.add(signal.name(), (double) right / test.size());
    }
    return table;
  }

  /** Counts the outcomes that the rules give, with each run alone after its path's history. */
  List<Table> verdicts(SpotScorer scorer, RuleSet rules) {
    Map<String, Map<String, int[]>> counts = new TreeMap<>();
    for (List<LabelledTransfer> runs : routes) {
      LabelledTransfer history = runs.get(0);
      PathHistory usual = history.history(1);
      for (LabelledTransfer run : runs.subList(1, runs.size())) {
        String name =
            run.isHarmlessFault(usual)
                ? "any fault with no effect"
                : run.label() + (run.route().upload() ? ", upload" : ", download");
        Map<String, Set<TcpMetric>> views =
            history.has(TcpMetric.FIRST_HOP_RTT_MS)
                ? Map.of("with the probe", Set.of(), "with the probe hidden", SpotExamples.PROBE)
                : Map.of("from inputs with no probe", Set.of());
        views.forEach((view, hidden) -> {
          int[] row =
              counts
                  .computeIfAbsent(view, _ -> new TreeMap<>())
                  .computeIfAbsent(name, _ -> new int[OUTCOMES.size() + 1]);
          List<String> said = alerts(history.without(hidden), run.without(hidden), scorer, rules);
          row[said.isEmpty() ? 0 : Math.max(0, OUTCOMES.indexOf(said.get(said.size() - 1)))]++;
          said.removeAll(List.of("undetermined", SpotFeatures.CLASSES.get(run.truth())));
          row[OUTCOMES.size()] += said.isEmpty() ? 0 : 1;
        });
      }
    }
    List<Table> tables = new ArrayList<>();
    counts.forEach((view, rows) -> {
      Table table =
          Table.of(
              "Runs by last alert, " + view,
              "case",
              "none",
              "access",
              "core",
              "server",
              "undetermined",
              "ever a wrong spot");
      rows.forEach((name, row) ->
          table.add(Stream.<Object>concat(Stream.of(name), Arrays.stream(row).boxed()).toArray()));
      tables.add(table);
    });
    return tables;
  }

  private static List<String> alerts(
      LabelledTransfer history, LabelledTransfer run, SpotScorer scorer, RuleSet rules) {
    Pipeline pipeline =
        new Pipeline(Site.DEFAULT, State.inMemory(), rules, Map.of(), List.of(new Given(scorer)));
    List<Verdict> verdicts = new ArrayList<>(pipeline.accept(history.samples()).verdicts());
    verdicts.addAll(pipeline.accept(run.samples()).verdicts());
    verdicts.addAll(pipeline.finish().verdicts());
    return verdicts.stream()
        .map(Verdict::outcome)
        .filter(outcome -> !outcome.equals("normal"))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private record Given(SpotScorer scorer) implements AnalysisType {
    @Override
    public String name() {
      return SpotType.NAME;
    }

    @Override
    public Analysis start(Site site, State state, @Nullable Path model) {
      return new SpotAnalysis(site, state, () -> scorer);
    }
  }

  private static List<List<LabelledTransfer>> best(List<List<LabelledTransfer>> routes) {
    List<List<LabelledTransfer>> probed =
        routes.stream().filter(runs -> runs.get(0).has(TcpMetric.FIRST_HOP_RTT_MS)).toList();
    return probed.isEmpty() ? routes : probed;
  }

  private static double[] pick(Instance row, int[] columns) {
    return Arrays.stream(columns).mapToDouble(row::value).toArray();
  }
}
