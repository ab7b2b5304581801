package org.netverdict.connectors.table;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.Line;
import org.netverdict.core.UserError;

/**
 * Sorts rows by a key and then by line. What does not fit in a few megabytes goes, as sorted runs,
 * to one temporary file that has no name once it is open.
 */
final class RowSorter implements Closeable {
  private static final int MOST_BYTES_HELD = 8 << 20;
  private static final int ENTRY_OVERHEAD = 56;
  private static final int HEAD = 2 * Long.BYTES + Integer.BYTES;
  private static final int BLOCK = 16 << 10;

  @SuppressWarnings("ArrayRecordComponent")
  record Entry(long key, long line, byte[] text) implements Comparable<Entry> {
    @Override
    public int compareTo(Entry other) {
      return key != other.key ? Long.compare(key, other.key) : Long.compare(line, other.line);
    }
  }

  /** Gives the entries in order, and then null. */
  interface Cursor {
    @Nullable Entry next() throws IOException;
  }

  private final List<Entry> held = new ArrayList<>();
  private final List<Long> runStarts = new ArrayList<>();
  private @Nullable FileChannel file;
  private @Nullable Entry lastSpilled;
  private int bytesHeld;

  void add(long key, Line line) {
    held.add(
        new Entry(key, line.number(), Arrays.copyOfRange(line.bytes(), line.from(), line.to())));
    bytesHeld += ENTRY_OVERHEAD + line.to() - line.from();
    if (bytesHeld > MOST_BYTES_HELD) {
      spill();
    }
  }

  /** Starts a pass over all that was added. There may be several. */
  Cursor cursor() throws IOException {
    FileChannel runs = file;
    if (runs == null) {
      Collections.sort(held);
      Iterator<Entry> entries = held.iterator();
      return () -> entries.hasNext() ? entries.next() : null;
    }
    spill();
    PriorityQueue<Run> queue = new PriorityQueue<>(Comparator.comparing(run -> run.current));
    for (int i = 0; i < runStarts.size(); i++) {
      queue.add(
          new Run(
              runs,
              runStarts.get(i),
              i + 1 < runStarts.size() ? runStarts.get(i + 1) : runs.size()));
    }
    return () -> {
      Run first = queue.poll();
      if (first == null) {
        return null;
      }
      Entry entry = first.current;
      if (first.advance()) {
        queue.add(first);
      }
      return entry;
    };
  }

  @Override
  public void close() throws IOException {
    held.clear();
    if (file != null) {
      file.close();
    }
  }

  private void spill() {
    if (held.isEmpty()) {
      return;
    }
    Collections.sort(held);
    ByteBuffer bytes = ByteBuffer.allocate(bytesHeld);
    held.forEach(
        entry ->
            bytes
                .putLong(entry.key())
                .putLong(entry.line())
                .putInt(entry.text().length)
                .put(entry.text()));
    try {
      if (file == null) {
        file =
            FileChannel.open(
                Files.createTempFile("netverdict", ".rows"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      // A table that is in order already stays one run.
      if (lastSpilled == null || lastSpilled.compareTo(held.get(0)) > 0) {
        runStarts.add(file.position());
      }
      for (bytes.flip(); bytes.hasRemaining(); ) {
        file.write(bytes);
      }
    } catch (IOException e) {
      throw UserError.cannot("sort a large table in " + System.getProperty("java.io.tmpdir"), e);
    }
    lastSpilled = held.get(held.size() - 1);
    held.clear();
    bytesHeld = 0;
  }

  private static final class Run {
    private final FileChannel file;
    private final long end;
    private long position;
    private ByteBuffer buffer = ByteBuffer.allocate(BLOCK).flip();
    Entry current;

    Run(FileChannel file, long start, long end) throws IOException {
      this.file = file;
      this.position = start;
      this.end = end;
      this.current = read();
    }

    boolean advance() throws IOException {
      boolean more = position - buffer.remaining() < end;
      if (more) {
        current = read();
      }
      return more;
    }

    private Entry read() throws IOException {
      fill(HEAD);
      Entry entry = new Entry(buffer.getLong(), buffer.getLong(), new byte[buffer.getInt()]);
      fill(entry.text().length);
      buffer.get(entry.text());
      return entry;
    }

    private void fill(int needed) throws IOException {
      if (buffer.remaining() >= needed) {
        return;
      }
      int room = Math.max(needed, BLOCK);
      buffer = room == buffer.capacity() ? buffer.compact() : ByteBuffer.allocate(room).put(buffer);
      while (buffer.position() < needed) {
        int count = file.read(buffer, position);
        if (count < 0) {
          throw new EOFException("the temporary file of a table was cut short");
        }
        position += count;
      }
      buffer.flip();
    }
  }
}
