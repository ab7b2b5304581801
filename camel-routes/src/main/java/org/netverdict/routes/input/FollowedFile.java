package org.netverdict.routes.input;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.format.Chunk;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.Formats;
import org.netverdict.core.format.Rejection;
import org.netverdict.core.format.Source;
import org.netverdict.core.merge.Feed;

/** One open log, read from its bookmark as it grows. A half-written record waits for its end. */
final class FollowedFile implements Feed {
  private static final int BUFFER_BYTES = 128 * 1024;

  /** A writer may go on with a renamed file until it is told to reopen its log. */
  private static final Duration LINGER = Duration.ofSeconds(10);

  private final LogPosition bookmark;
  private final Runnable changed;
  private final InputAccount account;
  private final Decoder decoder;
  private @Nullable FileView file;
  private Path path;
  private @Nullable Instant notBefore;
  private ByteBuffer buffer = ByteBuffer.allocate(0);
  private Instant modified;
  private Instant lastActive = Instant.now();
  private @Nullable String signatureRead;
  private @Nullable String signatureListed;
  private boolean current = true;
  private boolean ended;
  private boolean rewritten;

  /** Takes the open file over. The task is run when the bookmark moves. */
  FollowedFile(
      FoundFile found,
      FileView file,
      LogPosition bookmark,
      Runnable changed,
      InputContext context) {
    this.file = file;
    this.path = found.path();
    this.bookmark = bookmark;
    this.changed = changed;
    this.account = context.account();
    this.modified = found.modified();
    this.signatureListed = found.signature();
    Source source =
        new Source(
            bookmark.path, modified, true, context.options(), context.state(), account.reading());
    this.decoder = Formats.named(bookmark.format).decoder(source).orElseThrow();
  }

  /** Takes what a listing says: where the file is now, if anywhere, and if that is its own name. */
  void listed(@Nullable FoundFile found, boolean underFollowedName) {
    if (current && !underFollowedName) {
      lastActive = Instant.now();
    }
    current = underFollowedName;
    signatureListed = found == null ? null : found.signature();
    modified = found == null ? modified : found.modified();
    path = found == null ? path : found.path();
  }

  /** Makes it one of a backlog, which is open only from its first read until its end. */
  void postpone(Instant firstEvent) {
    notBefore = firstEvent;
    closeFile();
  }

  String inode() {
    return bookmark.inode;
  }

  boolean hasEnded() {
    return ended;
  }

  /** Returns the signature that the file had when all of it had been read, if it got that far. */
  Optional<String> finishedAs() {
    return Optional.ofNullable(rewritten ? null : signatureRead);
  }

  boolean isIntact() throws IOException {
    return look(bookmark::fits);
  }

  /** Tells whether the other file, which begins like this one, holds nothing that this does not. */
  boolean contains(FileView other) throws IOException {
    long size = other.size();
    byte[] tail = other.before(size, LogPosition.TAIL_BYTES);
    return look(own -> Arrays.equals(tail, own.before(size, LogPosition.TAIL_BYTES)));
  }

  /** Gives the file up if it is all read and at rest; the bookmark lets it be taken up again. */
  void closeIfResting() {
    if (!ended && current && signatureRead != null && hasRested()) {
      end();
    }
  }

  @Override
  public String name() {
    return bookmark.order;
  }

  @Override
  public Origin origin() {
    return Origin.STORED;
  }

  @Override
  public Instant notBefore() {
    return Objects.requireNonNullElse(notBefore, Instant.MIN);
  }

  @Override
  public Supply read(List<Event> into) {
    try {
      return ended ? Supply.ENDED : readOn(into);
    } catch (NoSuchFileException _) {
      // It was rotated while it waited, and the next listing finds it again.
      rewritten = true;
    } catch (IOException e) {
      account.note("cannot read " + bookmark.path + ": " + UserError.reason(e));
      rewritten = true;
    } catch (RuntimeException e) {
      String reason = e instanceof UserError ? String.valueOf(e.getMessage()) : e.toString();
      account.reject(new Rejection(bookmark.path, reason, new byte[0]));
      signatureRead = signatureListed;
    }
    return end();
  }

  Supply end() {
    ended = true;
    closeFile();
    buffer = ByteBuffer.allocate(0);
    return Supply.ENDED;
  }

  private Supply readOn(List<Event> into) throws IOException {
    if (file == null) {
      file = FileView.unpacked(path);
    }
    if (!buffer.hasRemaining()) {
      buffer =
          ByteBuffer.allocate(Math.max(BUFFER_BYTES, buffer.capacity() * 2)).put(buffer.flip());
    }
    long position = bookmark.offset + buffer.position();
    int count = file.read(buffer, position);
    // Checked after the read, so that bytes of a newer file in the same inode are never used.
    if (file.size() < position || !bookmark.fits(file)) {
      rewritten = true;
      return end();
    }
    if (count > 0) {
      lastActive = Instant.now();
      decode(false, into);
      return Supply.MORE;
    }
    signatureRead = signatureListed;
    boolean history = notBefore != null && modified.isBefore(Instant.now().minus(LINGER));
    if (!history && (current || !hasRested())) {
      return Supply.IDLE;
    }
    if (!current) {
      decode(true, into);
      decoder.finish(event -> into.add(placed(event)));
    }
    return end();
  }

  private interface FileTest {
    boolean on(FileView view) throws IOException;
  }

  private boolean look(FileTest test) throws IOException {
    if (file != null) {
      return test.on(file);
    }
    try (FileView passing = FileView.unpacked(path)) {
      return test.on(passing);
    }
  }

  private void closeFile() {
    if (file != null) {
      file.close();
      file = null;
    }
  }

  private boolean hasRested() {
    return Instant.now().isAfter(lastActive.plus(LINGER));
  }

  private Event placed(Event event) {
    return event instanceof IdsAlert alert
        ? alert.readAt(new IdsAlert.Origin(bookmark.path, decoder.lineNumber()))
        : event;
  }

  private void decode(boolean complete, List<Event> into) {
    Chunk chunk = new Chunk(bookmark.offset - bookmark.start, complete, null, modified);
    decoder.decode(buffer.flip(), chunk, event -> into.add(placed(event)));
    bookmark.advance(buffer.array(), buffer.position());
    buffer.compact();
    changed.run();
  }
}
