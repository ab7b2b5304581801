package org.netverdict.connectors.table;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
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
  private static final int MOST_BYTES_HELD = 4 << 20;
  private static final int HEAD = 2 * Long.BYTES + Integer.BYTES;
  private static final int BLOCK = 16 << 10;

  @SuppressWarnings("ArrayRecordComponent")
  record Entry(long key, long line, byte[] text) implements Comparable<Entry> {
    /** Reads an entry's head, and leaves its text to be filled. */
    static Entry startingAt(ByteBuffer bytes) {
      return new Entry(bytes.getLong(), bytes.getLong(), new byte[bytes.getInt()]);
    }

    @Override
    public int compareTo(Entry other) {
      return key != other.key ? Long.compare(key, other.key) : Long.compare(line, other.line);
    }
  }

  /** Gives the entries in order, and then null. */
  interface Cursor {
    @Nullable Entry next() throws IOException;
  }

  private final List<Long> runStarts = new ArrayList<>();

  /** The rows not yet in the file, packed as they will be there. */
  private ByteBuffer held = ByteBuffer.allocate(BLOCK);

  private @Nullable FileChannel file;
  private long lastKey = Long.MIN_VALUE;
  private long lastLine;

  /** Whether the held rows are in order and go on from the file's last run. */
  private boolean ordered = true;

  void add(long key, Line line) {
    int length = line.to() - line.from();
    if (held.remaining() < HEAD + length) {
      makeRoom(HEAD + length);
    }
    ordered &= key > lastKey || (key == lastKey && line.number() >= lastLine);
    put(key, line.number(), line.bytes(), line.from(), length);
  }

  /** Starts a pass over all that was added. There may be several. */
  Cursor cursor() throws IOException {
    FileChannel runs = file;
    if (runs == null) {
      Iterator<Entry> entries = sorted().iterator();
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
    held = ByteBuffer.allocate(0);
    if (file != null) {
      file.close();
    }
  }

  private void put(long key, long line, byte[] text, int from, int length) {
    held.putLong(key).putLong(line).putInt(length).put(text, from, length);
    lastKey = key;
    lastLine = line;
  }

  private void makeRoom(int needed) {
    if (held.capacity() >= MOST_BYTES_HELD) {
      spill();
    }
    if (held.remaining() < needed) {
      held =
          ByteBuffer.allocate(Math.max(2 * held.capacity(), held.position() + needed))
              .put(held.flip());
    }
  }

  private List<Entry> sorted() {
    List<Entry> entries = new ArrayList<>();
    for (ByteBuffer rows = held.duplicate().flip(); rows.hasRemaining(); ) {
      Entry entry = Entry.startingAt(rows);
      rows.get(entry.text());
      entries.add(entry);
    }
    Collections.sort(entries);
    return entries;
  }

  private void spill() {
    if (held.position() == 0) {
      return;
    }
    if (!ordered) {
      List<Entry> entries = sorted();
      held.clear();
      entries.forEach(row -> put(row.key(), row.line(), row.text(), 0, row.text().length));
    }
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
      if (runStarts.isEmpty() || !ordered) {
        runStarts.add(file.position());
      }
      for (held.flip(); held.hasRemaining(); ) {
        file.write(held);
      }
    } catch (IOException e) {
      throw UserError.cannot("sort a large table in " + System.getProperty("java.io.tmpdir"), e);
    }
    held.clear();
    ordered = true;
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
      Entry entry = Entry.startingAt(buffer);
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
