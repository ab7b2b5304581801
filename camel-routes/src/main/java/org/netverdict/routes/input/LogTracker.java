package org.netverdict.routes.input;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.Formats;
import org.netverdict.core.merge.Feed;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Works out which log a listed file is: one being read, a moved or copied one, or a new one. Each
 * log has a numbered bookmark, and its decoder a scope of the state under that number.
 */
final class LogTracker {
  private static final int MOST_BOOKMARKS = 20_000;
  private static final int MOST_AT_ONCE = 10_000;
  private static final int MANY_OPEN = 32;
  private static final Duration FORGOTTEN_AFTER = Duration.ofDays(1);
  private static final Duration SEEN_PRECISION = Duration.ofHours(1);

  /** What became of a file. */
  enum LogMatch {
    FOLLOWED,
    /** A copy of part of a log that has been read; it is remembered as finished. */
    OLD_COPY,
    /** Nothing to read for as long as the open logs stay as they are. */
    NOTHING_NEW,
    UNKNOWN
  }

  private final InputContext context;
  private final Store<Integer, LogPosition> bookmarks;
  private final Store<String, Integer> finished;
  private final Map<Integer, FollowedFile> open = new TreeMap<>();
  private final NewFeeds appeared = new NewFeeds();
  private final Predicate<Path> followed;
  private boolean backlog;
  private boolean allAccountedFor;

  /** Takes a test of whether a path is a log's own, and not one that rotation gave it. */
  LogTracker(InputContext context, Predicate<Path> followed) {
    this.followed = followed;
    this.context = context;
    State state = context.state();
    bookmarks =
        state.store(
            new StoreSpec<>("bookmarks", 1, Integer.class, LogPosition.class),
            MOST_BOOKMARKS,
            (number, bookmark) -> true);
    finished =
        state.store(
            new StoreSpec<>("finished", 1, String.class, Integer.class),
            MOST_BOOKMARKS,
            (signature, number) -> false);
  }

  /** Lets go of the logs that have ended, and tells whether there were any. */
  boolean sweep() {
    open.forEach((number, log) -> {
      if (log.hasEnded()) {
        log.finishedAs().ifPresent(signature -> finished.put(signature, number));
      }
    });
    return open.values().removeIf(FollowedFile::hasEnded);
  }

  /** Tells the open logs where they are now, and returns the files that may hold anything else. */
  List<FoundFile> account(List<FoundFile> files) {
    Map<String, FoundFile> byInode = new LinkedHashMap<>();
    files.forEach(file -> byInode.putIfAbsent(file.inode(), file));
    open.forEach((number, log) -> {
      FoundFile file = byInode.remove(log.inode());
      log.listed(file, file != null && followed.test(file.path()));
      markSeen(number);
      if (open.size() > MANY_OPEN) {
        log.closeIfResting();
      }
    });
    List<FoundFile> others = new ArrayList<>();
    for (FoundFile file : byInode.values()) {
      Integer number = finished.get(file.signature());
      if (number != null) {
        markSeen(number);
      } else {
        others.add(file);
      }
    }
    int room = Math.max(0, MOST_AT_ONCE - open.size());
    backlog = open.size() + others.size() > MANY_OPEN;
    allAccountedFor = others.size() <= room;
    return allAccountedFor
        ? others
        : others.stream().sorted(Comparator.comparing(FoundFile::modified)).limit(room).toList();
  }

  /** Says that a listed file could not be looked at, and so may be any log. */
  void missedFile() {
    allAccountedFor = false;
  }

  boolean hasManyOpen() {
    return open.size() > MANY_OPEN;
  }

  /** Looks for the log that the file is, or is a copy of. A followed file's view is taken over. */
  LogMatch match(FoundFile found, FileView file, byte[] head) throws IOException {
    Map<Integer, LogPosition> alike = new TreeMap<>();
    bookmarks.forEach((number, bookmark) -> {
      if (bookmark.beginsLike(head)) {
        alike.put(number, bookmark);
      }
    });
    for (Map.Entry<Integer, LogPosition> entry : alike.entrySet()) {
      LogPosition bookmark = entry.getValue();
      FollowedFile log = open.get(entry.getKey());
      if (log != null) {
        // If the original has just been truncated, its end will cause another look at this.
        if (log.hasEnded() || log.contains(file) || !log.isIntact()) {
          return LogMatch.NOTHING_NEW;
        }
      } else if (bookmark.fits(file)) {
        follow(entry.getKey(), found, file, head);
        return LogMatch.FOLLOWED;
      } else if (isShortCopy(found, file, bookmark)) {
        finished.put(found.signature(), entry.getKey());
        markSeen(entry.getKey());
        return LogMatch.OLD_COPY;
      }
    }
    return LogMatch.UNKNOWN;
  }

  /**
   * Follows a file from its start, taking its view over. It may get the number of a log that has
   * long been gone, so every listed file must have been through {@link #match} first.
   */
  void add(FoundFile found, FileView file, byte[] head, Format format) throws IOException {
    LogPosition bookmark = new LogPosition();
    bookmark.order = found.modified().getEpochSecond() + " " + found.path();
    bookmark.format = format.name();
    bookmark.head = Arrays.copyOf(head, Math.min(head.length, LogPosition.HEAD_BYTES));
    bookmark.start = file.start();
    bookmark.offset = bookmark.start;
    int number = freeNumber();
    bookmarks.put(number, bookmark);
    follow(number, found, file, head);
  }

  List<Feed> takeNew() {
    return appeared.take();
  }

  void close() {
    open.values().forEach(FollowedFile::end);
  }

  /** A copy made before the last lines were written, which were read from the original. */
  private static boolean isShortCopy(FoundFile found, FileView file, LogPosition bookmark)
      throws IOException {
    return file.size() < Math.max(bookmark.offset, bookmark.start + bookmark.head.length)
        && !found.inode().equals(bookmark.inode)
        && !found.path().toString().equals(bookmark.path);
  }

  private void follow(int number, FoundFile found, FileView file, byte[] head) {
    LogPosition bookmark = edit(number);
    bookmark.path = found.path().toString();
    bookmark.inode = found.inode();
    bookmark.seen = Instant.now();
    InputContext own = context.scope("log" + number);
    FollowedFile log = new FollowedFile(found, file, bookmark, () -> edit(number), own);
    log.listed(found, followed.test(found.path()));
    if (backlog) {
      log.postpone(
          FirstEventTime.of(head, Formats.named(bookmark.format), found, context.options()));
    }
    open.put(number, log);
    appeared.add(log);
  }

  private int freeNumber() throws IOException {
    Instant longAgo = Instant.now().minus(FORGOTTEN_AFTER);
    for (int number = 0; number < MOST_BOOKMARKS - 1; number++) {
      LogPosition bookmark = bookmarks.get(number);
      if (bookmark == null || (allAccountedFor && bookmark.seen.isBefore(longAgo))) {
        return number;
      }
    }
    throw new IOException("it has over 20,000 files; move old ones away, or use \"directory\"");
  }

  private void markSeen(int number) {
    LogPosition bookmark = bookmarks.get(number);
    if (bookmark != null && bookmark.seen.isBefore(Instant.now().minus(SEEN_PRECISION))) {
      edit(number).seen = Instant.now();
    }
  }

  private LogPosition edit(int number) {
    return bookmarks.edit(number, _ -> new LogPosition());
  }
}
