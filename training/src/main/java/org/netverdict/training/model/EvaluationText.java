package org.netverdict.training.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** An evaluation as aligned columns for a terminal. */
final class EvaluationText {
  private EvaluationText() {}

  static String render(Evaluation evaluation) {
    StringBuilder text = new StringBuilder("Evaluation of " + evaluation.analysis() + "\n");
    evaluation.notes().forEach(note -> text.append(note).append('\n'));
    if (!evaluation.methods().isEmpty()) {
      append(text, evaluation.summary());
    }
    evaluation.methods().forEach(method -> append(text, method.table()));
    evaluation.tables().forEach(table -> append(text, table));
    return text.toString();
  }

  private static void append(StringBuilder text, Table table) {
    List<List<String>> lines = new ArrayList<>(List.of(table.columns()));
    table.rows().forEach(row -> lines.add(row.stream().map(Table::cell).toList()));
    int[] widths =
        IntStream.range(0, table.columns().size())
            .map(column ->
                lines.stream().mapToInt(line -> line.get(column).length()).max().orElse(0))
            .toArray();
    text.append('\n').append(table.title()).append('\n');
    for (List<String> line : lines) {
      StringBuilder row = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        boolean words =
            !table.rows().isEmpty() && table.rows().get(0).get(column) instanceof String;
        String padding = " ".repeat(widths[column] - line.get(column).length());
        row.append("  ").append(words ? line.get(column) + padding : padding + line.get(column));
      }
      text.append(row.toString().stripTrailing()).append('\n');
    }
  }
}
