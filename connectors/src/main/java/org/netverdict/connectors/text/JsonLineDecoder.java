package org.netverdict.connectors.text;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.Source;

/**
 * A line decoder for which a JSON object is one record, whether it is on one line, spread over
 * several or an element of an array of any length. Other lines stay lines.
 */
public abstract class JsonLineDecoder extends LineDecoder {
  static final class Nesting {
    boolean inArray;
  }

  private final Nesting nesting;
  private boolean severalLines;
  private boolean punctuation;

  protected JsonLineDecoder(Source source) {
    super(source);
    nesting = Remembered.of(source, "json", Nesting.class, Nesting::new);
  }

  /** Decodes an object or another line, with no blanks around it, or throws {@link BadRecord}. */
  protected abstract void record(Line line, Consumer<Event> events);

  @Override
  protected void start(ByteBuffer head) {
    nesting.inArray = false;
  }

  @Override
  protected final void line(Line copied, Consumer<Event> events) {
    Line line = severalLines || copied.at(0) == '{' ? copied : copied.undecorated();
    byte[] bytes = line.bytes();
    int from = Bytes.skipBlanks(bytes, line.from(), line.to());
    int to = Bytes.trimEnd(bytes, from, line.to());
    if (!punctuation && from < to) {
      record(new Line(bytes, from, to, line.number(), line.received()), events);
    }
  }

  @Override
  protected final int linesWithin(byte[] bytes, int from, int to) {
    return severalLines ? countLines(bytes, from, to) : 0;
  }

  @Override
  protected final int recordEnd(byte[] bytes, int from, int limit, boolean complete) {
    severalLines = false;
    punctuation = false;
    if (nesting.inArray) {
      return elementEnd(bytes, from, limit, complete);
    }
    if (bytes[from] == '[') {
      int next = Bytes.skipBlanks(bytes, from + 1, limit);
      if (next == limit && !complete) {
        return MORE;
      }
      if (next == limit || bytes[next] == '{' || bytes[next] == ']') {
        nesting.inArray = true;
        punctuation = true;
        return from + 1;
      }
    }
    int end = lineEnd(bytes, from, limit, complete);
    boolean open =
        end != MORE && bytes[from] == '{' && bytes[Bytes.trimEnd(bytes, from, end) - 1] != '}';
    if (!open) {
      return end;
    }
    int member = Bytes.skipBlanks(bytes, from + 1, limit);
    return member < limit && bytes[member] != '"'
        ? end
        : objectEnd(bytes, from, from, limit, complete);
  }

  private int elementEnd(byte[] bytes, int from, int limit, boolean complete) {
    int first = from;
    while (first < limit && (bytes[first] == ' ' || bytes[first] == '\t')) {
      first++;
    }
    if (first == limit) {
      return complete ? limit : MORE;
    }
    if (bytes[first] == '{') {
      return objectEnd(bytes, from, first, limit, complete);
    }
    if (bytes[first] == ',' || bytes[first] == ']') {
      nesting.inArray = bytes[first] == ',';
      punctuation = true;
      return first + 1;
    }
    return lineEnd(bytes, from, limit, complete);
  }

  /** Finds the closing brace or, in an object that was cut, the line before the next record. */
  private int objectEnd(byte[] bytes, int from, int brace, int limit, boolean complete) {
    severalLines = true;
    int depth = 0;
    boolean inText = false;
    int at = brace;
    while (at < limit) {
      byte next = bytes[at++];
      if (next == '\n') {
        int following = Bytes.skipBlanks(bytes, at, limit);
        if (inText
            || (following < limit
                && startsRecord(bytes[following], following - at, brace - from))) {
          return at - 1;
        }
        at = following;
      } else if (inText) {
        inText = next != '"';
        at += next == '\\' ? 1 : 0;
      } else if (next == '"') {
        inText = true;
      } else if (next == '{') {
        depth++;
      } else if (next == '}' && --depth == 0) {
        return at;
      }
    }
    return complete ? limit : MORE;
  }

  private static boolean startsRecord(byte first, int indent, int recordIndent) {
    return first == '{' ? indent <= recordIndent : indent == 0 && "\"}],".indexOf(first) < 0;
  }
}
