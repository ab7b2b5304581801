package org.netverdict.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.UserError;

/** The files of a rule folder as they were at one moment, by their paths inside it. Immutable. */
public final class RuleFiles {
  public static final RuleFiles NONE = new RuleFiles(Path.of(""), new TreeMap<>());

  private static final String PACKS = "/org/netverdict/packs";
  private static final Pattern RULE_FILE = Pattern.compile("(?i).*\\.(drl|csv|ya?ml)|lists/.*");
  private static final int MOST_BYTES = 64 << 20;

  private final Path folder;
  private final SortedMap<String, byte[]> contents;

  private RuleFiles(Path folder, SortedMap<String, byte[]> contents) {
    this.folder = folder;
    this.contents = contents;
  }

  /** Reads a site's folder, but for its tests and what editors leave behind. */
  public static RuleFiles read(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new UserError("cannot read the rules in " + folder + ": no such folder");
    }
    return new RuleFiles(
        folder, collect(folder, name -> !isTest(name) && RULE_FILE.matcher(name).matches()));
  }

  /** Reads the shipped packs from the class path: their tests, or all else. */
  static RuleFiles shipped(boolean tests) {
    URL url = requireNonNull(RuleFiles.class.getResource(PACKS));
    Predicate<String> wanted = name -> isTest(name) == tests;
    Path shown = Path.of("packs");
    try {
      if (url.getProtocol().equals("file")) {
        return new RuleFiles(shown, collect(Path.of(url.toURI()), wanted));
      }
      Path jar = Path.of(((JarURLConnection) url.openConnection()).getJarFileURL().toURI());
      try (FileSystem zip = FileSystems.newFileSystem(jar)) {
        return new RuleFiles(shown, collect(zip.getPath(PACKS), wanted));
      }
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("cannot read the shipped rules in " + url, e);
    }
  }

  Set<String> names() {
    return contents.keySet();
  }

  List<String> endingIn(String suffix) {
    return names().stream().filter(name -> name.toLowerCase(Locale.ROOT).endsWith(suffix)).toList();
  }

  byte[] bytes(String name) {
    return requireNonNull(contents.get(name));
  }

  String text(String name) {
    return new String(bytes(name), UTF_8).replace("\uFEFF", "").replace("\r\n", "\n");
  }

  /** Returns the file's name as messages give it. */
  String shown(String name) {
    return folder.resolve(name).toString();
  }

  Path folder() {
    return folder;
  }

  /** Returns a hash of the names and contents. */
  String fingerprint() {
    return Fingerprint.of(
        names().stream().map(name -> name + Fingerprint.ofBytes(bytes(name))).toArray());
  }

  private static boolean isTest(String name) {
    return name.startsWith("tests/") || name.contains("/tests/");
  }

  private static SortedMap<String, byte[]> collect(Path root, Predicate<String> wanted) {
    SortedMap<String, byte[]> contents = new TreeMap<>();
    SimpleFileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return !folder.equals(root) && isLitter(folder)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            String name = root.relativize(file).toString().replace('\\', '/');
            if (!isLitter(file) && !attributes.isOther() && wanted.test(name)) {
              if (attributes.size() > MOST_BYTES) {
                throw new UserError(file + ": a file among the rules may have 64 MB at most");
              }
              contents.put(name, Files.readAllBytes(file));
            }
            return FileVisitResult.CONTINUE;
          }
        };
    try {
      Files.walkFileTree(root, EnumSet.of(FileVisitOption.FOLLOW_LINKS), 16, visitor);
    } catch (IOException e) {
      throw UserError.cannot("read " + e.getMessage(), e);
    }
    return contents;
  }

  /** Tells hidden files, and the locks and backups of editors and spreadsheets. */
  private static boolean isLitter(Path path) {
    String name = path.getFileName().toString();
    return name.startsWith(".")
        || name.startsWith("~$")
        || name.startsWith("#")
        || name.endsWith("~");
  }
}
