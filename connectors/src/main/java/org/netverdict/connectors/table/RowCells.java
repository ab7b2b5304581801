package org.netverdict.connectors.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.connectors.text.Line;
import org.netverdict.core.Address;
import org.netverdict.core.Words;
import org.netverdict.core.config.TypedText;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.ObjectReader;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvReadFeature;
import tools.jackson.dataformat.csv.CsvSchema;

/** The cells of one row after another. A cell becomes text only when it is asked for. */
final class RowCells {
  static final String SEPARATORS = ",;\t|";
  private static final int MOST = 140_000;

  /** Loaded only for a table that has quotes. */
  private static final class Quoted {
    static final CsvMapper CSV = CsvMapper.builder().enable(CsvReadFeature.TRIM_SPACES).build();
  }

  private final char separator;
  private final List<String> unquoted = new ArrayList<>();
  private @Nullable ObjectReader reader;
  private byte[] bytes = new byte[0];
  private int[] starts = new int[64];
  private int size;

  RowCells(char separator) {
    this.separator = separator;
  }

  /** Takes the next row, or throws {@link BadRecord}. */
  RowCells split(Line line) {
    bytes = line.bytes();
    unquoted.clear();
    size = 0;
    starts[0] = line.from();
    for (int at = next(line, line.from()); at < line.to(); at = next(line, at + 1)) {
      if (bytes[at] == '"') {
        return splitQuoted(line);
      }
      endCell(at);
    }
    endCell(line.to());
    return this;
  }

  char separator() {
    return separator;
  }

  int size() {
    return size;
  }

  /** Returns a cell without the blanks around it, or empty text past the row's end. */
  String get(int index) {
    if (index >= size) {
      return "";
    }
    if (!unquoted.isEmpty()) {
      return unquoted.get(index);
    }
    int from = Bytes.skipBlanks(bytes, starts[index], starts[index + 1] - 1);
    int to = Bytes.trimEnd(bytes, from, starts[index + 1] - 1);
    String text = from == to ? "" : Bytes.text(bytes, from, to);
    return text.length() == to - from ? text : tidy(text);
  }

  /** Returns a cell that is nothing but digits as a number, else -1. */
  long digits(int index) {
    return index < size && unquoted.isEmpty()
        ? Bytes.number(bytes, starts[index], starts[index + 1] - 1)
        : -1;
  }

  /** Returns a cell that is nothing but an address, else null. */
  @Nullable Address address(int index) {
    return index < size && unquoted.isEmpty()
        ? Address.tryParse(bytes, starts[index], starts[index + 1] - 1)
        : null;
  }

  /** Tells cheaply whether the row is all ASCII. */
  boolean isAscii(Line line) {
    int bits = 0;
    for (int at = line.from(); at < line.to(); at++) {
      bits |= bytes[at];
    }
    return bits >= 0;
  }

  boolean startsWithDigit() {
    return unquoted.isEmpty() && starts[1] - starts[0] > 1 && Bytes.isDigit(bytes[starts[0]]);
  }

  List<String> all() {
    return IntStream.range(0, size).mapToObj(this::get).toList();
  }

  /** Returns the index of the first cell from there on that is not empty, or the row's size. */
  int firstFilled(int from) {
    int index = from;
    while (index < size && get(index).isEmpty()) {
      index++;
    }
    return Math.min(index, size);
  }

  private int next(Line line, int from) {
    return Bytes.find(bytes, from, line.to(), separator, '"');
  }

  private void endCell(int at) {
    if (size + 2 > starts.length) {
      checkWidth(size);
      starts = Arrays.copyOf(starts, starts.length * 2);
    }
    starts[++size] = at + 1;
  }

  private RowCells splitQuoted(Line line) {
    if (reader == null) {
      reader = Quoted.CSV.reader(CsvSchema.emptySchema().withColumnSeparator(separator));
    }
    try (JsonParser parser = reader.createParser(line.text().toCharArray())) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.VALUE_STRING) {
          checkWidth(unquoted.size());
          unquoted.add(tidy(parser.getString()));
        }
      }
    } catch (JacksonException e) {
      throw new BadRecord(
          "a quoted cell is not closed properly; inside one, write a quote as \"\"");
    }
    size = unquoted.size();
    return this;
  }

  private static String tidy(String cell) {
    return TypedText.composed(cell.replace('\u00a0', ' ').strip());
  }

  private static void checkWidth(int cells) {
    if (cells > MOST) {
      throw new BadRecord("the row has more than the limit of " + Words.count(MOST, "cell"));
    }
  }
}
