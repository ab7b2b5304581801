package org.netverdict.connectors.text;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.Chunk;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.Source;

/**
 * The base of decoders for text. It cuts chunks into records, by default lines with any line end,
 * numbers them, drops byte-order marks and blank lines, bounds their length and reports those for
 * which {@link #line} throws {@link BadRecord}.
 */
public abstract class LineDecoder implements Decoder {
  /** What {@link #recordEnd} returns when the record's end has not arrived. */
  protected static final int MORE = -1;

  private static final int MEBIBYTE = 1 << 20;
  private static final int LONGEST_LINE = 8 * MEBIBYTE;
  private static final int KEPT_OF_LONG_LINE = 1000;
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  static final class Position {
    long linesBefore;
    boolean inLongLine;
  }

  protected final Source source;
  private final Position position;
  private final int longest;
  private int awaited;
  private long lineNumber;

  protected LineDecoder(Source source) {
    this(source, LONGEST_LINE);
  }

  protected LineDecoder(Source source, int longest) {
    this.source = source;
    this.longest = longest;
    this.position = Remembered.of(source, "lines", Position.class, Position::new);
  }

  /** Decodes one record that is not blank, or throws {@link BadRecord}. */
  protected abstract void line(Line line, Consumer<Event> events);

  /** Hears that a new file or message starts. It may be told more than once. */
  protected void start(ByteBuffer head) {}

  /** Returns where the record that starts at {@code from} ends, or {@link #MORE}. */
  protected int recordEnd(byte[] bytes, int from, int limit, boolean complete) {
    return lineEnd(bytes, from, limit, complete);
  }

  protected static int lineEnd(byte[] bytes, int from, int limit, boolean complete) {
    int end = Bytes.find(bytes, from, limit, '\n', '\r');
    return end == limit && !complete ? MORE : end;
  }

  /** Counts the line ends inside a record, which only a record of several lines needs. */
  protected int linesWithin(byte[] bytes, int from, int to) {
    return 0;
  }

  protected static int countLines(byte[] bytes, int from, int to) {
    int lines = 0;
    for (int at = Bytes.find(bytes, from, to, '\n');
        at < to;
        at = Bytes.find(bytes, at + 1, to, '\n')) {
      lines++;
    }
    return lines;
  }

  @Override
  public void decode(ByteBuffer buffer, Chunk chunk, Consumer<Event> events) {
    if (buffer.remaining() < awaited && !chunk.complete()) {
      return;
    }
    if (chunk.offset() == 0) {
      position.linesBefore = 0;
      position.inLongLine = false;
      start(buffer);
    }
    byte[] bytes = buffer.array();
    int at = buffer.arrayOffset() + buffer.position();
    int limit = buffer.arrayOffset() + buffer.limit();
    // A last carriage return may be the first half of a line end.
    if (!chunk.complete() && limit > at && bytes[limit - 1] == '\r') {
      limit--;
    }
    while (at < limit) {
      int next = step(bytes, at, limit, chunk, events);
      if (next == MORE) {
        break;
      }
      at = next;
    }
    position.inLongLine &= !chunk.complete();
    buffer.position(at - buffer.arrayOffset());
    // Searching a long record afresh after every small read would take quadratic time.
    awaited = source.live() || buffer.remaining() < MEBIBYTE / 4 ? 0 : buffer.remaining() / 4 * 5;
  }

  private int step(byte[] bytes, int at, int limit, Chunk chunk, Consumer<Event> events) {
    if (bytes[at] == '\n' || bytes[at] == '\r') {
      position.linesBefore++;
      position.inLongLine = false;
      return bytes[at] == '\r' && at + 1 < limit && bytes[at + 1] == '\n' ? at + 2 : at + 1;
    }
    if (position.inLongLine) {
      return lineEnd(bytes, at, limit, true);
    }
    // A log that was truncated under its writer starts with a run of zeros.
    if (bytes[at] == 0) {
      return at + 1;
    }
    if (bytes[at] < 0 && Bytes.startsWith(bytes, at, limit, BYTE_ORDER_MARK)) {
      return at + BYTE_ORDER_MARK.length();
    }
    int end = recordEnd(bytes, at, limit, chunk.complete());
    long number = position.linesBefore + 1;
    if ((end == MORE ? limit : end) - at > longest) {
      source.rejectLine(
          number,
          "the record is longer than the limit of " + longest / MEBIBYTE + " MiB",
          Bytes.text(bytes, at, at + KEPT_OF_LONG_LINE));
      position.inLongLine = true;
      position.linesBefore += countLines(bytes, at, at + longest);
      return at + longest;
    }
    if (end != MORE) {
      position.linesBefore += linesWithin(bytes, at, end);
      if (Bytes.skipBlanks(bytes, at, end) < end) {
        Line line = new Line(bytes, at, end, number, chunk.received());
        offer(line.recodedFrom(source.options().encoding()), events);
      }
    }
    return end;
  }

  @Override
  public long lineNumber() {
    return lineNumber;
  }

  private void offer(Line line, Consumer<Event> events) {
    lineNumber = line.number();
    try {
      line(line, events);
    } catch (BadRecord e) {
      source.rejectLine(line.number(), e.reason(), line.text());
    }
  }
}
