package org.netverdict.app.console.drafts;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.netverdict.rules.lang.TableReader;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvSchema;
import tools.jackson.dataformat.csv.CsvWriteFeature;

/**
 * A decision table as a grid. Rows that were not touched keep their text, so that diffs stay small.
 */
final class TableCells {
  private static final String BOM = "\ufeff";
  private static final CsvMapper CSV =
      CsvMapper.builder().enable(CsvWriteFeature.STRICT_CHECK_FOR_QUOTING).build();

  /** One row, and the line on which it starts. */
  record TableRow(int line, List<String> cells) {}

  private TableCells() {}

  /** Returns nothing if the text is no CSV. */
  static Optional<List<TableRow>> read(String text) {
    List<TableRow> rows = new ArrayList<>();
    try (JsonParser csv = CSV.reader(schema(text)).createParser(withoutBom(text))) {
      while (csv.nextToken() != null) {
        List<String> cells = new ArrayList<>();
        int line = 0;
        while (csv.nextToken() == JsonToken.VALUE_STRING) {
          line = cells.isEmpty() ? csv.currentTokenLocation().getLineNr() : line;
          cells.add(csv.getString());
        }
        rows.add(new TableRow(line, cells));
      }
    } catch (JacksonException _) {
      return Optional.empty();
    }
    return Optional.of(rows);
  }

  /** Writes rows with the separator and line ends of the text that they replace. */
  static String write(List<List<String>> rows, String replaced) {
    String lineEnd = replaced.contains("\r\n") ? "\r\n" : "\n";
    List<String> lines = withoutBom(replaced).lines().toList();
    Map<List<String>, String> untouched = new HashMap<>();
    for (TableRow row : read(replaced).orElse(List.of())) {
      if (row.line() >= 1
          && row.line() <= lines.size()
          && String.join("", row.cells()).lines().count() <= 1
          && !String.join("", row.cells()).endsWith("\n")) {
        untouched.put(trimmed(row.cells()), lines.get(row.line() - 1) + lineEnd);
      }
    }
    var writer = CSV.writer(schema(replaced).withLineSeparator(lineEnd));
    return rows.stream()
        .map(cells ->
            untouched.containsKey(trimmed(cells))
                ? untouched.get(trimmed(cells))
                : writer.writeValueAsString(cells))
        .collect(Collectors.joining("", replaced.startsWith(BOM) ? BOM : "", ""));
  }

  private static List<String> trimmed(List<String> cells) {
    return cells.reversed().stream().dropWhile(String::isEmpty).toList().reversed();
  }

  private static CsvSchema schema(String text) {
    return CsvSchema.emptySchema().withColumnSeparator(TableReader.separator(withoutBom(text)));
  }

  private static String withoutBom(String text) {
    return text.startsWith(BOM) ? text.substring(1) : text;
  }
}
