package org.netverdict.connectors.state;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.h2.mvstore.Cursor;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.h2.mvstore.WriteBuffer;
import org.h2.mvstore.type.BasicDataType;
import org.h2.mvstore.type.ByteArrayDataType;
import org.jspecify.annotations.Nullable;

/**
 * Sorted maps of bytes in one MVStore file, changed only by whole transactions. After a failure the
 * file is opened again at its last commit. Thread-safe.
 */
final class StateFile implements Closeable {
  private static final int CACHE_MEGABYTES = 16;
  private static final int WANTED_FILL_PERCENT = 50;
  private static final int MOST_BYTES_MOVED = 8 << 20;

  /** Sets a key, or with no value removes it. */
  @SuppressWarnings("ArrayRecordComponent")
  record Change(String map, byte[] key, byte @Nullable [] value) {}

  /** Takes an entry and tells whether it wants the next. */
  interface Visitor {
    boolean visit(byte[] key, byte[] value) throws IOException;
  }

  private final Path path;
  private final Map<String, MVMap<byte[], byte[]>> maps = new HashMap<>();
  private @Nullable MVStore store;

  StateFile(Path path) {
    this.path = path;
  }

  /** Visits entries in key order, from the given key or else from the first. */
  synchronized void scan(String map, byte @Nullable [] from, Visitor visitor) throws IOException {
    try {
      if (!store().hasMap(map)) {
        return;
      }
      Cursor<byte[], byte[]> cursor = map(map).cursor(from);
      boolean wanted = true;
      while (wanted && cursor.hasNext()) {
        wanted = visitor.visit(cursor.next(), cursor.getValue());
      }
    } catch (MVStoreException e) {
      throw failed(e);
    }
  }

  synchronized void commit(List<Change> changes) throws IOException {
    try {
      // Moves live pages out of mostly dead chunks, whose room is then used again.
      store().compact(WANTED_FILL_PERCENT, MOST_BYTES_MOVED);
      for (Change change : changes) {
        if (change.value() == null) {
          map(change.map()).remove(change.key());
        } else {
          map(change.map()).put(change.key(), change.value());
        }
      }
      store().commit();
      store().sync();
    } catch (MVStoreException e) {
      throw failed(e);
    }
  }

  @Override
  public synchronized void close() {
    if (store != null) {
      // An ordinary close would write, which a full disk refuses; every commit is already synced.
      store.closeImmediately();
      store = null;
      maps.clear();
    }
  }

  private MVStore store() {
    if (store == null) {
      store =
          new MVStore.Builder()
              .fileName(path.toAbsolutePath().toString())
              .autoCommitDisabled()
              .autoCommitBufferSize(0)
              .cacheSize(CACHE_MEGABYTES)
              .open();
      // Dead chunks need not wait for the disk, because each commit is synced.
      store.setRetentionTime(0);
      store.setVersionsToKeep(2);
    }
    return store;
  }

  private MVMap<byte[], byte[]> map(String name) {
    return maps.computeIfAbsent(
        name,
        unused ->
            store()
                .openMap(
                    name,
                    new MVMap.Builder<byte[], byte[]>()
                        .keyType(new SortedBytes())
                        .valueType(ByteArrayDataType.INSTANCE)));
  }

  private IOException failed(MVStoreException failure) {
    close();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof IOException disk) {
        return disk;
      }
    }
    return new IOException(path.getFileName() + " is damaged: " + failure.getMessage(), failure);
  }

  private static final class SortedBytes extends BasicDataType<byte[]> {
    @Override
    public int compare(byte[] left, byte[] right) {
      return Arrays.compareUnsigned(left, right);
    }

    @Override
    public int getMemory(byte[] bytes) {
      return bytes.length + 16;
    }

    @Override
    public void write(WriteBuffer buffer, byte[] bytes) {
      ByteArrayDataType.INSTANCE.write(buffer, bytes);
    }

    @Override
    public byte[] read(ByteBuffer buffer) {
      return ByteArrayDataType.INSTANCE.read(buffer);
    }

    @Override
    public byte[][] createStorage(int size) {
      return new byte[size][];
    }
  }
}
