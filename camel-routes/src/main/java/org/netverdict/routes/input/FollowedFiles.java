package org.netverdict.routes.input;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.config.Section;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.Formats;
import org.netverdict.core.format.Rejection;
import org.netverdict.core.merge.Feed;

/**
 * Follows a file or glob through rotation. A rotated file that was written to after the input was
 * first started is read too, so rotations while the service is down lose nothing.
 */
final class FollowedFiles implements Transport {
  private static final int MOST_REMEMBERED = 10_000;

  /** Rotated files older than this were there before the input, and are left alone. */
  static final class Since {
    Instant time = Instant.now();
  }

  private final FilePattern pattern;
  private final ListingSchedule schedule = new ListingSchedule();
  private @Nullable OpenPattern watch;

  FollowedFiles(Section settings) {
    pattern =
        settings
            .get("file", text -> FilePattern.of(settings.folder(), text))
            .orElse(FilePattern.of(settings.folder(), "unset"));
    if (Files.isDirectory(pattern.whole())) {
      settings.problem(
          "file",
          pattern.whole() + " is a folder; use \"directory\", or a glob such as logs/*.log");
    }
  }

  @Override
  public String describe() {
    return "file " + pattern.whole();
  }

  @Override
  public String identity() {
    return "file " + pattern.whole().toAbsolutePath().normalize();
  }

  @Override
  public void open(InputContext context) {
    watch = new OpenPattern(context);
  }

  @Override
  public List<Feed> newFeeds() {
    return requireNonNull(watch).newFeeds();
  }

  @Override
  public boolean retry(String place, InputContext context) {
    // A log that was not recognised has no bookmark, and is looked at anew at each start.
    return new WholeFiles(context).retry(place) || watch == null;
  }

  @Override
  public void close() {
    if (watch != null) {
      watch.logs.close();
    }
  }

  private final class OpenPattern {
    final InputContext context;
    final LogTracker logs;
    final WholeFiles documents;
    final Since since;
    @Nullable IOException failure;
    final Set<String> passedOver = new HashSet<>();
    final Set<String> whole = new HashSet<>();
    final Set<String> reported = new HashSet<>();

    OpenPattern(InputContext context) {
      this.context = context;
      logs = new LogTracker(context, pattern::matches);
      documents = new WholeFiles(context);
      since = context.state().single("since", 1, Since.class, Since::new);
    }

    List<Feed> newFeeds() {
      if (logs.sweep() || passedOver.size() + whole.size() > MOST_REMEMBERED) {
        passedOver.clear();
        whole.clear();
        if (!logs.hasManyOpen()) {
          schedule.hurry();
        }
      }
      List<Feed> feeds = new ArrayList<>();
      schedule.runIfDue(pattern.whole(), context.account(), () -> list(feeds));
      feeds.addAll(logs.takeNew());
      return feeds;
    }

    private void list(List<Feed> feeds) throws IOException {
      List<FoundFile> files =
          FoundFile.under(
              pattern.folder(),
              pattern.depth(),
              file -> pattern.matches(file) || pattern.matchesRotated(file));
      files.removeIf(file -> !pattern.matches(file.path()) && file.modified().isBefore(since.time));
      // Originals come first, so that it is the copy that is known for one.
      files.sort(Comparator.comparing(file -> !pattern.matches(file.path())));
      if (files.isEmpty()) {
        context.account().note("waiting for " + pattern.whole() + ", which is missing or empty");
      }
      failure = null;
      List<FoundFile> others = new ArrayList<>(files);
      others.removeIf(
          file -> passedOver.contains(file.signature()) || whole.contains(file.signature()));
      // Known logs come first, however long ago they were seen, so that none loses its bookmark.
      List<FoundFile> unknown =
          logs.account(others).stream().filter(file -> !place(file, false)).toList();
      unknown.forEach(file -> place(file, true));
      files.removeIf(file -> !whole.contains(file.signature()));
      feeds.addAll(documents.due(files));
      if (failure != null) {
        throw failure;
      }
    }

    /** Follows or passes over the file. Returns false if it is of no known log. */
    private boolean place(FoundFile found, boolean adopting) {
      try {
        return examine(found, adopting) != LogTracker.LogMatch.UNKNOWN;
      } catch (NoSuchFileException _) {
        schedule.hurry();
      } catch (EOFException stillBeingPacked) {
        passedOver.add(found.signature());
      } catch (IOException e) {
        failure = e;
      }
      logs.missedFile();
      return true;
    }

    private LogTracker.LogMatch examine(FoundFile found, boolean adopting) throws IOException {
      FileView file = FileView.unpacked(found.path());
      boolean takenOver = false;
      try {
        byte[] head = file.bytes(file.start(), Format.HEAD_BYTES);
        LogTracker.LogMatch match =
            head.length == 0 ? LogTracker.LogMatch.NOTHING_NEW : logs.match(found, file, head);
        takenOver = match == LogTracker.LogMatch.FOLLOWED;
        if (match == LogTracker.LogMatch.UNKNOWN && adopting) {
          takenOver = adopt(found, file, head);
        } else if (match == LogTracker.LogMatch.NOTHING_NEW) {
          passedOver.add(found.signature());
        }
        return match;
      } finally {
        if (!takenOver) {
          file.close();
        }
      }
    }

    /** Starts on a file of no known log, and tells whether its view was taken over. */
    private boolean adopt(FoundFile found, FileView file, byte[] head) throws IOException {
      // Half a first line could be taken for another format.
      boolean telling =
          head.length == Format.HEAD_BYTES
              || IntStream.range(0, head.length).anyMatch(at -> head[at] == '\n' || head[at] == 0);
      Format format = Formats.choose(head, context.options()).orElse(null);
      if (format != null && MessageDecoder.needsWholeDocuments(format)) {
        whole.add(found.signature());
      } else if (format != null && telling) {
        logs.add(found, file, head, format);
        // Rotation keeps a file's date, and this one may be rotated before it is all read.
        since.time = found.modified().isBefore(since.time) ? found.modified() : since.time;
        return true;
      } else {
        passedOver.add(found.signature());
        if (telling && reported.size() < MOST_REMEMBERED && reported.add(found.inode())) {
          String reason = "the format was not recognised; name it with \"format\"";
          context.account().reject(new Rejection(found.path().toString(), reason, new byte[0]));
        }
      }
      return false;
    }
  }
}
