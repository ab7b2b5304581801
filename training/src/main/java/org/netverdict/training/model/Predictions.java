package org.netverdict.training.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.netverdict.ml.model.Schema;
import org.netverdict.training.model.MethodResult.ClassResult;
import org.netverdict.training.model.MethodResult.RocPoint;
import weka.classifiers.evaluation.NominalPrediction;
import weka.classifiers.evaluation.Prediction;
import weka.classifiers.evaluation.ThresholdCurve;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** Collects one method's answers on held-out data and has Weka work out its figures. */
public final class Predictions {
  private static final double ROC_RESOLUTION = 0.01;

  private final List<String> classes;
  private final Instances header;
  private final weka.classifiers.Evaluation answers;
  private final ArrayList<Prediction> scored = new ArrayList<>();

  public Predictions(List<String> classes) {
    this.classes = classes;
    this.header = new Schema(List.of(), classes).dataset("answers");
    try {
      this.answers = new weka.classifiers.Evaluation(header);
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  /** Records an answer that has no score, and so no ROC curve. */
  public void add(int actual, int predicted) {
    Instance truth = Schema.row(new double[0], actual);
    truth.setDataset(header);
    try {
      answers.evaluateModelOnce(predicted, truth);
    } catch (Exception e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** Records the most probable class as the answer. */
  public void add(int actual, double[] distribution) {
    add(actual, Utils.maxIndex(distribution), distribution);
  }

  /** Records an answer and a score for each class, higher meaning more likely. */
  public void add(int actual, int predicted, double[] classScores) {
    add(actual, predicted);
    scored.add(new NominalPrediction(actual, classScores));
  }

  public MethodResult result(String method) {
    double[][] confusion = answers.confusionMatrix();
    List<ClassResult> results =
        IntStream.range(0, classes.size())
            .mapToObj(c -> classResult(c, Math.round(Utils.sum(confusion[c]))))
            .toList();
    return new MethodResult(
        method,
        false,
        "",
        answers.correct() / answers.numInstances(),
        mean(results, ClassResult::recall),
        mean(results, ClassResult::f1),
        results,
        Stream.of(confusion)
            .map(row -> Arrays.stream(row).mapToObj(Math::round).toList())
            .toList());
  }

  private static double mean(List<ClassResult> results, ToDoubleFunction<ClassResult> figure) {
    return results.stream()
        .filter(result -> result.count() > 0)
        .mapToDouble(figure)
        .average()
        .orElse(Double.NaN);
  }

  private ClassResult classResult(int c, long count) {
    // Weka gives no F1 to a class that is never named, which would raise the mean of a bad method.
    boolean neverRight =
        answers.numTruePositives(c) == 0 && count + answers.numFalsePositives(c) > 0;
    long positives = scored.stream().filter(answer -> (int) answer.actual() == c).count();
    Instances curve =
        positives == 0 || positives == scored.size()
            ? null
            : new ThresholdCurve().getCurve(scored, c);
    return new ClassResult(
        classes.get(c),
        count,
        answers.precision(c),
        answers.recall(c),
        neverRight ? 0 : answers.fMeasure(c),
        curve == null ? Double.NaN : ThresholdCurve.getROCArea(curve),
        curve == null ? List.of() : thin(points(curve)));
  }

  private static List<RocPoint> points(Instances curve) {
    Attribute wrong = curve.attribute(ThresholdCurve.FP_RATE_NAME);
    Attribute right = curve.attribute(ThresholdCurve.TP_RATE_NAME);
    return curve.reversed().stream()
        .map(row -> new RocPoint(row.value(wrong), row.value(right)))
        .toList();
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
