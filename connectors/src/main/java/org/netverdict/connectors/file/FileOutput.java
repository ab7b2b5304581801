package org.netverdict.connectors.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.json.JsonLines;
import org.netverdict.connectors.json.VerdictDocument;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;
import org.netverdict.core.output.Output;
import org.netverdict.core.output.OutputType;

/** Appends verdicts to a JSON-lines file, each exactly once, and rotates it by size. */
public final class FileOutput implements Output {
  /** More than the largest delivery, which is all that can come again. */
  private static final int TAIL_BYTES = 32 << 20;

  private static final String LINE_START = "{\"@timestamp\"";
  private static final Pattern ID = Pattern.compile("\"event\":\\{\"id\":\"(\\w+)\"");

  /** Picks this with the key {@code file}. */
  public static final class Type implements OutputType {
    @Override
    public String key() {
      return "file";
    }

    @Override
    public Output configure(Section settings) {
      return new FileOutput(
          settings.required("file", settings.folder()::resolve).orElse(Path.of("")),
          (long) settings.get("max_mb", Values.integer(1, 1 << 20)).orElse(100) << 20,
          settings.get("keep", Values.integer(0, 1_000_000)).orElse(Integer.MAX_VALUE));
    }
  }

  private final Path file;
  private final long largest;
  private final int keep;

  /**
   * The ids at the end of the file, for as long as deliveries repeat them; null until it is read.
   */
  private @Nullable Set<String> written;

  /** The file's size after the last append. Another member of a cluster may have written since. */
  private long size;

  FileOutput(Path file, long largest, int keep) {
    this.file = file.toAbsolutePath();
    this.largest = largest;
    this.keep = keep;
  }

  @Override
  public void check() throws IOException {
    Path existing = file;
    while (!Files.exists(existing)) {
      existing = requireNonNull(existing.getParent());
    }
    if (!Files.isWritable(existing) || Files.isDirectory(existing) == existing.equals(file)) {
      throw new IOException(
          "cannot write "
              + file
              + ": "
              + existing
              + " is not a writable "
              + (existing.equals(file) ? "file" : "folder"));
    }
  }

  @Override
  public String checked() {
    return file + " can be written";
  }

  @Override
  public List<Refusal> deliver(List<Verdict> verdicts) throws IOException {
    try {
      Set<String> known = written != null && file.toFile().length() == size ? written : recover();
      written = null;
      List<Verdict> fresh =
          verdicts.stream().filter(verdict -> !known.contains(verdict.id())).toList();
      boolean repeated = fresh.size() < verdicts.size();
      // Never amid a repeated delivery, so that all of one is found in the current file.
      if (!repeated && Files.exists(file) && Files.size(file) >= largest) {
        rotate();
      }
      append(fresh);
      written = repeated ? known : Set.of();
      return List.of();
    } catch (IOException e) {
      throw new IOException("cannot write " + file + ": " + UserError.reason(e), e);
    }
  }

  /** Opens the file for each delivery, so that another program may move it away at any time. */
  private void append(List<Verdict> verdicts) throws IOException {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    try (JsonLines json = new JsonLines(lines)) {
      for (Verdict verdict : verdicts) {
        json.write(VerdictDocument.of(verdict));
      }
    }
    try (FileChannel channel = FileChannel.open(file, CREATE, WRITE)) {
      channel.lock();
      long end = channel.size();
      try {
        lines.writeTo(Channels.newOutputStream(channel.position(end)));
        channel.force(false);
        size = channel.size();
      } catch (IOException e) {
        channel.truncate(end);
        throw e;
      }
    }
  }

  /** Removes a line that a crash cut short, and returns the ids before it. */
  private Set<String> recover() throws IOException {
    Files.createDirectories(file.getParent());
    try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
      channel.lock();
      long start = Math.max(0, channel.size() - TAIL_BYTES);
      // One character a byte, so that places in the text are places in the file.
      String tail =
          new String(
              Channels.newInputStream(channel.position(start)).readAllBytes(),
              StandardCharsets.ISO_8859_1);
      int whole = tail.lastIndexOf('\n') + 1;
      String last = tail.substring(whole);
      if (last.startsWith(LINE_START) || LINE_START.startsWith(last)) {
        channel.truncate(start + whole);
      } else {
        channel.write(ByteBuffer.wrap(new byte[] {'\n'}));
      }
      return ID.matcher(tail)
          .region(0, whole)
          .results()
          .map(id -> id.group(1))
          .collect(Collectors.toSet());
    }
  }

  private void rotate() throws IOException {
    Pattern numbered = Pattern.compile(Pattern.quote(file.getFileName() + ".") + "(\\d{6,9})");
    TreeMap<Integer, Path> old = new TreeMap<>();
    try (Stream<Path> siblings = Files.list(file.getParent())) {
      siblings.forEach(sibling -> {
        Matcher name = numbered.matcher(sibling.getFileName().toString());
        if (name.matches()) {
          old.put(Integer.valueOf(name.group(1)), sibling);
        }
      });
    }
    int number = old.isEmpty() ? 1 : old.lastKey() + 1;
    old.put(number, Files.move(file, Path.of(String.format(Locale.ROOT, "%s.%06d", file, number))));
    while (old.size() > keep) {
      Files.delete(old.pollFirstEntry().getValue());
    }
  }

  @Override
  public void close() {}
}
