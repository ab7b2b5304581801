package org.netverdict.connectors.table;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Line;
import org.netverdict.connectors.text.Times;
import org.netverdict.core.UserError;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.DecodingReader;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.Source;

/** Reads a whole table before it gives the first row, so that all come in time order. */
final class SortedTable extends TableDecoder implements EventReader {
  private static final int BATCH = 1000;
  private static final long BILLION = 1_000_000_000;

  private final InputStream in;
  private final RowSorter rows = new RowSorter();
  private final RowSorter undecided = new RowSorter();
  private @Nullable Part part;
  private RowSorter.@Nullable Cursor cursor;
  private @Nullable IOException cut;

  SortedTable(TableFormat format, InputStream in, Source source) {
    super(format, source);
    this.in = in;
  }

  @Override
  public boolean read(List<Event> into) throws IOException {
    if (cursor == null) {
      gather(into);
      cursor = rows.cursor();
    }
    Part table = part;
    for (int i = 0; table != null && i < BATCH; i++) {
      RowSorter.Entry entry = cursor.next();
      if (entry == null) {
        break;
      }
      Line line = load(table, entry);
      attempt(line, () -> into.add(table.reader().read(table.row(), time(entry))));
      if (i == BATCH - 1) {
        return true;
      }
    }
    rows.close();
    if (cut != null) {
      throw cut;
    }
    return false;
  }

  @Override
  void row(Part current, Line line) {
    part = current;
    try {
      rows.add(key(current.reader().time(current.row())), line);
    } catch (Times.Undecided e) {
      undecided.add(0, line);
    }
  }

  private void gather(List<Event> into) throws IOException {
    EventReader lines = new DecodingReader(in, this, source);
    try {
      for (boolean more = true; more; ) {
        more = lines.read(into);
      }
    } catch (IOException e) {
      // The rows before a break, as in a cut gzip file, are given before it is reported.
      cut = e;
    }
    Part table = part;
    if (table != null) {
      placeUndecided(table);
      preview(table);
    }
  }

  private void placeUndecided(Part table) throws IOException {
    times.allSeen();
    try (undecided) {
      RowSorter.Cursor waiting = undecided.cursor();
      for (RowSorter.Entry entry = waiting.next(); entry != null; entry = waiting.next()) {
        Line line = load(table, entry);
        try {
          rows.add(key(table.reader().time(table.row())), line);
        } catch (Times.Undecided e) {
          throw new UserError(source.name() + ":" + line.number() + ": " + e.reason(), e);
        } catch (BadRecord e) {
          source.rejectLine(line.number(), e.reason(), line.text());
        }
      }
    }
  }

  private void preview(Part table) throws IOException {
    RowSorter.Cursor ahead = rows.cursor();
    for (RowSorter.Entry entry = ahead.next(); entry != null; entry = ahead.next()) {
      load(table, entry);
      if (!table.reader().preview(table.row(), time(entry))) {
        return;
      }
    }
  }

  private Line load(Part table, RowSorter.Entry entry) {
    Line line = new Line(entry.text(), 0, entry.text().length, entry.line(), source.modified());
    table.row().load(line);
    return line;
  }

  private static long key(Instant time) {
    return time.getEpochSecond() * BILLION + time.getNano();
  }

  private static Instant time(RowSorter.Entry entry) {
    return Instant.ofEpochSecond(0, entry.key());
  }
}
