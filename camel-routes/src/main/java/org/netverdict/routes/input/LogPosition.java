package org.netverdict.routes.input;

import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;

/**
 * How far a log has been read. It knows its file by content, the first bytes and the last ones
 * read, since rotation changes names and inodes are reused.
 */
final class LogPosition {
  static final int HEAD_BYTES = 1024;
  static final int TAIL_BYTES = 256;

  /** Orders the files of one input among events of the same time. */
  String order = "";

  String path = "";
  String inode = "";
  String format = "";
  byte[] head = {};
  byte[] tail = {};
  long start;
  long offset;
  Instant seen = Instant.EPOCH;

  /** Tells whether the two agree for as long as both go on. */
  boolean beginsLike(byte[] otherHead) {
    int common = Math.min(head.length, otherHead.length);
    return Arrays.equals(head, 0, common, otherHead, 0, common);
  }

  /** Tells whether the file still holds what was read from it. */
  boolean fits(FileView file) throws IOException {
    return Arrays.equals(file.bytes(start, head.length), head)
        && Arrays.equals(file.before(offset, tail.length), tail);
  }

  /** Moves past bytes that have been decoded. */
  void advance(byte[] buffer, int used) {
    int read = (int) Math.min(offset - start, HEAD_BYTES);
    if (read + used > head.length && head.length < HEAD_BYTES) {
      head = Arrays.copyOf(head, Math.min(HEAD_BYTES, read + used));
      System.arraycopy(buffer, 0, head, read, head.length - read);
    }
    if (used > 0) {
      tail = Arrays.copyOfRange(buffer, Math.max(0, used - TAIL_BYTES), used);
      offset += used;
    }
  }
}
