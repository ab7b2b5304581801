package org.netverdict.app.service;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.netverdict.core.Words;

/** A table for the terminal. */
public final class Columns {
  private final List<List<String>> rows = new ArrayList<>();

  public Columns(String... headings) {
    rows.add(List.of(headings));
  }

  public void add(Object... cells) {
    rows.add(
        Stream.of(cells)
            .map(cell ->
                cell instanceof Number number
                    ? Words.number(number.doubleValue())
                    : Words.printable(cell.toString()))
            .toList());
  }

  public void print(PrintWriter out) {
    int[] widths =
        IntStream.range(0, rows.get(0).size())
            .map(at -> rows.stream().mapToInt(row -> row.get(at).length()).max().orElse(0))
            .toArray();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int at = 0; at < widths.length; at++) {
        line.append(row.get(at)).append(" ".repeat(widths[at] - row.get(at).length() + 2));
      }
      out.println(line.toString().stripTrailing());
    }
  }
}
