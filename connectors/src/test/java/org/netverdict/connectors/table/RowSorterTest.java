package org.netverdict.connectors.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.netverdict.connectors.text.Line;

class RowSorterTest {
  @ParameterizedTest
  @CsvSource({"50,0.5", "6000,0", "6000,0.0003", "6000,1"})
  void rowsComeBackWholeByKeyAndLine(int count, double shareOutOfPlace) throws IOException {
    Random random = new Random(1);
    List<List<Long>> added = new ArrayList<>();
    List<List<Long>> returned = new ArrayList<>();
    try (RowSorter rows = new RowSorter()) {
      for (long line = 0; line < count; line++) {
        long key = random.nextDouble() < shareOutOfPlace ? random.nextInt(count) : line / 3;
        byte[] text = new byte[line == 4000 ? 5 << 20 : 1 + random.nextInt(6000)];
        Arrays.fill(text, (byte) line);
        rows.add(key, new Line(text, 0, text.length, line, Instant.EPOCH));
        added.add(List.of(key, line, (long) Arrays.hashCode(text)));
      }
      RowSorter.Cursor cursor = rows.cursor();
      for (RowSorter.Entry row = cursor.next(); row != null; row = cursor.next()) {
        returned.add(List.of(row.key(), row.line(), (long) Arrays.hashCode(row.text())));
      }
    }
    added.sort(Comparator.comparing(row -> row.get(0)));
    assertThat(returned).isEqualTo(added);
  }
}
