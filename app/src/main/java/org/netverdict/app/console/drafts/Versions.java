package org.netverdict.app.console.drafts;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.netverdict.app.api.ApiError;
import org.netverdict.app.report.FileDiff;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.UserError;
import org.netverdict.rules.RuleFiles;

/**
 * Every state of the editable files that has gone live, through a draft or an edit of the folder.
 * Each text is kept once, under its hash. Thread-safe.
 */
public final class Versions implements AutoCloseable {
  private static final int MOST_VERSIONS = 10_000;
  private static final int DROPPED_AT_ONCE = 100;
  private static final Duration POLL = Duration.ofMillis(200);
  private static final String EDITED = "Edited in the rule folder";

  /**
   * One version.
   *
   * @param author empty, like the approver, for an edit of the folder
   * @param files the hash of each file
   */
  record Version(
      int number,
      Instant time,
      String author,
      String approver,
      String reason,
      List<String> changed,
      NavigableMap<String, String> files) {}

  private final Path store;
  private final RuleFolder folder;
  private final Consumer<String> log;
  private final ScheduledExecutorService watcher =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("rule-versions").daemon().factory());
  private volatile int latest;
  private int oldest = 1;
  private NavigableMap<String, String> latestFiles = new TreeMap<>();

  private RuleFiles lastLive;

  /** Takes up the kept versions, and adds the rules in force. Throws {@link UserError}. */
  public Versions(Path store, RuleFolder folder, Consumer<String> log) {
    this.store = store;
    this.folder = folder;
    this.log = log;
    List<Path> kept = StoredJson.list(store);
    if (!kept.isEmpty()) {
      oldest = StoredJson.read(kept.getFirst(), Version.class).number();
      Version last = StoredJson.read(kept.getLast(), Version.class);
      latest = last.number();
      latestFiles = last.files();
    }
    lastLive = folder.live().files();
    keep(lastLive, "", "", latest == 0 ? "The rules as the console first found them" : EDITED);
  }

  static NavigableMap<String, String> hashes(Map<String, String> texts) {
    NavigableMap<String, String> hashes = new TreeMap<>();
    texts.forEach((name, text) -> hashes.put(name, Fingerprint.of(text)));
    return hashes;
  }

  /** Starts to keep the edits of the folder that go live. */
  public void watch() {
    var _ =
        watcher.scheduleWithFixedDelay(this::keepEdit, 0, POLL.toMillis(), TimeUnit.MILLISECONDS);
  }

  public int latest() {
    return latest;
  }

  @Override
  public void close() {
    watcher.close();
  }

  /** Returns some of those below a number, the newest first. */
  synchronized List<Version> below(int number, int most) {
    return IntStream.iterate(
            Math.min(latest, Math.max(number, 1) - 1), each -> each >= oldest, each -> each - 1)
        .limit(most)
        .mapToObj(this::get)
        .toList();
  }

  synchronized Version get(int number) {
    if (number < oldest || number > latest) {
      throw ApiError.noSuch("version", Integer.toString(number));
    }
    return StoredJson.read(file(number), Version.class);
  }

  synchronized Map<String, String> texts(int number) {
    Map<String, String> texts = new TreeMap<>();
    get(number)
        .files()
        .forEach((name, hash) -> texts.put(name, StoredJson.read(text(hash), String.class)));
    return texts;
  }

  /** Returns what a version changed. */
  synchronized List<FileDiff> diffs(int number) {
    return FileDiff.between(number > oldest ? texts(number - 1) : Map.of(), texts(number));
  }

  /** Keeps what the folder holds, writes the draft over it, and keeps that. */
  synchronized Version publish(Draft draft, RuleFiles present, String approver) {
    keep(present, "", "", EDITED);
    folder.write(draft.files());
    keep(draft.over(present), draft.author(), approver, draft.reason());
    return get(latest);
  }

  @SuppressWarnings("ReferenceEquality") // Another object is another reload.
  private synchronized void keepEdit() {
    RuleFiles live = folder.live().files();
    if (live != lastLive) {
      lastLive = live;
      try {
        // A set that a draft has replaced meanwhile was kept before that draft.
        if (live.fingerprint().equals(folder.read().fingerprint())) {
          keep(live, "", "", EDITED);
        }
      } catch (UserError e) {
        log.accept("console: this version of the rules was not kept: " + e.getMessage());
      }
    }
  }

  private synchronized void keep(RuleFiles files, String author, String approver, String reason) {
    Map<String, String> texts = RuleFolder.texts(files);
    NavigableMap<String, String> hashes = hashes(texts);
    if (latest > 0 && hashes.equals(latestFiles)) {
      return;
    }
    texts.forEach((name, text) -> {
      Path file = text(requireNonNull(hashes.get(name)));
      if (!Files.exists(file)) {
        StoredJson.write(file, text);
      }
    });
    int number = latest + 1;
    List<String> changed =
        Stream.concat(hashes.keySet().stream(), latestFiles.keySet().stream())
            .filter(name -> !Objects.equals(hashes.get(name), latestFiles.get(name)))
            .distinct()
            .toList();
    StoredJson.write(
        file(number),
        new Version(number, Instant.now(), author, approver, reason, changed, hashes));
    latestFiles = hashes;
    latest = number;
    if (latest - oldest >= MOST_VERSIONS + DROPPED_AT_ONCE) {
      dropOldest();
    }
  }

  private void dropOldest() {
    while (latest - oldest >= MOST_VERSIONS) {
      file(oldest++).toFile().delete();
    }
    Set<Path> unused = new HashSet<>(StoredJson.list(store.resolve("texts")));
    IntStream.rangeClosed(oldest, latest)
        .forEach(number -> get(number).files().values().forEach(hash -> unused.remove(text(hash))));
    unused.forEach(file -> file.toFile().delete());
  }

  private Path file(int number) {
    return store.resolve(String.format(Locale.ROOT, "%09d.json", number));
  }

  private Path text(String hash) {
    return store.resolve("texts").resolve(hash + ".json");
  }
}
