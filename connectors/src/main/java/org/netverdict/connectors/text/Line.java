package org.netverdict.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.time.Instant;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * One record of a text input, without its line end. The bytes belong to the caller and last only
 * for the call that is given the line.
 *
 * @param number of the record's first line, from 1
 * @param received the present for live input, else when the file was last written
 */
@SuppressWarnings("ArrayRecordComponent")
public record Line(byte[] bytes, int from, int to, long number, Instant received) {
  private static final char ESCAPE = 0x1b;
  private static final char NO_BREAK_FIRST_BYTE = 0xc2;
  private static final Pattern STRAY = Pattern.compile("[\\x00-\\x1f\\x7f\\ufffd]");
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]{0,20}[mK]");

  public String text() {
    return Bytes.text(bytes, from, to);
  }

  public boolean startsWith(String ascii) {
    return Bytes.startsWith(bytes, from, to, ascii);
  }

  /** Returns the byte at that distance from the start, or 0 past the end. */
  public int at(int index) {
    return from + index < to ? bytes[from + index] : 0;
  }

  /** Returns what follows a place in the bytes, without leading blanks. */
  public Line rest(int start) {
    return new Line(bytes, Bytes.skipBlanks(bytes, start, to), to, number, received);
  }

  /** Returns the same line in bytes of its own, to be kept. */
  public Line copy() {
    return new Line(Arrays.copyOfRange(bytes, from, to), 0, to - from, number, received);
  }

  /** Takes out what a terminal or a web page adds to copied text: colours and no-break spaces. */
  public Line undecorated() {
    return Bytes.find(bytes, from, to, ESCAPE, NO_BREAK_FIRST_BYTE) == to
        ? this
        : holding(COLOUR.matcher(text()).replaceAll("").replace('\u00a0', ' '));
  }

  /** Returns the line in UTF-8, given the encoding that it was written in. */
  public Line recodedFrom(Charset encoding) {
    if (encoding.equals(UTF_8)) {
      return this;
    }
    byte[] content = new String(bytes, from, to - from, encoding).getBytes(UTF_8);
    return new Line(content, 0, content.length, number, received);
  }

  /** Returns the line without control characters and bytes that are no UTF-8. */
  public Line withoutStrayBytes() {
    return holding(STRAY.matcher(text().replace('\t', ' ')).replaceAll(""));
  }

  /** Returns text that was wrapped in this line, as a line of the same number. */
  public Line holding(String text) {
    byte[] content = text.strip().getBytes(UTF_8);
    return new Line(content, 0, content.length, number, received);
  }
}
