package org.netverdict.training.nat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.netverdict.ml.model.Predictor;
import org.netverdict.ml.nat.Port;
import org.netverdict.ml.nat.PortResponses;
import org.netverdict.ml.nat.PortSet;
import org.netverdict.ml.nat.ProbeTree;
import org.netverdict.training.model.MethodResult;
import org.netverdict.training.model.Predictions;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Repeated divisions of labelled hosts into 80% for training and 20% for testing. Each five in a
 * row test every host once.
 */
final class HostSplits {
  private static final int FOLDS = 5;

  /**
   * A method's figures over all splits.
   *
   * @param f1 the mean over the splits of the F1 for NAT, as in the paper
   * @param probes the ports asked of each test host, for a single tree
   */
  record Measured(MethodResult pooled, double f1, IntSummaryStatistics probes) {}

  private record Answer(int actual, double nat, int probes) {}

  private record Division(Instances training, Instances test) {}

  private final IntFunction<Division> divisions;
  private final int most;

  private HostSplits(IntFunction<Division> divisions, int most) {
    this.divisions = divisions;
    this.most = most;
  }

  /** The paper's protocol, in which a test host often has a twin in training. */
  static HostSplits byHost(List<LabelledHost> hosts, PortSet set, long seed) {
    return of(LabelledHost.dataset(hosts, set).stream().map(List::of).toList(), seed);
  }

  /** Keeps hosts with the same responses on one side, so that every test pattern is new. */
  static HostSplits byPattern(List<LabelledHost> hosts, PortSet set, long seed) {
    Map<String, List<Instance>> patterns =
        LabelledHost.dataset(hosts, set).stream()
            .collect(
                Collectors.groupingBy(
                    row -> Arrays.toString(Arrays.copyOf(row.toDoubleArray(), row.classIndex())),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return of(List.copyOf(patterns.values()), seed);
  }

  static HostSplits given(List<LabelledHost> training, List<LabelledHost> test, PortSet set) {
    return new HostSplits(
        split -> new Division(LabelledHost.dataset(training, set), LabelledHost.dataset(test, set)),
        1);
  }

  private static HostSplits of(List<List<Instance>> groups, long seed) {
    return new HostSplits(
        split -> {
          List<List<Instance>> order = new ArrayList<>(groups);
          Collections.shuffle(
              order, new Random(new SplittableRandom(seed * 1_000_003 + split / FOLDS).nextLong()));
          Division division =
              new Division(
                  PortResponses.SCHEMA.dataset("training"), PortResponses.SCHEMA.dataset("test"));
          for (int i = 0; i < order.size(); i++) {
            (i % FOLDS == split % FOLDS ? division.test() : division.training())
                .addAll(order.get(i));
          }
          return division;
        },
        groups.size() < FOLDS ? 0 : Integer.MAX_VALUE);
  }

  Measured measure(String name, int count, Function<Instances, Classifier> learner) {
    List<List<Answer>> splits =
        IntStream.range(0, Math.min(count, most))
            .parallel()
            .mapToObj(divisions)
            .map(division -> answers(learner.apply(division.training()), division.test()))
            .toList();
    List<Answer> all = splits.stream().flatMap(List::stream).toList();
    return new Measured(
        result(name, all),
        splits.stream()
            .mapToDouble(split -> result(name, split).of("nat").f1())
            .filter(Double::isFinite)
            .average()
            .orElse(Double.NaN),
        all.stream().mapToInt(Answer::probes).summaryStatistics());
  }

  private static List<Answer> answers(Classifier classifier, Instances test) {
    Predictor predictor = new Predictor(classifier, PortResponses.SCHEMA);
    return test.stream()
        .map(row -> {
          double[] features = Arrays.copyOf(row.toDoubleArray(), row.classIndex());
          int probes =
              classifier instanceof ProbeTree tree
                  ? tree.path(features).size()
                  : (int)
                      IntStream.range(0, Port.ALL.size())
                          .filter(place -> !row.isMissing(place))
                          .count();
          return new Answer((int) row.classValue(), predictor.distribution(features)[1], probes);
        })
        .toList();
  }

  private static MethodResult result(String name, List<Answer> answers) {
    Predictions predictions = new Predictions(PortResponses.SCHEMA.classes());
    answers.forEach(answer ->
        predictions.add(
            answer.actual(),
            answer.nat() >= 0.5 ? 1 : 0,
            new double[] {1 - answer.nat(), answer.nat()}));
    return predictions.result(name);
  }
}
