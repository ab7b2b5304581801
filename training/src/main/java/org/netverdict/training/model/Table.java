package org.netverdict.training.model;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A titled table of an evaluation, such as error by scale. Cells are text or numbers. */
public record Table(String title, List<String> columns, List<List<Object>> rows) {
  /** An empty table to {@link #add} rows to. */
  public static Table of(String title, String... columns) {
    return new Table(title, List.of(columns), new ArrayList<>());
  }

  public Table add(Object... cells) {
    rows.add(List.of(cells));
    return this;
  }

  static String format(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  public static String cell(Object value) {
    if (value instanceof Double number) {
      return number.isNaN() ? "-" : String.format(Locale.ROOT, "%.3f", number);
    }
    return value.toString();
  }
}
