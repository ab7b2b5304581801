package org.netverdict.connectors.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;

/**
 * Decompressed bytes, which end early, with a report, where the file is damaged or absurdly dense.
 */
final class Unpacked extends InputStream {
  private static final long FREE_BYTES = 1L << 30;
  // Deflate's ceiling is 1,032. One log line repeated for ever reaches about 350.
  private static final int HIGHEST_RATIO = 500;

  private final InputStream in;
  private final LongSupplier packedBytes;
  private final Consumer<String> problems;
  private long unpackedBytes;
  private boolean ended;

  Unpacked(InputStream in, LongSupplier packedBytes, Consumer<String> problems) {
    this.in = in;
    this.packedBytes = packedBytes;
    this.problems = problems;
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) {
    if (ended) {
      return -1;
    }
    if (unpackedBytes > FREE_BYTES && unpackedBytes / HIGHEST_RATIO > packedBytes.getAsLong()) {
      return end(
          "it unpacks to over 1 GiB and "
              + HIGHEST_RATIO
              + " times its size, which no log does; reading stopped");
    }
    try {
      int count = in.read(buffer, offset, length);
      unpackedBytes += Math.max(count, 0);
      return count;
    } catch (IOException e) {
      return end(
          "the gzip data is cut short or damaged after "
              + Words.count(unpackedBytes, "byte")
              + ": "
              + UserError.reason(e));
    }
  }

  private int end(String problem) {
    ended = true;
    problems.accept(problem);
    return -1;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
