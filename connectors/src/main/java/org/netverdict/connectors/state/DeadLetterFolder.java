package org.netverdict.connectors.state;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.netverdict.core.UserError;
import org.netverdict.core.output.DeadLetter;
import org.netverdict.core.output.DeadLetters;

/**
 * Dead letters as files that are never edited, so that commands can list and replay them while the
 * service runs. A replay is asked for by writing letters into a folder that the service watches.
 */
public final class DeadLetterFolder implements DeadLetters {
  private static final int VERSION = 2;
  private static final String INPUT = ".input";
  private static final String OUTPUT = ".output";
  private static final int MOST_INPUT_FILES = 10_000;
  private static final long MOST_INPUT_BYTES = 256L << 20;
  private static final int FILES_BETWEEN_TRIMS = 16;
  private static final int MOST_FILES_REPLAYED_AT_ONCE = 8;

  private record Batch(int version, List<DeadLetter> letters) {}

  private final Path folder;
  private final Path replays;
  private final Consumer<String> log;
  private List<Path> replaying = List.of();
  private long filesWritten;

  public DeadLetterFolder(Path stateFolder, Consumer<String> log) {
    this.folder = stateFolder.resolve("dead-letters");
    this.replays = stateFolder.resolve("replay");
    this.log = log;
  }

  @Override
  public synchronized void keep(List<DeadLetter> letters) throws IOException {
    boolean verdicts = letters.stream().anyMatch(letter -> letter.verdict() != null);
    write(folder.resolve(newName() + (verdicts ? OUTPUT : INPUT)), letters);
    if (filesWritten++ % FILES_BETWEEN_TRIMS == 0) {
      trim();
    }
  }

  @Override
  public synchronized List<DeadLetter> toReplay() throws IOException {
    replaying = filesIn(replays).stream().limit(MOST_FILES_REPLAYED_AT_ONCE).toList();
    List<DeadLetter> letters = new ArrayList<>();
    for (Path file : replaying) {
      letters.addAll(read(file));
    }
    return letters;
  }

  @Override
  public synchronized void replayed() throws IOException {
    for (Path file : replaying) {
      Files.deleteIfExists(file);
    }
  }

  /** Visits every letter, oldest first. One that a crash had kept twice is given once. */
  public void forEach(Consumer<DeadLetter> action) throws IOException {
    Predicate<DeadLetter> isNew = firstSightings();
    for (Path file : filesIn(folder)) {
      read(file).stream().filter(isNew).forEach(action);
    }
  }

  /** Moves the chosen letters to where a service takes them up, and returns their number. */
  public long requestReplay(Predicate<DeadLetter> chosen) throws IOException {
    Predicate<DeadLetter> isNew = firstSightings();
    long count = 0;
    for (Path file : filesIn(folder)) {
      List<DeadLetter> staying = new ArrayList<>(read(file));
      List<DeadLetter> going = staying.stream().filter(chosen).filter(isNew).toList();
      if (!going.isEmpty()) {
        write(replays.resolve(newName() + INPUT), going);
        count += going.size();
      }
      if (staying.removeIf(chosen)) {
        if (staying.isEmpty()) {
          Files.deleteIfExists(file);
        } else {
          write(file, staying);
        }
      }
    }
    return count;
  }

  /** Tells whether letters are waiting for a service to take them up. */
  public boolean hasRequests() throws IOException {
    return !filesIn(replays).isEmpty();
  }

  /** Messages have no line number, so two equal ones are two letters. */
  private static Predicate<DeadLetter> firstSightings() {
    Set<String> seen = new HashSet<>();
    return letter -> letter.place().startsWith("message") || seen.add(letter.id());
  }

  /** Junk sent to a port must not fill the disk. Refused verdicts are never dropped. */
  private void trim() throws IOException {
    List<Path> files = new ArrayList<>(filesIn(folder));
    files.removeIf(file -> !file.toString().endsWith(INPUT));
    long bytes = files.stream().mapToLong(file -> file.toFile().length()).sum();
    int removed = 0;
    for (; bytes > MOST_INPUT_BYTES || files.size() - removed > MOST_INPUT_FILES; removed++) {
      bytes -= files.get(removed).toFile().length();
      Files.deleteIfExists(files.get(removed));
    }
    if (removed > 0) {
      log.accept("unreadable input has outgrown " + folder + "; the oldest of it was removed");
    }
  }

  private static String newName() {
    return String.format(Locale.ROOT, "%d-%019d", System.currentTimeMillis(), System.nanoTime());
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.toString().endsWith(INPUT) || file.toString().endsWith(OUTPUT))
          .sorted()
          .toList();
    }
  }

  private static List<DeadLetter> read(Path file) throws IOException {
    try {
      Batch batch = StateCodec.decode(Files.readAllBytes(file), Batch.class);
      if (batch.version() > VERSION || batch.version() < 1) {
        throw new IOException(
            "it is of version %d, and this release reads up to version %d"
                .formatted(batch.version(), VERSION));
      }
      return batch.letters();
    } catch (NoSuchFileException takenMeanwhile) {
      return List.of();
    } catch (IOException e) {
      throw new IOException(file + " cannot be read: " + UserError.reason(e), e);
    }
  }

  private static void write(Path file, List<DeadLetter> letters) throws IOException {
    Path parent = requireNonNull(file.getParent());
    Files.createDirectories(parent);
    Path draft = parent.resolve("draft-" + ProcessHandle.current().pid());
    Files.write(draft, StateCodec.encode(new Batch(VERSION, letters)));
    try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
