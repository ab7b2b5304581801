package org.netverdict.connectors.snort;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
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
import org.netverdict.core.UserError;
import org.netverdict.core.format.ReadOptions;

/** The names that Snort keeps beside its logs: sid-msg.map, gen-msg.map, classification.config. */
public final class RuleNames {
  private static final List<String> USUAL_FILES =
      List.of("classification.config", "gen-msg.map", "sid-msg.map");
  private static final Pattern CLASS =
      Pattern.compile("\\s*config\\s+classification:\\s*([^,]+),(.*),\\s*(\\d{1,9})\\s*");
  private static final Pattern ID = Pattern.compile("\\d{1,10}");
  private static final long LARGEST_FILE = 256 << 20;
  private static final Entry UNKNOWN = new Entry("", "", 0);

  /** What the maps say of a rule. What they do not say is empty or 0. */
  public record Entry(String message, String classification, int priority) {}

  private record Id(long gid, long sid) {}

  private final Map<Id, Entry> rules = new HashMap<>();
  private final List<String> classes = new ArrayList<>();

  private RuleNames() {}

  /** Reads the files or folders that the options name, or throws {@link UserError}. */
  public static RuleNames load(ReadOptions options) {
    RuleNames names = new RuleNames();
    for (Path path : options.ruleMaps()) {
      List<Path> files =
          Files.isDirectory(path)
              ? USUAL_FILES.stream().map(path::resolve).filter(Files::exists).toList()
              : List.of(path);
      if (files.isEmpty()) {
        throw new UserError(path + " holds none of " + String.join(", ", USUAL_FILES));
      }
      files.forEach(names::read);
    }
    return names;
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

  private void read(Path file) {
    try {
      if (Files.size(file) > LARGEST_FILE) {
        throw new UserError(file + " is larger than the limit of 256 MiB for a rule map");
      }
      try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
        if (lines
                .filter(
                    line -> add(new String(line.getBytes(ISO_8859_1), UTF_8).replace("\ufeff", "")))
                .count()
            == 0) {
          throw new UserError(file + " is not a sid-msg.map, gen-msg.map or classification.config");
        }
      }
    } catch (IOException e) {
      throw UserError.cannot("read " + file, e);
    }
  }

  private boolean add(String line) {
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
