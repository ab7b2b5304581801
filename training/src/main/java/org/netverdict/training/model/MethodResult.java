package org.netverdict.training.model;

import java.util.ArrayList;
import java.util.List;

/**
 * How one method did, as {@link Predictions} works it out. Means are over the classes that occur.
 *
 * @param baseline whether this is the trivial method that the others must beat
 * @param paper the published figure in words, or empty
 * @param confusion counts by true class, then by predicted class
 */
public record MethodResult(
    String name,
    boolean baseline,
    String paper,
    double accuracy,
    double meanRecall,
    double meanF1,
    List<ClassResult> classes,
    List<List<Long>> confusion) {

  /** One class against the rest. A figure that cannot be computed is NaN. */
  public record ClassResult(
      String name,
      long count,
      double precision,
      double recall,
      double f1,
      double auc,
      List<RocPoint> roc) {}

  /** A point of a ROC curve. */
  public record RocPoint(double falsePositiveRate, double truePositiveRate) {}

  public ClassResult of(String className) {
    return classes.stream()
        .filter(result -> result.name().equals(className))
        .findFirst()
        .orElseThrow();
  }

  public MethodResult asBaseline() {
    return new MethodResult(name, true, paper, accuracy, meanRecall, meanF1, classes, confusion);
  }

  public MethodResult withPaper(String figure) {
    return new MethodResult(
        name, baseline, figure, accuracy, meanRecall, meanF1, classes, confusion);
  }

  String title() {
    return baseline ? name + " (trivial baseline)" : name;
  }

  /** Each class's figures, followed by its row of the confusion matrix. */
  public Table table() {
    List<String> columns =
        new ArrayList<>(List.of("class", "count", "precision", "recall", "F1", "AUC"));
    classes.forEach(predicted -> columns.add("as " + predicted.name()));
    Table table = new Table(title(), columns, new ArrayList<>());
    for (int i = 0; i < classes.size(); i++) {
      ClassResult result = classes.get(i);
      List<Object> row =
          new ArrayList<>(
              List.of(
                  result.name(),
                  result.count(),
                  result.precision(),
                  result.recall(),
                  result.f1(),
                  result.auc()));
      row.addAll(confusion.get(i));
      table.rows().add(row);
    }
    return table;
  }
}
