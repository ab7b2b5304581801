package org.netverdict.rules.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.netverdict.core.Fingerprint;

/**
 * Keeps compiled rules between runs. Entries are code, so a folder that others can write is not
 * used. Any failure only costs a compilation.
 */
final class PackageCache {
  private static final Duration UNUSED_FOR = Duration.ofDays(14);
  private static final int CHECKSUM_LENGTH = 32;

  private final Path folder;

  PackageCache(Path folder) {
    this.folder = folder;
  }

  static PackageCache ofUser() {
    String base = System.getenv("XDG_CACHE_HOME");
    if (base == null || base.isEmpty()) {
      base =
          Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"))
              + "/.cache";
    }
    return new PackageCache(Path.of(base, "netverdict", "rules"));
  }

  Optional<byte[]> read(String key) {
    try {
      if (!isPrivate()) {
        return Optional.empty();
      }
      byte[] stored = Files.readAllBytes(folder.resolve(key));
      int start = Math.min(CHECKSUM_LENGTH, stored.length);
      byte[] content = Arrays.copyOfRange(stored, start, stored.length);
      return Optional.of(content)
          .filter(bytes -> Fingerprint.ofBytes(bytes).equals(new String(stored, 0, start, UTF_8)));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Stores the content, and tells whether that worked. */
  boolean write(String key, byte[] content) {
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
        File made = folder.toFile();
        made.setWritable(false, false);
        made.setWritable(true, true);
      }
      if (!isPrivate()) {
        return false;
      }
      Path draft = Files.createTempFile(folder, key, ".part");
      try (OutputStream out = Files.newOutputStream(draft)) {
        out.write(Fingerprint.ofBytes(content).getBytes(UTF_8));
        out.write(content);
      }
      Files.move(draft, folder.resolve(key), StandardCopyOption.ATOMIC_MOVE);
      dropOld();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private boolean isPrivate() throws IOException {
    if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return true;
    }
    Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(folder);
    return !permissions.contains(PosixFilePermission.OTHERS_WRITE)
        && !permissions.contains(PosixFilePermission.GROUP_WRITE)
        && Files.getOwner(folder).getName().equals(System.getProperty("user.name"));
  }

  private void dropOld() throws IOException {
    FileTime limit = FileTime.from(Instant.now().minus(UNUSED_FOR));
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.toList()) {
        if (Files.getLastModifiedTime(entry).compareTo(limit) < 0) {
          Files.deleteIfExists(entry);
        }
      }
    }
  }
}
