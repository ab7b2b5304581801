package org.netverdict.routes.input;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.UserError;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.Formats;
import org.netverdict.core.format.Rejection;
import org.netverdict.core.merge.Feed;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Reads whole files, each content once, when their writers have finished. After a restart, or if a
 * file grows after all, it is read from its start and what was taken before is passed over.
 */
final class WholeFiles {
  private static final int MOST_FILES = 200_000;
  private static final int MOST_AT_ONCE = 10_000;
  private static final int FEW = 32;
  private static final int MARK_BYTES = 4096;
  private static final Duration AT_REST = Duration.ofSeconds(1);
  private static final Duration AT_REST_IN_MID_LINE = Duration.ofSeconds(5);
  private static final Duration ABANDONED = Duration.ofHours(1);
  private static final Duration LONGEST_GATHERING = Duration.ofSeconds(3);

  static final class FileProgress {
    String signature = "";
    String mark = "";
    long size;
    long events;
    long rejections;
    boolean done;
  }

  private record UnreadFile(String signature, Instant first, Instant changed, Duration rest) {}

  private final InputContext context;
  private final Store<String, FileProgress> byPath;
  private final Store<String, Boolean> contents;
  private final Set<Path> open = new HashSet<>();
  private Map<Path, UnreadFile> sightings = new HashMap<>();

  WholeFiles(InputContext context) {
    this.context = context;
    State state = context.state();
    byPath =
        state.store(
            new StoreSpec<>("documents", 1, String.class, FileProgress.class),
            MOST_FILES,
            (path, progress) -> false);
    contents =
        state.store(
            new StoreSpec<>("contents", 1, String.class, Boolean.class),
            MOST_FILES,
            (content, read) -> false);
  }

  /** Returns feeds for the listed files that are ready and have not been read. */
  List<Feed> due(List<FoundFile> files) {
    Instant now = Instant.now();
    Map<Path, UnreadFile> unread = new HashMap<>();
    List<FoundFile> ready = new ArrayList<>();
    boolean gathering = false;
    for (FoundFile file : files) {
      FileProgress progress = byPath.get(file.path().toString());
      if (open.contains(file.path())
          || (progress != null && progress.done && progress.signature.equals(file.signature()))) {
        continue;
      }
      UnreadFile sighting = sight(file, now);
      unread.put(file.path(), sighting);
      if (!now.isBefore(sighting.changed().plus(sighting.rest()))) {
        ready.add(file);
      } else {
        // Files that arrive together are read together, so that they merge by time.
        gathering |=
            sighting.rest().equals(AT_REST)
                && now.isBefore(sighting.first().plus(LONGEST_GATHERING));
      }
    }
    sightings = unread;
    if (gathering && ready.stream().allMatch(file -> isRecent(file, now))) {
      return List.of();
    }
    return ready.stream()
        .sorted(Comparator.comparing(FoundFile::modified))
        .limit(Math.max(0, MOST_AT_ONCE - open.size()))
        .flatMap(file -> begin(file, open.size() + ready.size() > FEW).stream())
        .toList();
  }

  boolean retry(String place) {
    FileProgress progress = byPath.get(place);
    if (progress != null) {
      contents.remove(progress.mark);
      FileProgress again = byPath.edit(place, _ -> progress);
      again.done = false;
      again.rejections = 0;
    }
    return progress != null;
  }

  private boolean isRecent(FoundFile file, Instant now) {
    return now.isBefore(requireNonNull(sightings.get(file.path())).first().plus(LONGEST_GATHERING));
  }

  private UnreadFile sight(FoundFile file, Instant now) {
    UnreadFile last = sightings.get(file.path());
    if (last != null && last.signature().equals(file.signature())) {
      return last;
    }
    Instant changed = last == null && file.modified().isBefore(now) ? file.modified() : now;
    return new UnreadFile(
        file.signature(), last == null ? now : last.first(), changed, neededRest(file));
  }

  /** Says how long the file must stay unchanged before it counts as finished. */
  private Duration neededRest(FoundFile found) {
    try (FileView file = FileView.of(found.path())) {
      byte[] tail = file.before(file.size(), MARK_BYTES);
      Format.Ending ending =
          Formats.choose(file.bytes(0, Format.HEAD_BYTES), context.options())
              .map(format -> format.ending(tail))
              .orElse(Format.Ending.UNKNOWN);
      boolean text = IntStream.range(0, tail.length).noneMatch(at -> tail[at] == 0);
      boolean midLine = text && tail.length > 0 && tail[tail.length - 1] != '\n';
      return switch (ending) {
        case FINISHED -> Duration.ZERO;
        case UNFINISHED -> ABANDONED;
        case UNKNOWN -> midLine ? AT_REST_IN_MID_LINE : AT_REST;
      };
    } catch (IOException e) {
      return AT_REST;
    }
  }

  private Optional<Feed> begin(FoundFile found, boolean inTurn) {
    FileProgress progress = byPath.edit(found.path().toString(), _ -> new FileProgress());
    try (FileView file = FileView.of(found.path())) {
      if (!progress.mark.equals(mark(file, progress.size))) {
        progress.events = 0;
        progress.rejections = 0;
      }
      progress.signature = found.signature();
      progress.size = found.size();
      progress.mark = mark(file, found.size());
    } catch (IOException e) {
      // Tried again at each listing, since mending its permissions leaves its signature alone.
      context.account().note("cannot read " + found.path() + ": " + UserError.reason(e));
      return Optional.empty();
    }
    progress.done = contents.get(progress.mark) != null;
    if (progress.done) {
      return Optional.empty();
    }
    open.add(found.path());
    return Optional.of(new WholeFile(found.path(), progress, inTurn ? start(found) : Instant.MIN));
  }

  private Instant start(FoundFile found) {
    try {
      byte[] head = FileView.unpackedHead(found.path());
      return Formats.choose(head, context.options())
          .map(format -> FirstEventTime.of(head, format, found, context.options()))
          .orElse(Instant.MIN);
    } catch (IOException _) {
      return Instant.MIN;
    }
  }

  /** Fingerprints a file's first bytes up to a length, by its two ends. */
  private static String mark(FileView file, long size) throws IOException {
    return Fingerprint.of(
        size,
        Fingerprint.ofBytes(file.bytes(0, (int) Math.min(size, Format.HEAD_BYTES))),
        Fingerprint.ofBytes(file.before(size, MARK_BYTES)));
  }

  private final class WholeFile implements Feed {
    private final Path path;
    private final FileProgress progress;
    private final EventReader reader;
    private final Instant notBefore;
    private long events;
    private long rejections;

    WholeFile(Path path, FileProgress progress, Instant notBefore) {
      this.notBefore = notBefore;
      this.path = path;
      this.progress = progress;
      State state = context.state().scope("whole");
      this.reader = context.files().open(path, context.options(), state, this::reject);
    }

    @Override
    public String name() {
      return path.toString();
    }

    @Override
    public Origin origin() {
      return Origin.STORED;
    }

    @Override
    public Instant notBefore() {
      return notBefore;
    }

    @Override
    public Supply read(List<Event> into) {
      List<Event> read = new ArrayList<>();
      boolean more = false;
      try {
        more = reader.read(read);
      } catch (IOException | RuntimeException e) {
        reject(new Rejection(name(), "cannot be read: " + e, new byte[0]));
      }
      int takenBefore = (int) Math.max(0, Math.min(read.size(), progress.events - events));
      into.addAll(read.subList(takenBefore, read.size()));
      events += read.size();
      progress.events = Math.max(progress.events, events);
      progress.done = !more;
      byPath.put(name(), progress);
      if (more) {
        return Supply.MORE;
      }
      contents.put(progress.mark, true);
      open.remove(path);
      return Supply.ENDED;
    }

    private void reject(Rejection rejection) {
      if (++rejections > progress.rejections) {
        progress.rejections = rejections;

        context.account().reject(rejection);
      }
    }
  }
}
