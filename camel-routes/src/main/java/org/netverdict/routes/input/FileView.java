package org.netverdict.routes.input;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.netverdict.core.format.Format;

/** A file's bytes by position. It goes on working when the file is renamed or removed. */
final class FileView implements Closeable {
  private static final byte[] GZIP_MAGIC = {0x1f, (byte) 0x8b};
  private static final int HIGHEST_PACKING = 500;
  private static final int BLOCK = 64 * 1024;

  private final FileChannel channel;

  private FileView(FileChannel channel) {
    this.channel = channel;
  }

  static FileView of(Path file) throws IOException {
    return new FileView(FileChannel.open(file));
  }

  /** Opens a file or, if rotation has compressed it, a passing copy of what it was. */
  static FileView unpacked(Path file) throws IOException {
    FileView packed = of(file);
    if (!Arrays.equals(packed.bytes(0, GZIP_MAGIC.length), GZIP_MAGIC)) {
      return packed;
    }
    FileChannel copy =
        FileChannel.open(
            Files.createTempFile("netverdict", ".log"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    try (packed;
        InputStream in = new GZIPInputStream(Files.newInputStream(file), BLOCK)) {
      for (byte[] block = in.readNBytes(BLOCK); block.length > 0; block = in.readNBytes(BLOCK)) {
        if (copy.position() / HIGHEST_PACKING > packed.size() + BLOCK) {
          throw new IOException("it unpacks to " + HIGHEST_PACKING + " times its size");
        }
        for (ByteBuffer rest = ByteBuffer.wrap(block); rest.hasRemaining(); ) {
          copy.write(rest);
        }
      }
      return new FileView(copy);
    } catch (IOException e) {
      copy.close();
      throw e;
    }
  }

  /** Returns the first bytes of a file or, if it is compressed, of what it holds. */
  static byte[] unpackedHead(Path file) throws IOException {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      in.mark(GZIP_MAGIC.length);
      boolean packed = Arrays.equals(in.readNBytes(GZIP_MAGIC.length), GZIP_MAGIC);
      in.reset();
      try (InputStream content = packed ? new GZIPInputStream(in) : in) {
        return content.readNBytes(Format.HEAD_BYTES);
      }
    }
  }

  long size() throws IOException {
    return channel.size();
  }

  /** Reads into the buffer's room, and returns how many bytes there were. */
  int read(ByteBuffer into, long position) throws IOException {
    return Math.max(0, channel.read(into, position));
  }

  /** Returns up to this many bytes. */
  byte[] bytes(long position, int most) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(most);
    return Arrays.copyOf(buffer.array(), read(buffer, position));
  }

  /** Returns up to this many bytes that end at the position. */
  byte[] before(long position, int most) throws IOException {
    int length = (int) Math.min(position, most);
    return bytes(position - length, length);
  }

  /** Returns where the content starts. A writer that outlives a truncation leaves zeros first. */
  long start() throws IOException {
    byte[] zeros = new byte[BLOCK];
    for (long position = 0; ; position += BLOCK) {
      int content = Arrays.mismatch(bytes(position, BLOCK), zeros);
      if (content >= 0) {
        // Binary formats begin with a few zeros of their own.
        return position + content < Long.BYTES ? 0 : position + content;
      }
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
