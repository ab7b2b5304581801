package org.netverdict.connectors.snort;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.event.RuleMetadata;
import org.netverdict.core.event.Signature;
import org.netverdict.core.format.ReadOptions;

/**
 * What a sensor keeps beside its logs: its rule files, sid-msg.map, gen-msg.map and
 * classification.config. Immutable once loaded.
 */
public final class RuleNames {
  private static final List<String> USUAL_FILES =
      List.of("classification.config", "gen-msg.map", "sid-msg.map");
  private static final Pattern CLASS =
      Pattern.compile("\\s*config\\s+classification:\\s*([^,]+),(.*),\\s*(\\d{1,9})\\s*");
  private static final Pattern ID = Pattern.compile("\\d{1,10}");
  private static final long LARGEST_FILE = 256 << 20;
  private static final int LONGEST_RULE = 1 << 16;
  private static final Entry UNKNOWN = new Entry("", "", 0);

  /** What the maps say of a rule. What they do not say is empty or 0. */
  public record Entry(String message, String classification, int priority, RuleMetadata metadata) {
    Entry(String message, String classification, int priority) {
      this(message, classification, priority, RuleMetadata.NONE);
    }
  }

  private record Loaded(List<String> files, RuleNames names) {}

  private record Id(long gid, long sid) {}

  private final Map<Id, Entry> rules = new HashMap<>();
  private final List<String> classes = new ArrayList<>();

  /** Every input of a command names the same files, and they are large. */
  private static volatile @Nullable Loaded latest;

  private final StringBuilder unfinished = new StringBuilder();

  private RuleNames() {}

  /** Reads the files or folders that the options name, or throws {@link UserError}. */
  public static RuleNames load(ReadOptions options) {
    List<Path> files = options.ruleMaps().stream().flatMap(path -> filesOf(path).stream()).toList();
    List<String> stamps =
        files.stream()
            .map(file ->
                file.toAbsolutePath()
                    + " "
                    + file.toFile().lastModified()
                    + " "
                    + file.toFile().length())
            .toList();
    Loaded loaded = latest;
    if (loaded == null || !loaded.files().equals(stamps)) {
      RuleNames names = new RuleNames();
      // Rule files say the most, so they come last. Many in a sensor's folder are empty.
      files.stream().filter(file -> !isRules(file)).forEach(file -> names.read(file, true));
      files.stream()
          .filter(RuleNames::isRules)
          .forEach(file -> names.read(file, options.ruleMaps().contains(file)));
      loaded = new Loaded(stamps, names);
      latest = loaded;
    }
    return loaded.names();
  }

  private static List<Path> filesOf(Path path) {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> all = Files.walk(path, 2)) {
      List<Path> files =
          all.filter(file ->
                  Files.isRegularFile(file)
                      && (isRules(file)
                          || USUAL_FILES.stream().map(path::resolve).anyMatch(file::equals)))
              .sorted()
              .toList();
      if (files.isEmpty()) {
        throw new UserError(
            path + " holds none of " + String.join(", ", USUAL_FILES) + ", *.rules");
      }
      return files;
    } catch (IOException e) {
      throw UserError.cannot("read " + path, e);
    } catch (UncheckedIOException e) {
      throw UserError.cannot("read " + path, new IOException(e.getMessage(), e));
    }
  }

  private static boolean isRules(Path file) {
    return file.toString().endsWith(".rules");
  }

  /** Returns the signature with what its alert left out and the files give. */
  public Signature complete(Signature written) {
    Entry known = of(written.gid(), written.sid());
    return known.equals(UNKNOWN)
        ? written
        : new Signature(
            written.gid(),
            written.sid(),
            written.revision(),
            written.name().isEmpty() ? known.message() : written.name(),
            written.classification().isEmpty() ? known.classification() : written.classification(),
            written.priority() == 0 ? known.priority() : written.priority(),
            written.metadata().or(known.metadata()));
  }

  public Entry of(long gid, long sid) {
    if (rules.isEmpty()) {
      return UNKNOWN;
    }
    // The old sid-msg.map has no generator, and serves shared-object rules (3) as well.
    return rules.getOrDefault(
        new Id(gid, sid), gid == 3 ? rules.getOrDefault(new Id(1, sid), UNKNOWN) : UNKNOWN);
  }

  /** Returns the description of the class with that number, counted from 1, or empty text. */
  public String classification(long number) {
    return number >= 1 && number <= classes.size() ? classes.get((int) number - 1) : "";
  }

  private void read(Path file, boolean mustHoldSome) {
    unfinished.setLength(0);
    try {
      if (Files.size(file) > LARGEST_FILE) {
        throw new UserError(file + " is larger than the limit of 256 MiB for a rule map");
      }
      try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
        if (lines
                    .filter(line ->
                        add(new String(line.getBytes(ISO_8859_1), UTF_8).replace("\ufeff", "")))
                    .count()
                == 0
            && mustHoldSome) {
          throw new UserError(
              file + " is not a rule file, sid-msg.map, gen-msg.map or classification.config");
        }
      }
    } catch (IOException e) {
      throw UserError.cannot("read " + file, e);
    }
  }

  /** Takes a line of a rule, which may go on over several. */
  private boolean addRule(String line) {
    if (unfinished.length() > LONGEST_RULE || SensorRule.START.matcher(line).lookingAt()) {
      unfinished.setLength(0);
    }
    String part = line.strip();
    unfinished.append(part, 0, part.length() - (part.endsWith("\\") ? 1 : 0)).append(' ');
    if (!part.endsWith(")")) {
      return false;
    }
    SensorRule rule = SensorRule.parse(unfinished.toString());
    unfinished.setLength(0);
    if (rule != null) {
      rules.put(new Id(rule.gid(), rule.sid()), rule.entry());
    }
    return rule != null;
  }

  private boolean add(String line) {
    if (!unfinished.isEmpty() || SensorRule.START.matcher(line).lookingAt()) {
      return addRule(line);
    }
    Matcher type = CLASS.matcher(line);
    if (type.matches()) {
      return classes.add(type.group(2).strip());
    }
    String[] parts =
        Arrays.stream(line.split("\\|\\|", -1)).map(String::strip).toArray(String[]::new);
    if (parts.length < 2 || !ID.matcher(parts[0]).matches()) {
      return false;
    }
    if (parts.length < 3 || !ID.matcher(parts[1]).matches()) {
      rules.put(new Id(1, Long.parseLong(parts[0])), new Entry(parts[1], "", 0));
    } else {
      boolean second = parts.length >= 6 && parts[4].matches("\\d{1,9}");
      rules.put(
          new Id(Long.parseLong(parts[0]), Long.parseLong(parts[1])),
          second
              ? new Entry(
                  parts[5], parts[3].equals("NOCLASS") ? "" : parts[3], Integer.parseInt(parts[4]))
              : new Entry(parts[2], "", 0));
    }
    return true;
  }
}
