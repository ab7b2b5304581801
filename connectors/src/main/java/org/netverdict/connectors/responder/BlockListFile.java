package org.netverdict.connectors.responder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.netverdict.core.UserError;
import org.netverdict.core.playbook.PlannedAction;
import org.netverdict.core.playbook.Responder;

/** A file of blocked addresses, one a line. It is replaced whole, so a reader never sees half. */
public final class BlockListFile implements Responder.Enforcer {
  private final Path file;

  public BlockListFile(Path file) {
    this.file = file.toAbsolutePath();
  }

  @Override
  public String check() throws IOException {
    Path folder = requireNonNull(real().getParent());
    if (Files.isDirectory(file) || !Files.isWritable(folder)) {
      throw new IOException(
          "cannot write "
              + file
              + ": "
              + (Files.isDirectory(file)
                  ? "it is a folder"
                  : Files.exists(folder) ? "permission denied in its folder" : "no such folder"));
    }
    return file + " can be written";
  }

  @Override
  public void enforce(List<PlannedAction> blocks, List<PlannedAction> lifted) throws IOException {
    String wanted = PlannedAction.lines(blocks);
    try {
      Path real = real();
      String present = Files.exists(real) ? new String(Files.readAllBytes(real), UTF_8) : null;
      if (!wanted.equals(present)) {
        keepForeignLines(
            real,
            Objects.requireNonNullElse(present, ""),
            (wanted + PlannedAction.lines(lifted)).lines().collect(Collectors.toSet()));
        replace(real, wanted);
      }
    } catch (IOException e) {
      throw new IOException("cannot write " + file + ": " + UserError.reason(e), e);
    }
  }

  private Path real() throws IOException {
    return Files.exists(file) ? file.toRealPath() : file;
  }

  /** What a person has written into the file is moved to another, and so not lost. */
  private static void keepForeignLines(Path real, String present, Set<String> own)
      throws IOException {
    List<String> foreign =
        present
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !own.contains(line))
            .toList();
    if (!foreign.isEmpty()) {
      Path kept = real.resolveSibling(real.getFileName() + ".removed");
      Set<String> all =
          new LinkedHashSet<>(Files.exists(kept) ? Files.readAllLines(kept) : List.of());
      all.addAll(foreign);
      Files.write(kept, all);
    }
  }

  private static void replace(Path real, String text) throws IOException {
    Path draft = Files.writeString(real.resolveSibling("." + real.getFileName() + ".draft"), text);
    PosixFileAttributeView old = Files.getFileAttributeView(real, PosixFileAttributeView.class);
    try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      written.force(true);
    }
    if (old != null && Files.exists(real)) {
      Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
    }
    Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
  }
}
