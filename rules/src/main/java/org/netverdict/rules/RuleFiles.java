package org.netverdict.rules;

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
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.UserError;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.TypedText;

/** The files of a rule folder as they were at one moment, by their paths inside it. Immutable. */
public final class RuleFiles {
  public static final RuleFiles NONE = new RuleFiles(Path.of(""), new TreeMap<>());

  private static final String PACKS = "/org/netverdict/packs";
  private static final Pattern RULE_FILE =
      Pattern.compile("(?i).*\\.(drl|csv)|(?!netverdict\\.)[^/]*\\.ya?ml|(lists|(.*/)?tests)/.*");
  private static final int MOST_BYTES = 256 << 20;

  private static final class Shipped {
    static final RuleFiles FILES = readShipped();
  }

  private final Path folder;
  private final SortedMap<String, byte[]> contents;

  private final List<String> unread;

  private RuleFiles(Path folder, SortedMap<String, byte[]> contents) {
    this(folder, contents, List.of());
  }

  private RuleFiles(Path folder, SortedMap<String, byte[]> contents, List<String> unread) {
    this.unread = unread;
    this.folder = folder;
    this.contents = contents;
  }

  /** Reads a site's folder, but for what editors leave behind. Throws {@link UserError}. */
  public static RuleFiles read(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new UserError(
          "cannot read the rules in "
              + folder
              + (Files.exists(folder)
                  ? ": name the folder that holds this file"
                  : ": no such folder"));
    }
    List<String> unread = new ArrayList<>();
    SortedMap<String, byte[]> contents =
        collect(folder, name -> RULE_FILE.matcher(name).matches() || !unread.add(name));
    return new RuleFiles(folder, contents, unread);
  }

  /** Returns files that came from elsewhere, as if they stood in a folder of this name. */
  public static RuleFiles of(String folder, Map<String, byte[]> contents) {
    return new RuleFiles(Path.of(folder), new TreeMap<>(contents));
  }

  /** Returns the shipped packs, from the class path. */
  public static RuleFiles shipped() {
    return Shipped.FILES;
  }

  /** Returns a text that changes when a file of the folder does, without reading any. */
  static String stamp(Path folder) {
    Map<String, String> stamps = new TreeMap<>();
    try {
      walk(
          folder,
          RULE_FILE.asMatchPredicate(),
          (name, about) ->
              stamps.put(name, about.lastModifiedTime() + " " + about.size() + about.fileKey()));
    } catch (IOException e) {
      return e.toString();
    }
    return stamps.toString();
  }

  /** Returns the contents of the files that are not tests, by name. */
  public Map<String, byte[]> rules() {
    return withoutTests().contents;
  }

  RuleFiles withoutTests() {
    SortedMap<String, byte[]> rest = new TreeMap<>(contents);
    rest.keySet().removeIf(RuleFiles::isTest);
    return new RuleFiles(folder, rest, unread);
  }

  /** Returns the names of the folder's other files, which were not read. */
  List<String> unread() {
    return unread;
  }

  /** Returns the names of the files that hold test cases. */
  public List<String> caseFiles() {
    return names().stream().filter(name -> isTest(name) && name.matches("(?i).*\\.ya?ml")).toList();
  }

  public Set<String> names() {
    return contents.keySet();
  }

  public byte[] bytes(String name) {
    return requireNonNull(contents.get(name));
  }

  /** Returns a file's text. One that is not UTF-8 is reported and reads as empty. */
  String text(String name, Problems problems) {
    return TypedText.composed(TypedText.decode(shown(name), bytes(name), problems));
  }

  /** Returns the file's name as messages give it. */
  public String shown(String name) {
    return folder.resolve(name).toString();
  }

  public Path folder() {
    return folder;
  }

  /** Returns a hash of the names and contents. */
  public String fingerprint() {
    return Fingerprint.of(
        names().stream().map(name -> name + Fingerprint.ofBytes(bytes(name))).toArray());
  }

  void writeTo(Path target) throws IOException {
    Files.createDirectories(target);
    for (String name : names()) {
      Files.createDirectories(target.resolve(name).getParent());
      Files.write(target.resolve(name), bytes(name));
    }
  }

  private static boolean isTest(String name) {
    return name.startsWith("tests/") || name.contains("/tests/");
  }

  private static RuleFiles readShipped() {
    URL url = requireNonNull(RuleFiles.class.getResource(PACKS));
    Path shown = Path.of("packs");
    try {
      if (url.getProtocol().equals("file")) {
        return new RuleFiles(shown, collect(Path.of(url.toURI()), name -> true));
      }
      Path jar = Path.of(((JarURLConnection) url.openConnection()).getJarFileURL().toURI());
      try (FileSystem zip = FileSystems.newFileSystem(jar)) {
        return new RuleFiles(shown, collect(zip.getPath(PACKS), name -> true));
      }
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("cannot read the shipped rules in " + url, e);
    }
  }

  private static SortedMap<String, byte[]> collect(Path root, Predicate<String> wanted) {
    SortedMap<String, byte[]> contents = new TreeMap<>();
    Map<String, Long> sizes = new TreeMap<>();
    try {
      walk(root, wanted, (name, about) -> sizes.put(name, about.size()));
      if (sizes.values().stream().mapToLong(size -> size).sum() > MOST_BYTES) {
        throw new UserError(
            root
                + ": the rules, lists and tests may have 256 MB in all; keep large inputs outside"
                + " this folder");
      }
      for (String name : sizes.keySet()) {
        contents.put(name, Files.readAllBytes(root.resolve(name)));
      }
    } catch (IOException e) {
      throw UserError.cannot("read " + e.getMessage(), e);
    }
    return contents;
  }

  private static void walk(
      Path root, Predicate<String> wanted, BiConsumer<String, BasicFileAttributes> action)
      throws IOException {
    SimpleFileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes about) {
            return !folder.equals(root) && isLitter(folder)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes about) {
            String name = root.relativize(file).toString().replace('\\', '/');
            if (!isLitter(file) && !about.isOther() && wanted.test(name)) {
              action.accept(name, about);
            }
            return FileVisitResult.CONTINUE;
          }
        };
    Files.walkFileTree(root, EnumSet.of(FileVisitOption.FOLLOW_LINKS), 16, visitor);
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
