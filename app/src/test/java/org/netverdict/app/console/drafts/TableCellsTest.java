package org.netverdict.app.console.drafts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableCellsTest {
  @Test
  void aSpreadsheetsFileKeepsItsFormAndOnlyTheEditedRowChanges() {
    String text =
        "\ufeff# ours, since May\r\n\r\n"
            + "\"when sid\";outcome;message\r\n"
            + "1;\"a\";\"two\r\n"
            + "lines\"\r\n"
            + "2;b;x\r\n";
    List<TableCells.TableRow> rows = TableCells.read(text).orElseThrow();
    assertThat(rows.getLast()).isEqualTo(new TableCells.TableRow(6, List.of("2", "b", "x")));
    List<List<String>> cells =
        new ArrayList<>(rows.stream().map(TableCells.TableRow::cells).toList());
    cells.set(cells.size() - 1, List.of(">= 2", "b", "x; \"y\""));
    assertThat(TableCells.write(cells, text))
        .isEqualTo(
            "\ufeff# ours, since May\r\n\r\n"
                + "\"when sid\";outcome;message\r\n"
                + "1;a;\"two\r\n"
                + "lines\"\r\n"
                + ">= 2;b;\"x; \"\"y\"\"\"\r\n");
  }

  @Test
  void anUnclosedQuoteIsNoGrid() {
    assertThat(TableCells.read("when sid,outcome\n1,\"a\n")).isEmpty();
  }
}
