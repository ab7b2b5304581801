package org.netverdict.connectors.snort;

import java.util.ArrayList;
import java.util.List;

/**
 * Splits a row of alert_csv. Snort does not escape quotes inside a message, so a CSV library would
 * refuse such lines.
 */
final class CsvCells {
  private static final String SEPARATORS = ",;\t";
  private static final int MOST = 200;

  private CsvCells() {}

  static List<String> of(String row) {
    int first = firstSeparator(row);
    char separator = first < row.length() ? row.charAt(first) : ',';
    List<String> cells = new ArrayList<>(32);
    for (int at = 0; at <= row.length() && cells.size() < MOST; ) {
      int from = row.startsWith(" ", at) ? at + 1 : at;
      int end = row.startsWith("\"", from) ? addQuoted(row, from, separator, cells) : -1;
      if (end < 0) {
        end = row.indexOf(separator, from);
        end = end < 0 ? row.length() : end;
        cells.add(row.substring(from, end).strip());
      }
      at = end + 1;
    }
    return cells;
  }

  /** Tells whether the row is a spreadsheet's empty one, or its note of the separator. */
  static boolean isBlank(String row) {
    return row.chars()
        .skip(row.startsWith("sep=") ? "sep=".length() : 0)
        .allMatch(c -> c == '"' || SEPARATORS.indexOf(c) >= 0);
  }

  /** Tells whether the second cell starts with a blank. */
  static boolean isPadded(String row) {
    int second = firstSeparator(row) + 1;
    return row.startsWith(" ", second) || row.startsWith("\" ", second);
  }

  private static int firstSeparator(String row) {
    int at = row.startsWith("\"") ? Math.max(row.indexOf('"', 1), 0) : 0;
    while (at < row.length() && SEPARATORS.indexOf(row.charAt(at)) < 0) {
      at++;
    }
    return at;
  }

  /** Adds the cell that the quote opens and returns its end, or -1 if it is never closed. */
  private static int addQuoted(String row, int open, char separator, List<String> cells) {
    int close = row.indexOf('"', open + 1);
    while (row.startsWith("\"\"", close)) {
      close = row.indexOf('"', close + 2);
    }
    if (close >= 0 && endsCell(row, close, separator)) {
      String cell = row.substring(open + 1, close).replace("\"\"", "\"");
      // A spreadsheet keeps the quotes of Snort 3's message, because a blank comes before them.
      boolean twice = cell.length() > 2 && cell.startsWith(" \"") && cell.endsWith("\"");
      cells.add(twice ? cell.substring(2, cell.length() - 1) : cell.strip());
      return close + 1;
    }
    close = row.indexOf('"', open + 1);
    while (close >= 0 && !endsCell(row, close, separator)) {
      close = row.indexOf('"', close + 1);
    }
    if (close < 0) {
      return -1;
    }
    cells.add(row.substring(open + 1, close));
    return close + 1;
  }

  private static boolean endsCell(String row, int at, char separator) {
    return at + 1 == row.length() || row.charAt(at + 1) == separator;
  }
}
