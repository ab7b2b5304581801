package org.netverdict.training.model;

import java.util.List;
import java.util.Locale;
import org.netverdict.training.model.MethodResult.ClassResult;

/** An evaluation as one HTML page, with its plots as inline SVG. */
final class EvaluationHtml {
  private static final List<String> COLOURS =
      List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9");
  private static final int PLOT = 240;
  private static final String HEAD =
      """
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <style>
      body{font:15px/1.5 system-ui,sans-serif;color:#1b1f24;max-width:64rem;margin:2rem auto;padding:0 1rem}
      table{border-collapse:collapse;display:block;overflow-x:auto}
      th,td{padding:.25rem .75rem;border-bottom:1px solid #d0d7de;text-align:left}
      td.n{text-align:right;font-variant-numeric:tabular-nums}
      svg{font-size:12px;margin-top:1rem;max-width:100%}
      </style>
      """;

  private final StringBuilder page = new StringBuilder(HEAD);

  private EvaluationHtml() {}

  static String render(Evaluation evaluation) {
    EvaluationHtml html = new EvaluationHtml();
    html.element("title", "Evaluation of " + evaluation.analysis());
    html.page.append("</head><body>\n");
    html.element("h1", "Evaluation of " + evaluation.analysis());
    evaluation.notes().forEach(note -> html.element("p", note));
    if (!evaluation.methods().isEmpty()) {
      html.table(evaluation.summary());
    }
    for (MethodResult method : evaluation.methods()) {
      html.table(method.table());
      html.confusion(method);
      html.roc(method.classes());
    }
    evaluation.tables().forEach(html::table);
    return html.page.append("</body></html>\n").toString();
  }

  private void table(Table table) {
    element("h2", table.title());
    page.append("<table><tr>");
    table.columns().forEach(column -> element("th", column));
    for (List<Object> row : table.rows()) {
      page.append("</tr>\n<tr>");
      row.forEach(cell ->
          page.append(cell instanceof Number ? "<td class=\"n\">" : "<td>")
              .append(escape(Table.cell(cell)))
              .append("</td>"));
    }
    page.append("</tr></table>\n");
  }

  private void confusion(MethodResult method) {
    int size = method.classes().size();
    int cell = PLOT / size;
    page.append(
        "<svg role=\"img\" aria-label=\"Confusion matrix\" viewBox=\"-120 -10 380 300\""
            + " width=\"380\">");
    for (int row = 0; row < size; row++) {
      ClassResult actual = method.classes().get(row);
      label(-6, row * cell + cell / 2, "end", "#000", actual.name());
      label(row * cell + cell / 2, PLOT + 16, "middle", "#000", actual.name());
      for (int column = 0; column < size; column++) {
        long count = method.confusion().get(row).get(column);
        double share = (double) count / Math.max(1, actual.count());
        page.append(
            String.format(
                Locale.ROOT,
                "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#0072b2\""
                    + " fill-opacity=\"%.2f\" stroke=\"#d0d7de\"/>",
                column * cell,
                row * cell,
                cell,
                cell,
                share));
        label(
            column * cell + cell / 2,
            row * cell + cell / 2,
            "middle",
            share > 0.7 ? "#fff" : "#000",
            Long.toString(count));
      }
    }
    label(PLOT / 2, PLOT + 36, "middle", "#555", "true class in rows, predicted in columns");
    page.append("</svg>\n");
  }

  private void roc(List<ClassResult> classes) {
    List<ClassResult> scored = classes.stream().filter(result -> !result.roc().isEmpty()).toList();
    if (scored.isEmpty()) {
      return;
    }
    page.append(
        "<svg role=\"img\" aria-label=\"ROC curves\" viewBox=\"-40 -10 320 300\" width=\"320\">");
    page.append("<path d=\"M0 0H240V240H0ZM0 240L240 0\" fill=\"none\" stroke=\"#d0d7de\"/>");
    for (int i = 0; i < scored.size(); i++) {
      String colour = COLOURS.get(i % COLOURS.size());
      page.append("<polyline fill=\"none\" stroke-width=\"2\" stroke=\"")
          .append(colour)
          .append("\" points=\"");
      scored
          .get(i)
          .roc()
          .forEach(point ->
              page.append(
                  String.format(
                      Locale.ROOT,
                      "%.1f,%.1f ",
                      point.falsePositiveRate() * PLOT,
                      (1 - point.truePositiveRate()) * PLOT)));
      page.append("\"/>");
      label(
          PLOT - 6,
          PLOT - 16 * (scored.size() - i) + 6,
          "end",
          colour,
          scored.get(i).name() + ", AUC " + Table.cell(scored.get(i).auc()));
    }
    label(-6, 8, "end", "#000", "1");
    label(-6, PLOT + 14, "end", "#000", "0");
    label(PLOT, PLOT + 16, "middle", "#000", "1");
    label(PLOT / 2, PLOT + 36, "middle", "#555", "true-positive rate against false-positive rate");
    page.append("</svg>\n");
  }

  private void label(int x, int y, String anchor, String colour, String text) {
    page.append(
        String.format(
            Locale.ROOT,
            "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\" fill=\"%s\">%s</text>",
            x,
            y,
            anchor,
            colour,
            escape(text)));
  }

  private void element(String tag, String text) {
    page.append('<')
        .append(tag)
        .append('>')
        .append(escape(text))
        .append("</")
        .append(tag)
        .append(">\n");
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
