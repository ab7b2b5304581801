package org.netverdict.routes.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Splits a TCP stream into messages: lines, or the counted frames of RFC 6587. */
final class SyslogFrames {
  static final int LONGEST = 256 * 1024;
  private static final int MOST_DIGITS = 7;

  private final ByteBuffer pending = ByteBuffer.allocate(LONGEST).flip();
  private final Consumer<String> problems;
  private boolean inLongLine;
  private int bytesToSkip;

  SyslogFrames(Consumer<String> problems) {
    this.problems = problems;
  }

  /** Waits for more bytes. Returns false at the end of the stream. */
  boolean fill(InputStream in) throws IOException {
    pending.compact();
    int count = in.read(pending.array(), pending.position(), pending.remaining());
    pending.position(pending.position() + Math.max(0, count)).flip();
    return count >= 0;
  }

  /** Copies the next whole message, if there is one. At the end, an open line is one too. */
  boolean next(ByteBuffer into, boolean ended) {
    while (pending.hasRemaining()) {
      if (bytesToSkip > 0) {
        int skipped = Math.min(bytesToSkip, pending.remaining());
        pending.position(pending.position() + skipped);
        bytesToSkip -= skipped;
        continue;
      }
      int start = pending.position();
      int header = inLongLine ? 0 : countLength();
      int end;
      if (header > 0) {
        int length = Integer.parseInt(new String(pending.array(), start, header - 1, UTF_8));
        if (header + length > LONGEST) {
          tooLong();
          bytesToSkip = header + length;
          continue;
        }
        end = start + header + length;
      } else {
        end = lineEnd();
      }
      if (end > pending.limit() && !ended) {
        if (pending.remaining() == LONGEST || inLongLine) {
          tooLong();
          inLongLine = true;
          pending.position(pending.limit());
        }
        return false;
      }
      end = Math.min(end, pending.limit());
      pending.position(end);
      if (!inLongLine) {
        into.put(pending.array(), start + header, end - start - header);
        return true;
      }
      inLongLine = false;
    }
    return false;
  }

  private void tooLong() {
    if (!inLongLine) {
      problems.accept("a message is longer than 256 KiB");
    }
  }

  /** Returns the length of a count and its space, if a syslog priority follows them; else 0. */
  private int countLength() {
    byte[] bytes = pending.array();
    int start = pending.position();
    int at = start;
    while (at < pending.limit()
        && at - start < MOST_DIGITS
        && bytes[at] >= '0'
        && bytes[at] <= '9') {
      at++;
    }
    boolean counted =
        at > start && at + 1 < pending.limit() && bytes[at] == ' ' && bytes[at + 1] == '<';
    return counted ? at + 1 - start : 0;
  }

  /** Returns the index after the next line feed, which is past the limit if there is none. */
  private int lineEnd() {
    byte[] bytes = pending.array();
    int limit = pending.limit();
    int at = pending.position();
    while (at < limit && bytes[at] != '\n') {
      at++;
    }
    return at + 1;
  }
}
