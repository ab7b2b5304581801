package org.netverdict.training.spot;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.netverdict.core.Words;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.ModelFile;
import org.netverdict.ml.network.ReluNetwork;
import org.netverdict.ml.spot.DirectedPath;
import org.netverdict.ml.spot.SpotFeatures;
import org.netverdict.ml.spot.SpotScorer;
import org.netverdict.ml.spot.SpotType;
import org.netverdict.training.model.Evaluation;
import org.netverdict.training.model.MethodResult;
import org.netverdict.training.model.Table;
import org.netverdict.training.model.Trainer;
import org.netverdict.training.model.TrainingRequest;
import org.netverdict.training.model.WekaClassifiers;
import weka.classifiers.Classifier;
import weka.core.Instances;

/** Trains and measures problem-spot models. A path is never split between training and testing. */
public final class SpotTrainer implements Trainer {
  private static final String NETWORK = "network";
  private static final String PAPER = "monpi";
  private static final String TREE = "tree";
  private static final String FOREST = "forest";
  private static final int TREE_WINDOWS = 50_000;

  @Override
  public String analysis() {
    return SpotType.NAME;
  }

  @Override
  public Map<String, String> algorithms() {
    Map<String, String> algorithms = new LinkedHashMap<>();
    algorithms.put(
        NETWORK, "The paper's 3 x 256 network, on measurements beside the path's history");
    algorithms.put(
        PAPER, "The paper as printed: its seven parameters with no history, at a rate of 0.01");
    algorithms.put(TREE, "A tree of depth 3 on at most 50,000 windows, the trivial baseline");
    algorithms.put(FOREST, "A random forest of 20 trees");
    return algorithms;
  }

  @Override
  public Map<String, String> options() {
    return Map.of("steps", "Training steps of a network (12000; for monpi 5000)");
  }

  @Override
  public Model train(TrainingRequest request) {
    String algorithm = request.algorithmOr(NETWORK);
    Model.Builder builder = fit(algorithm, features(request), request);
    if (!request.test().isEmpty()) {
      List<MethodResult> results =
          new SpotEvaluation(LabelledTransfer.read(request.test(), request))
              .measure(algorithm, SpotScorer.of(builder.build()));
      builder
          .score("window_accuracy", results.get(0).accuracy())
          .score("vote_accuracy", results.get(1).accuracy());
    }
    return builder.build();
  }

  @Override
  public Evaluation evaluate(TrainingRequest request) {
    List<List<LabelledTransfer>> train = LabelledTransfer.read(request.data(), request);
    List<List<LabelledTransfer>> test =
        request.test().isEmpty() ? holdOut(train) : LabelledTransfer.read(request.test(), request);
    train.removeAll(test);
    if (train.isEmpty()) {
      throw new ModelException("evaluation needs at least two paths, or --test");
    }
    Map<SpotFeatures, Instances> data = new EnumMap<>(SpotFeatures.class);
    Function<SpotFeatures, Instances> rows =
        features -> data.computeIfAbsent(features, _ -> SpotExamples.of(train, features));
    Map<String, SpotScorer> scorers = new LinkedHashMap<>();
    List<String> algorithms = List.copyOf(algorithms().keySet());
    if (request.model() != null) {
      scorers.put("given model", SpotScorer.of(ModelFile.load(SpotType.NAME, request.model())));
      algorithms = List.of(TREE);
    }
    for (String algorithm :
        request.algorithm() == null ? algorithms : List.of(request.algorithm(), TREE)) {
      scorers.computeIfAbsent(
          algorithm,
          name -> SpotScorer.of(fit(name, rows.apply(featuresOf(name)), request).build()));
    }
    SpotEvaluation trial = new SpotEvaluation(test);
    List<MethodResult> methods = new ArrayList<>();
    scorers.forEach((name, scorer) -> {
      List<MethodResult> results = trial.measure(name, scorer);
      methods.addAll(
          switch (name) {
            case TREE -> results.stream().map(MethodResult::asBaseline).toList();
            case PAPER ->
                List.of(results.get(0).withPaper("0.82 to 0.99"), results.get(1).withPaper("1.00"));
            default -> results;
          });
    });
    SpotScorer first = scorers.values().iterator().next();
    List<Table> tables = new ArrayList<>(trial.verdicts(first, request.rules().get()));
    tables.add(trial.influence(train, first.features()));
    String note =
        "Trained on "
            + Words.count(train.size(), "path")
            + " and measured on "
            + Words.count(test.size(), "other")
            + ". The first run of each path is its history. Where some paths have a first-hop"
            + " probe, the methods' figures are for those.";
    return new Evaluation(SpotType.NAME, List.of(note), methods, tables);
  }

  @Override
  public Instances features(TrainingRequest request) {
    return SpotExamples.of(
        LabelledTransfer.read(request.data(), request), featuresOf(request.algorithmOr(NETWORK)));
  }

  private static List<List<LabelledTransfer>> holdOut(List<List<LabelledTransfer>> routes) {
    List<DirectedPath> distinct =
        routes.stream().map(runs -> runs.get(0).route()).distinct().sorted().toList();
    return routes.stream()
        .filter(runs -> Collections.binarySearch(distinct, runs.get(0).route()) % 3 == 0)
        .toList();
  }

  private static SpotFeatures featuresOf(String algorithm) {
    return algorithm.equals(PAPER) ? SpotFeatures.PAPER : SpotFeatures.RELATIVE;
  }

  private Model.Builder fit(String algorithm, Instances data, TrainingRequest request) {
    int steps =
        (int) request.number("steps", algorithm.equals(PAPER) ? 5000 : 12_000, 1, 1_000_000);
    String network = ReluNetwork.class.getName() + " -B 64 -N " + steps;
    String specification =
        switch (algorithm) {
          case NETWORK -> network + " -L 0.002 -D";
          case PAPER -> network;
          case TREE -> "REPTree -L 3 -P";
          case FOREST -> "RandomForest -I 20 -P 20 -num-slots 0";
          default -> algorithm;
        };
    Classifier classifier =
        WekaClassifiers.create(specification, request.seed(), algorithms().keySet());
    Instances rows = algorithm.equals(TREE) ? SpotExamples.thinned(data, TREE_WINDOWS) : data;
    return request
        .modelBuilder(SpotType.NAME, algorithm, featuresOf(algorithm).schema())
        .classifier(Model.MAIN, WekaClassifiers.train(classifier, rows));
  }
}
