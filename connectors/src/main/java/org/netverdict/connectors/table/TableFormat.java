package org.netverdict.connectors.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.connectors.text.Line;
import org.netverdict.core.UserError;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;

/**
 * The base of every format that is a table with a header. It finds the separator and the header
 * under any title, matches columns, and gives a file's rows in time order.
 */
public abstract class TableFormat implements Format {
  private static final Pattern MARKDOWN_RULE = Pattern.compile("\n\\| ?:?---");

  /** Returns every column that the table may have. Earlier ones get the first pick of headers. */
  protected abstract List<Column> columns();

  /** Returns the columns whose numbers show whether the table writes decimal commas. */
  protected List<Column> numericColumns() {
    return List.of();
  }

  /** Tells whether a header that is none of the columns is read all the same. */
  protected boolean alsoReads(String header) {
    return false;
  }

  /** Says from 0 to 100 how surely a row is the header of such a table. */
  protected abstract int fit(Header header);

  /** Starts on the rows, or throws {@link UserError} as {@link Header#require} does. */
  protected abstract RowReader rows(Header header, Source source);

  /** Returns the header that a program left out above this row, or nothing. */
  protected List<String> impliedHeader(List<String> firstRow, ReadOptions options) {
    return List.of();
  }

  @Override
  public int recognise(byte[] head, ReadOptions options) {
    HeaderSearch search = new HeaderSearch(this, options);
    int at = 0;
    for (int lines = 0;
        at < head.length && lines < HeaderSearch.MOST_TITLE_LINES && !search.isSure();
        lines++) {
      int end = Bytes.find(head, at, head.length, '\n', '\r');
      search.offer(
          new Line(head, at, end, lines + 1, Instant.EPOCH).recodedFrom(options.encoding()));
      at = Bytes.skipBlanks(head, end, head.length);
    }
    // A README beside the logs may hold a Markdown table with a column of times.
    return !search.isSure() && MARKDOWN_RULE.matcher(new String(head, UTF_8)).find()
        ? 0
        : search.fit();
  }

  @Override
  public Optional<Decoder> decoder(Source source) {
    return Optional.of(new ArrivingTable(this, source));
  }

  @Override
  public EventReader reader(InputStream in, Source source) throws IOException {
    return new SortedTable(this, in, source);
  }
}
