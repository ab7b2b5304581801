package org.netverdict.training.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.netverdict.training.model.MethodResult.ClassResult;
import org.netverdict.training.model.MethodResult.RocPoint;
import weka.core.Utils;

/** Collects one method's answers on held-out data and works out its figures. */
public final class Predictions {
  private static final double ROC_RESOLUTION = 0.01;

  private record Scored(double score, boolean positive) {}

  private final List<String> classes;
  private final long[][] confusion;
  private final List<List<Scored>> scores = new ArrayList<>();

  public Predictions(List<String> classes) {
    this.classes = classes;
    this.confusion = new long[classes.size()][classes.size()];
    classes.forEach(_ -> scores.add(new ArrayList<>()));
  }

  /** Records an answer that has no score, and so no ROC curve. */
  public void add(int actual, int predicted) {
    confusion[actual][predicted]++;
  }

  /** Records the most probable class as the answer. */
  public void add(int actual, double[] distribution) {
    add(actual, Utils.maxIndex(distribution), distribution);
  }

  /** Records an answer and a score for each class, higher meaning more likely. */
  public void add(int actual, int predicted, double[] classScores) {
    add(actual, predicted);
    for (int c = 0; c < classScores.length; c++) {
      scores.get(c).add(new Scored(classScores[c], c == actual));
    }
  }

  public MethodResult result(String method) {
    List<ClassResult> results =
        IntStream.range(0, classes.size()).mapToObj(this::classResult).toList();
    long total = results.stream().mapToLong(ClassResult::count).sum();
    long right = IntStream.range(0, classes.size()).mapToLong(c -> confusion[c][c]).sum();
    return new MethodResult(
        method,
        false,
        "",
        (double) right / total,
        mean(results, ClassResult::recall),
        mean(results, ClassResult::f1),
        results,
        Stream.of(confusion).map(row -> Arrays.stream(row).boxed().toList()).toList());
  }

  private static double mean(List<ClassResult> results, ToDoubleFunction<ClassResult> figure) {
    return results.stream()
        .filter(result -> result.count() > 0)
        .mapToDouble(figure)
        .average()
        .orElse(Double.NaN);
  }

  private ClassResult classResult(int c) {
    long actual = Arrays.stream(confusion[c]).sum();
    long predicted = Stream.of(confusion).mapToLong(row -> row[c]).sum();
    double hits = (double) confusion[c][c];
    List<RocPoint> roc = roc(scores.get(c));
    return new ClassResult(
        classes.get(c),
        actual,
        hits / predicted,
        hits / actual,
        2 * hits / (actual + predicted),
        area(roc),
        thin(roc));
  }

  private static List<RocPoint> roc(List<Scored> answers) {
    long positives = answers.stream().filter(Scored::positive).count();
    long negatives = answers.size() - positives;
    if (positives == 0 || negatives == 0) {
      return List.of();
    }
    answers.sort(Comparator.comparingDouble(Scored::score).reversed());
    List<RocPoint> points = new ArrayList<>(List.of(new RocPoint(0, 0)));
    double found = 0;
    for (int i = 0; i < answers.size(); i++) {
      found += answers.get(i).positive() ? 1 : 0;
      if (i + 1 == answers.size() || answers.get(i + 1).score() != answers.get(i).score()) {
        points.add(new RocPoint((i + 1 - found) / negatives, found / positives));
      }
    }
    return points;
  }

  private static double area(List<RocPoint> roc) {
    double area = roc.isEmpty() ? Double.NaN : 0;
    for (int i = 1; i < roc.size(); i++) {
      RocPoint from = roc.get(i - 1);
      RocPoint to = roc.get(i);
      area +=
          (to.falsePositiveRate() - from.falsePositiveRate())
              * (to.truePositiveRate() + from.truePositiveRate())
              / 2;
    }
    return area;
  }

  private static List<RocPoint> thin(List<RocPoint> roc) {
    List<RocPoint> kept = new ArrayList<>();
    double reached = -1;
    for (int i = 0; i < roc.size(); i++) {
      double along = roc.get(i).falsePositiveRate() + roc.get(i).truePositiveRate();
      if (along - reached >= ROC_RESOLUTION || i == roc.size() - 1) {
        kept.add(roc.get(i));
        reached = along;
      }
    }
    return kept;
  }
}
