package org.netverdict.connectors.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.charset.Charset;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Line;
import org.netverdict.connectors.text.Literals;
import org.netverdict.connectors.text.Times;
import org.netverdict.core.Address;
import org.netverdict.core.Words;
import org.netverdict.core.format.Source;

/**
 * The row being read, valid only during the call that is given it. A column that the table lacks
 * reads as an empty cell. A wrong value throws {@link BadRecord}.
 */
public final class Row {
  private static final Set<String> NO_VALUE =
      Set.of("", "-", "--", "\u2013", "\u2014", "na", "n/a", "#n/a", "nan", "null", "none");

  private final Header header;
  private final RowCells cells;
  private final Numbers numbers;
  private final Times times;
  private final boolean utc;
  private final int width;
  private Line line;

  Row(Header header, char separator, Times times, Source source) {
    this.header = header;
    this.cells = new RowCells(separator);
    this.numbers = new Numbers(source, separator);
    this.times = times;
    this.utc = header.saysUtc();
    this.width = header.width();
    this.line = new Line(new byte[0], 0, 0, 0, source.modified());
  }

  public long lineNumber() {
    return line.number();
  }

  /** Returns the number of cells. */
  public int size() {
    return cells.size();
  }

  public String text(Column column) {
    int[] places = header.places(column);
    if (places == null || places.length == 1) {
      return places == null ? "" : cells.get(places[0]);
    }
    return Arrays.stream(places).mapToObj(cells::get).collect(Collectors.joining(" ")).strip();
  }

  /** Returns the cell under the header of that index. */
  public String text(int index) {
    return cells.get(index);
  }

  public String required(Column column) {
    String text = text(column);
    if (text.isEmpty()) {
      throw new BadRecord("the " + column.name() + " cell is empty");
    }
    return text;
  }

  /** Returns a measurement that may have a fraction, or NaN for an empty cell. */
  public double number(Column column) {
    return number(column, false);
  }

  /** Returns a count, which is not negative and is usually whole, or NaN for an empty cell. */
  public double count(Column column) {
    double value = number(column, true);
    if (value < 0) {
      throw new BadRecord(column.name() + " cannot be negative, but is " + text(column));
    }
    return value;
  }

  /** Returns a whole number that is not negative, or -1 for an empty cell. */
  public long whole(Column column) {
    double value = count(column);
    if (value > Math.floor(value)) {
      throw BadRecord.not("a whole number, as " + column.name() + " must be", text(column));
    }
    return Double.isNaN(value) ? -1 : (long) value;
  }

  public int port(Column column) {
    return Literals.port(whole(column));
  }

  public @Nullable Address address(Column column) {
    int[] places = header.places(column);
    Address plain = places == null || places.length > 1 ? null : cells.address(places[0]);
    return plain != null || isEmpty(text(column)) ? plain : Literals.address(text(column));
  }

  public Instant time(Column column) {
    String text = required(column);
    int[] places = requireNonNull(header.places(column));
    // Beside a date column, the time column may hold the date as well.
    if (places.length == 2 && text(places[1]).startsWith(text(places[0]))) {
      text = text(places[1]);
    }
    return times.parse(text, utc ? ZoneOffset.UTC : null, line.received());
  }

  /** Tells whether a cell is blank or holds one of the usual marks for no value. */
  public static boolean isEmpty(String cell) {
    return cell.length() <= 4 && NO_VALUE.contains(cell.toLowerCase(Locale.ROOT));
  }

  RowCells load(Line next) {
    line = next;
    return cells.split(next);
  }

  void checkWidth() {
    int expected = header.cells().size();
    if (cells.size() < width || cells.firstFilled(expected) < cells.size()) {
      throw new BadRecord(
          "the row has "
              + Words.count(cells.size(), "cell")
              + " and the header "
              + expected
              + (cells.size() < width
                  ? ""
                  : "; put quotes around a cell that holds the separator"));
    }
  }

  /** Refuses a row in which a cell that is read has bytes that are no text in the encoding. */
  void checkEncoding(Charset encoding) {
    if (!cells.isAscii(line)
        && header.read().anyMatch(place -> cells.get(place).indexOf('\uFFFD') >= 0)
        && !(encoding.equals(UTF_8) && holdsItsOwnMark())) {
      throw new BadRecord(
          "this is not "
              + encoding
              + " text; save the table as \"CSV UTF-8\", or name its encoding, as in --encoding"
              + " windows-1252");
    }
  }

  /** A program that met a stray byte has written the replacement character itself. */
  private boolean holdsItsOwnMark() {
    return Arrays.equals(line.text().getBytes(UTF_8), line.copy().bytes());
  }

  void survey(List<Column> numeric) {
    for (Column column : numeric) {
      int[] places = header.places(column);
      if (places != null) {
        numbers.survey(cells, places[0]);
      }
    }
  }

  private double number(Column column, boolean counts) {
    int[] places = header.places(column);
    if (places == null) {
      return Double.NaN;
    }
    long plain = cells.digits(places[0]);
    if (plain >= 0) {
      return (double) plain;
    }
    String text = cells.get(places[0]);
    boolean withUnit = text.endsWith("ms") && column.name().endsWith("_ms");
    double value =
        numbers.parse(
            withUnit ? text.substring(0, text.length() - 2).strip() : text, places[0], counts);
    if (Double.isNaN(value) && !isEmpty(text)) {
      throw BadRecord.not("a number, as " + column.name() + " must be", text);
    }
    return value;
  }
}
