package org.netverdict.routes.input;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.state.State;

/**
 * Keeps messages that nobody will send again, from their arrival until a checkpoint holds their
 * events, so that a kill loses none. Batches are appended to files named by their position in one
 * endless sequence of bytes, and the state says how far that has been read.
 *
 * <p>One listener thread appends; the engine's thread does the rest.
 */
final class ReceiveJournal implements Closeable {
  private static final int FILE_BYTES = 4 << 20;
  private static final int HEADER_BYTES = 2 * Integer.BYTES;
  private static final String SUFFIX = ".v1";

  static final class JournalPosition {
    long read;
  }

  private final Path folder;
  private final InputAccount account;
  private final JournalPosition position;
  private final NavigableSet<Long> files = new ConcurrentSkipListSet<>();
  private final Deque<Long> unrecovered = new ArrayDeque<>();
  private ByteBuffer recovering = ByteBuffer.allocate(0);
  private long recoveringStart;
  private @Nullable OutputStream out;
  private long end;

  ReceiveJournal(Path folder, State state, InputAccount account) throws IOException {
    this.folder = folder;
    this.account = account;
    this.position = state.single("journal", 1, JournalPosition.class, JournalPosition::new);
    for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
      if (name.matches("\\d{1,18}" + Pattern.quote(SUFFIX))) {
        files.add(Long.parseLong(name.replace(SUFFIX, "")));
      }
    }
    unrecovered.addAll(files);
    // Even an empty file's name is taken.
    end =
        Math.max(
            position.read,
            files.isEmpty() ? 0 : files.last() + Math.max(1, Files.size(file(files.last()))));
  }

  /** Returns the position after the batch. If the disk refuses, the batch goes on without. */
  synchronized long append(MessageBatch batch) {
    ByteBuffer record = ByteBuffer.allocate(HEADER_BYTES + batch.size()).position(HEADER_BYTES);
    batch.writeTo(record);
    record
        .putInt(0, batch.size())
        .putInt(Integer.BYTES, checksum(record.slice(HEADER_BYTES, batch.size())));
    try {
      if (out == null) {
        Files.createDirectories(folder);
        out = new FileOutputStream(file(end).toFile());
        files.add(end);
      }
      out.write(record.array());
      if (end + record.capacity() - files.last() >= FILE_BYTES) {
        closeFile();
      }
    } catch (IOException e) {
      account.note(
          "a kill could lose messages: cannot write in " + folder + ": " + UserError.reason(e));
      closeFile();
    }
    end += record.capacity();
    return end;
  }

  /**
   * Returns the next batch that an earlier process received but did not commit, if there is one.
   */
  @Nullable MessageBatch recover() {
    while (recovering.hasRemaining() || !unrecovered.isEmpty()) {
      if (!recovering.hasRemaining()) {
        recoveringStart = unrecovered.remove();
        recovering = ByteBuffer.wrap(content(recoveringStart));
        continue;
      }
      ByteBuffer record = nextRecord();
      long after = recoveringStart + recovering.position();
      if (after > position.read) {
        position.read = after;
        if (record != null) {
          return MessageBatch.from(record);
        }
      }
    }
    recovering = recovering.capacity() == 0 ? recovering : ByteBuffer.allocate(0);
    return null;
  }

  boolean isRecovering() {
    return recovering.hasRemaining() || !unrecovered.isEmpty();
  }

  /** Forces what has been appended to the disk, against a power cut. Any thread may call it. */
  void force() {
    for (long start : files) {
      try (FileChannel channel = FileChannel.open(file(start))) {
        channel.force(false);
      } catch (IOException _) {
        // A checkpoint has just removed it, or the next append will report the disk.
      }
    }
  }

  void readUpTo(long after) {
    position.read = after;
  }

  /** Removes the files of which a checkpoint now holds everything. */
  synchronized void checkpointed() {
    if (position.read >= end) {
      closeFile();
    }
    while (!files.isEmpty()
        && Objects.requireNonNullElse(files.higher(files.first()), end) <= position.read) {
      unrecovered.remove(files.first());
      file(files.removeFirst()).toFile().delete();
    }
  }

  @Override
  public synchronized void close() {
    closeFile();
  }

  /** Returns the next record, or null after passing over an end that a crash has cut or damaged. */
  private @Nullable ByteBuffer nextRecord() {
    if (recovering.remaining() >= HEADER_BYTES) {
      int length = recovering.getInt();
      int checksum = recovering.getInt();
      int start = recovering.position();
      if (length > 0
          && length <= recovering.remaining()
          && checksum == checksum(recovering.slice(start, length))) {
        return recovering.position(start + length).slice(start, length);
      }
    }
    recovering.position(recovering.limit());
    account.drop("passed over messages that were being written to disk at a crash");
    return null;
  }

  private byte[] content(long start) {
    try {
      return Files.readAllBytes(file(start));
    } catch (IOException e) {
      account.drop("cannot read " + file(start) + ": " + UserError.reason(e));
      return new byte[0];
    }
  }

  private void closeFile() {
    try (OutputStream _ = out) {
      out = null;
    } catch (IOException e) {
      account.note("cannot write in " + folder + ": " + UserError.reason(e));
    }
  }

  private Path file(long start) {
    return folder.resolve(start + SUFFIX);
  }

  private static int checksum(ByteBuffer bytes) {
    CRC32 sum = new CRC32();
    sum.update(bytes);
    return (int) sum.getValue();
  }
}
