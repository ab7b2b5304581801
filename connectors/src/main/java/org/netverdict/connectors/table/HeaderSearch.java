package org.netverdict.connectors.table;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.connectors.text.Line;
import org.netverdict.core.format.ReadOptions;

/** Looks for the header, and with it the separator, among a table's first lines. */
final class HeaderSearch {
  static final int MOST_TITLE_LINES = 50;
  private static final int SURE = 50;

  /** A header that is implied is not on the line, which is then the first row. */
  record Found(Header header, char separator, long line, boolean implied, int fit) {}

  private final TableFormat format;
  private final ReadOptions options;
  private @Nullable Found best;

  HeaderSearch(TableFormat format, ReadOptions options) {
    this.format = format;
    this.options = options;
  }

  void offer(Line line) {
    if (line.at(0) == '{' || Bytes.find(line.bytes(), line.from(), line.to(), '\0') < line.to()) {
      return;
    }
    for (char separator : RowCells.SEPARATORS.toCharArray()) {
      List<String> cells = cells(line, separator);
      if (cells.size() > 1) {
        List<String> implied = format.impliedHeader(cells, options);
        if (!implied.isEmpty() || cells.stream().noneMatch(HeaderSearch::isValue)) {
          Header header =
              new Header(implied.isEmpty() ? cells : implied, format.columns(), options);
          consider(
              new Found(header, separator, line.number(), !implied.isEmpty(), format.fit(header)));
        }
      }
    }
  }

  int fit() {
    return best == null ? 0 : best.fit();
  }

  boolean isSure() {
    return fit() >= SURE;
  }

  /** Returns the likeliest header so far, even one that lacks a column, or null. */
  @Nullable Found best() {
    return best;
  }

  private void consider(Found found) {
    if (best == null
        || found.fit() > best.fit()
        || (found.fit() == best.fit() && found.header().matched() > best.header().matched())) {
      best = found;
    }
  }

  /** A row that holds a time, an address or a fraction is data, and not worth matching. */
  private static boolean isValue(String cell) {
    return cell.length() > 4
        && Bytes.isDigit(cell.charAt(0))
        && Bytes.isDigit(cell.charAt(1))
        && cell.chars().filter(Bytes::isDigit).count() > 4;
  }

  private static List<String> cells(Line line, char separator) {
    if (Bytes.find(line.bytes(), line.from(), line.to(), separator) == line.to()) {
      return List.of();
    }
    try {
      return new RowCells(separator).split(line).all();
    } catch (BadRecord e) {
      return List.of();
    }
  }
}
