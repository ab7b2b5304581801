package org.netverdict.app.report;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.netverdict.connectors.json.Document;
import org.netverdict.core.UserError;
import org.netverdict.training.model.Evaluation;
import org.netverdict.training.model.MethodResult;
import org.netverdict.training.model.Table;

/** An evaluation as one HTML page, with its tables, confusion matrices and ROC curves. */
public final class EvaluationPage {
  private EvaluationPage() {}

  /** Writes the page, or throws {@link UserError}. */
  public static void write(Evaluation evaluation, Path file) {
    Document data = new Document();
    data.put("analysis", evaluation.analysis());
    data.put("notes", evaluation.notes());
    data.put("summary", table(evaluation.summary()));
    data.put("methods", evaluation.methods().stream().map(EvaluationPage::method).toList());
    data.put("tables", evaluation.tables().stream().map(EvaluationPage::table).toList());
    Page.write(file, "evaluation.js", data);
  }

  private static Map<String, Object> method(MethodResult method) {
    return Map.of(
        "table", table(method.table()),
        "classes", method.classes().stream().map(EvaluationPage::result).toList(),
        "confusion", method.confusion());
  }

  private static Map<String, Object> result(MethodResult.ClassResult result) {
    return Map.of(
        "name", result.name(),
        "count", result.count(),
        "auc", Table.cell(result.auc()),
        "roc",
            result.roc().stream()
                .map(point -> List.of(point.falsePositiveRate(), point.truePositiveRate()))
                .toList());
  }

  private static Map<String, Object> table(Table table) {
    return Map.of(
        "title", table.title(),
        "columns", table.columns(),
        "rows", table.rows().stream().map(row -> row.stream().map(Table::cell).toList()).toList());
  }
}
