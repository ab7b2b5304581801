package org.netverdict.connectors.table;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.connectors.text.Line;
import org.netverdict.connectors.text.LineDecoder;
import org.netverdict.connectors.text.LocalTimes;
import org.netverdict.connectors.text.Remembered;
import org.netverdict.connectors.text.Times;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.Source;

/** Finds a table's header and passes on each row of data below it. */
abstract class TableDecoder extends LineDecoder {
  private static final int MOST_NAMED = 20;
  private static final int LONGEST_QUOTED_CELL = 32_768;

  static final class Layout {
    List<String> header = new ArrayList<>();
    String separator = ",";
  }

  /** A header, with what reads the rows below it. */
  record Part(Header header, Row row, RowReader reader) {}

  final Times times;
  private final LocalTimes localTimes;
  private final TableFormat format;
  private final List<Column> numeric;
  private final Layout layout;
  private final List<Line> aboveHeader = new ArrayList<>();
  private HeaderSearch search;
  private @Nullable Part part;
  private boolean atStart;
  private boolean severalLines;

  TableDecoder(TableFormat format, Source source) {
    super(source);
    this.format = format;
    this.numeric = format.numericColumns();
    this.localTimes = new LocalTimes(source);
    this.times = new Times(source, localTimes);
    this.layout = Remembered.of(source, "table", Layout.class, Layout::new);
    this.search = new HeaderSearch(format, source.options());
    if (!layout.header.isEmpty()) {
      part =
          open(
              new Header(layout.header, format.columns(), source.options()),
              layout.separator.charAt(0));
    }
  }

  /** Takes a row of data, which is loaded in the part's row. */
  abstract void row(Part part, Line line);

  @Override
  protected void start(ByteBuffer head) {
    atStart = true;
    localTimes.preview(head);
  }

  @Override
  protected void line(Line line, Consumer<Event> events) {
    if (part != null && !(atStart && startsAnotherTable(line))) {
      data(part, line);
      return;
    }
    atStart = false;
    part = null;
    aboveHeader.add(line.copy());
    search.offer(line);
    if (search.isSure() || aboveHeader.size() >= HeaderSearch.MOST_TITLE_LINES) {
      settleHeader();
    }
  }

  @Override
  public void finish(Consumer<Event> events) {
    if (!aboveHeader.isEmpty()) {
      settleHeader();
    }
  }

  /** A quoted cell may hold line ends. One that is never closed costs only its own line. */
  @Override
  protected int recordEnd(byte[] bytes, int from, int limit, boolean complete) {
    severalLines = false;
    int end = lineEnd(bytes, from, limit, complete);
    int quote = end == MORE ? end : Bytes.find(bytes, from, end, '"');
    int firstEnd = end;
    while (quote < end) {
      if (quote > from && RowCells.SEPARATORS.indexOf(bytes[quote - 1]) < 0) {
        quote = Bytes.find(bytes, quote + 1, end, '"');
        continue;
      }
      int close = Bytes.find(bytes, quote + 1, limit, '"');
      while (close + 1 < limit && bytes[close + 1] == '"') {
        close = Bytes.find(bytes, close + 2, limit, '"');
      }
      if (close > end) {
        if (close - firstEnd > LONGEST_QUOTED_CELL) {
          return firstEnd;
        }
        end = lineEnd(bytes, close, limit, complete);
        if (end == MORE) {
          return MORE;
        }
        if (close == limit
            || (close + 1 < end && RowCells.SEPARATORS.indexOf(bytes[close + 1]) < 0)) {
          return firstEnd;
        }
      }
      quote = Bytes.find(bytes, close + 1, end, '"');
    }
    severalLines = end > firstEnd;
    return end;
  }

  @Override
  protected int linesWithin(byte[] bytes, int from, int to) {
    return severalLines ? countLines(bytes, from, to) : 0;
  }

  /** Runs a step on one row, reporting the row if it is bad. */
  final void attempt(Line line, Runnable step) {
    try {
      step.run();
    } catch (BadRecord e) {
      source.rejectLine(line.number(), e.reason(), line.text());
    }
  }

  /** A later file or message may bring its own header, or go on under the last one. */
  private boolean startsAnotherTable(Line line) {
    atStart = false;
    HeaderSearch trial = new HeaderSearch(format, source.options());
    trial.offer(line);
    HeaderSearch.Found found = trial.best();
    return trial.isSure()
        && found != null
        && !found.implied()
        && !found.header().cells().equals(layout.header);
  }

  private void settleHeader() {
    HeaderSearch.Found found = search.best();
    List<Line> held = List.copyOf(aboveHeader);
    aboveHeader.clear();
    search = new HeaderSearch(format, source.options());
    if (found == null) {
      String names = format.columns().stream().map(Column::name).collect(Collectors.joining(", "));
      throw new UserError(
          source.name()
              + ": no header row was found; the table needs one that names its columns ("
              + names
              + ")");
    }
    Part opened;
    try {
      opened = open(found.header(), found.separator());
    } catch (UserError e) {
      throw new UserError(source.name() + ":" + found.line() + ": " + e.getMessage(), e);
    }
    part = opened;
    if (!found.implied()) {
      nameUnusedColumns(found.header());
    }
    layout.header = new ArrayList<>(found.header().cells());
    layout.separator = String.valueOf(found.separator());
    for (Line line : held) {
      if (line.number() > found.line() || found.implied()) {
        attempt(line, () -> data(opened, line));
      } else if (line.number() < found.line()) {
        source.reading().skip("title line", 1);
      }
    }
  }

  private void nameUnusedColumns(Header header) {
    List<String> unused = header.unmatched().filter(name -> !format.alsoReads(name)).toList();
    if (!unused.isEmpty()) {
      String names =
          unused.stream().limit(MOST_NAMED).map(Words::quoted).collect(Collectors.joining(", "));
      source
          .reading()
          .assume(
              Words.count(unused.size(), "column")
                  + " can be left unread: "
                  + names
                  + (unused.size() > MOST_NAMED ? ", ..." : "")
                  + " (set --column FIELD=HEADER)");
    }
  }

  private Part open(Header header, char separator) {
    header.throwIfFaulty();
    return new Part(header, new Row(header, separator, times, source), format.rows(header, source));
  }

  private void data(Part current, Line line) {
    RowCells cells = current.row().load(line);
    String remark =
        current.reader().passesOver(current.row())
            ? "summary or non-IP row"
            : Remarks.certain(cells, current.header());
    try {
      if (remark == null) {
        current.row().checkWidth();
        current.row().checkEncoding(source.options().encoding());
        current.row().survey(numeric);
        row(current, line);
      }
    } catch (BadRecord e) {
      remark = Remarks.likely(cells, current.row().text(Column.TIME));
      if (remark == null) {
        throw e;
      }
    }
    if (remark != null && !remark.isEmpty()) {
      source.reading().skip(remark, 1);
    }
  }
}
