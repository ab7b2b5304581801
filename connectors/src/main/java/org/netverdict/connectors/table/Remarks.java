package org.netverdict.connectors.table;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells the rows of a table that are not data, and names them for the count of what was skipped.
 */
final class Remarks {
  private static final Set<String> TOTALS =
      Set.of("total", "totals", "grand total", "subtotal", "sum", "average");
  private static final Pattern FOOTNOTE =
      Pattern.compile(
          "(?is)(?:(?:grand |sub-?)?(?:totals?|sum|summe|gesamt|average|mean)\\b|#|\\(?\\d+"
              + " rows?\\b).*");

  private Remarks() {}

  /** Names a row that cannot be data, or returns null. A blank row's name is empty. */
  static @Nullable String certain(RowCells cells, Header header) {
    if (cells.startsWithDigit()) {
      return null;
    }
    int filled = cells.firstFilled(0);
    String first = cells.get(filled);
    if (first.isEmpty()) {
      return "";
    }
    List<String> headers = header.cells();
    if (cells.size() == headers.size()
        && first.replace("\ufeff", "").equalsIgnoreCase(headers.get(filled))
        && keys(cells.all()).equals(keys(headers))) {
      return "repeated header";
    }
    return TOTALS.contains(first.toLowerCase(Locale.ROOT)) ? "total row" : null;
  }

  /** Names a row that could not be read and looks like a total or a comment, or returns null. */
  static @Nullable String likely(RowCells cells, String time) {
    boolean remark =
        FOOTNOTE.matcher(cells.get(cells.firstFilled(0))).matches()
            || FOOTNOTE.matcher(time).matches();
    return remark ? "total or comment row" : null;
  }

  private static List<String> keys(List<String> cells) {
    return cells.stream().map(Header::key).toList();
  }
}
