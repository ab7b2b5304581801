package org.netverdict.connectors.input;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.netverdict.core.UserError;
import org.netverdict.core.format.Formats;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Reading;
import org.netverdict.core.format.Rejection;
import org.netverdict.core.merge.FiniteMerge;
import org.netverdict.core.state.State;

/** The files, folders and standard input that a command was given. */
public final class FileInputs {
  private static final int MOST_OPENED_AT_ONCE = 32;

  private final List<FileInput> files = new ArrayList<>();
  private final long totalBytes;

  /** Lists the inputs, folders in name order and without hidden files. Nothing is opened yet. */
  public FileInputs(
      List<String> arguments, ReadOptions options, State state, Consumer<Rejection> rejections) {
    if (options.format() != null) {
      Formats.named(options.format());
    }
    Set<Path> seen = new HashSet<>();
    for (String argument : arguments) {
      boolean folder =
          !argument.equals(FileInput.STANDARD_INPUT) && Files.isDirectory(Path.of(argument));
      for (String path : folder ? filesIn(Path.of(argument)) : List.of(argument)) {
        // A file reached twice, by name and through its folder or a link, would count double.
        if (seen.add(identity(Path.of(path)))) {
          files.add(new FileInput(path, !folder, options, state, new Reading(rejections)));
        }
      }
    }
    totalBytes = files.stream().mapToLong(FileInput::size).sum();
  }

  public List<FileInput> files() {
    return List.copyOf(files);
  }

  /** Returns all events by time, in batches of about this many records. */
  public FiniteMerge merged(int batchSize) {
    FiniteMerge merge = new FiniteMerge(batchSize, Instant.now());
    State scratch = State.inMemory();
    for (FileInput file : files) {
      try {
        merge.add(
            file, files.size() <= MOST_OPENED_AT_ONCE ? Instant.MIN : file.peekStart(scratch));
      } catch (IOException e) {
        throw UserError.cannot("read " + file.name(), e);
      }
    }
    return merge;
  }

  /** Returns the share of the bytes read so far, or NaN where the total is not known. */
  public double progress() {
    return totalBytes == 0
        ? Double.NaN
        : Math.min(1, files.stream().mapToLong(FileInput::bytesRead).sum() / (double) totalBytes);
  }

  public long rejected() {
    return files.stream().mapToLong(file -> file.reading().rejected()).sum();
  }

  /** Tells, after reading, whether no input was of any use. */
  public boolean isUnusable() {
    return files.stream().allMatch(FileInput::isUnusable);
  }

  /**
   * Throws {@link UserError} if writing to the path would destroy an input. Call it after the first
   * read, when the files of a folder that are of no known format have been told from the others.
   */
  public void refuseAsOutput(Path output) {
    Path target = identity(output);
    for (FileInput file : files) {
      if (!file.isPassedOver() && identity(Path.of(file.name())).equals(target)) {
        throw new UserError(output + " is also an input; write to another file");
      }
    }
  }

  private static Path identity(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path.toAbsolutePath();
    }
  }

  private static List<String> filesIn(Path folder) {
    List<String> found = new ArrayList<>();
    try {
      Files.walkFileTree(
          folder,
          EnumSet.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(
                Path directory, BasicFileAttributes attributes) {
              return !directory.equals(folder) && isHidden(directory)
                  ? FileVisitResult.SKIP_SUBTREE
                  : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (attributes.isRegularFile() && !isHidden(file)) {
                found.add(file.toString());
              }
              return FileVisitResult.CONTINUE;
            }

            // Listed all the same, so that reading it reports why it cannot be read.
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
              found.add(file.toString());
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      throw UserError.cannot("list " + folder, e);
    }
    Collections.sort(found);
    return found;
  }

  private static boolean isHidden(Path path) {
    return path.getFileName().toString().startsWith(".");
  }
}
