package org.netverdict.connectors.table;

import java.util.BitSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.core.format.ReadOptions.DecimalMark;
import org.netverdict.core.format.Source;

/**
 * Reads one table's numbers. Only a number such as 1,234 or 1.234 can mean two things; the table's
 * other numbers settle which, and failing them the kind of column does.
 */
final class Numbers {
  private static final Pattern GROUP_GAP =
      Pattern.compile("(?<=\\d)[ '\u2019\u202f](?=\\d{3}(?!\\d))");
  private static final Pattern TWO_WAYS = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern WITH_POINT = spelling(",", "\\.");
  private static final Pattern WITH_COMMA = spelling("\\.", ",");
  private static final int LONGEST = 40;

  private final Source source;
  private final char separator;
  private final BitSet withWholeNumbers = new BitSet();
  private @Nullable DecimalMark mark;

  Numbers(Source source, char separator) {
    this.source = source;
    this.separator = separator;
    this.mark = source.options().decimal();
  }

  /** Learns from a cell of a numeric column. */
  void survey(RowCells cells, int place) {
    if (mark != null) {
      return;
    }
    String text = cells.digits(place) >= 0 ? "" : cells.get(place);
    if (text.indexOf('.') < 0 && text.indexOf(',') < 0) {
      withWholeNumbers.set(place);
    } else if (text.length() <= LONGEST) {
      String digits = GROUP_GAP.matcher(text).replaceAll("");
      boolean point = WITH_POINT.matcher(digits).matches();
      if (point != WITH_COMMA.matcher(digits).matches()) {
        mark = point ? DecimalMark.POINT : DecimalMark.COMMA;
      }
    }
  }

  /** Returns the number, or NaN if the text is none. */
  double parse(String text, int place, boolean counts) {
    if (text.length() > LONGEST || text.isEmpty()) {
      return Double.NaN;
    }
    if (isPlainDecimal(text) && (mark == DecimalMark.POINT || (mark == null && separator == ','))) {
      return Double.parseDouble(text);
    }
    String digits = GROUP_GAP.matcher(text).replaceAll("");
    boolean point =
        TWO_WAYS.matcher(digits).matches()
            ? settle(digits, place, counts) == DecimalMark.POINT
            : WITH_POINT.matcher(digits).matches();
    if (point) {
      return Double.parseDouble(digits.replace(",", ""));
    }
    return WITH_COMMA.matcher(digits).matches()
        ? Double.parseDouble(digits.replace(".", "").replace(',', '.'))
        : Double.NaN;
  }

  private static boolean isPlainDecimal(String text) {
    int point = text.indexOf('.');
    for (int i = 0; i < text.length(); i++) {
      if (i != point && !Bytes.isDigit(text.charAt(i))) {
        return false;
      }
    }
    return point != 0;
  }

  private DecimalMark settle(String text, int place, boolean counts) {
    if (mark != null) {
      return mark;
    }
    boolean comma = text.indexOf(',') >= 0;
    if (!comma && (separator == ',' || !counts)) {
      return DecimalMark.POINT;
    }
    boolean thousands =
        counts && (separator == ',' || (separator == ';' && !comma) || withWholeNumbers.get(place));
    source
        .reading()
        .assume(
            "a "
                + (comma ? "comma" : "point")
                + " before three digits marks "
                + (thousands ? "thousands" : "decimals")
                + " (set --decimal)");
    return comma == thousands ? DecimalMark.POINT : DecimalMark.COMMA;
  }

  private static Pattern spelling(String group, String decimal) {
    return Pattern.compile(
        "[-+]?(?:(?:\\d+|[1-9]\\d{0,2}(?:"
            + group
            + "\\d{3})+)(?:"
            + decimal
            + "\\d*)?|"
            + decimal
            + "\\d+)(?:[eE][-+]?\\d{1,2})?");
  }
}
