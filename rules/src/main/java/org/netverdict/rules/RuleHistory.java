package org.netverdict.rules;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.netverdict.core.UserError;
import org.netverdict.rules.engine.ActiveRule;

/** What a service keeps of its rules in the state folder: the last two good sets, and the hits. */
public final class RuleHistory {
  private static final String FORMAT = "1";

  private final Path folder;
  private final Path good;
  private final Path previous;
  private final Path status;

  public RuleHistory(Path stateFolder) {
    folder = stateFolder.resolve("rules");
    good = folder.resolve("good");
    previous = folder.resolve("previous");
    status = folder.resolve("status.properties");
  }

  /** Returns a folder with the set that last went live, if one has. */
  public Optional<Path> lastGood() {
    return Stream.of(good, previous).filter(Files::isDirectory).findFirst();
  }

  /** Records a set that has gone live. A change of tests alone keeps the set before it. */
  void keep(RuleFiles files) throws IOException {
    RuleFiles last = Files.isDirectory(good) ? RuleFiles.read(good) : null;
    if (last != null && last.fingerprint().equals(files.fingerprint())) {
      return;
    }
    Path draft = folder.resolve("draft");
    delete(draft);
    files.writeTo(draft);
    if (last != null
        && !last.withoutTests().fingerprint().equals(files.withoutTests().fingerprint())) {
      delete(previous);
      Files.move(good, previous);
    }
    delete(good);
    Files.move(draft, good);
  }

  /**
   * Puts the last good set back in the site's folder or, if that is what the folder holds, the one
   * before. Returns the folder in which the replaced files are kept.
   */
  public Path rollBack(Path siteFolder) throws IOException {
    RuleFiles present = Files.isDirectory(siteFolder) ? RuleFiles.read(siteFolder) : RuleFiles.NONE;
    RuleFiles earlier =
        Stream.of(good, previous)
            .filter(Files::isDirectory)
            .map(RuleFiles::read)
            .filter(set -> !set.fingerprint().equals(present.fingerprint()))
            .findFirst()
            .orElseThrow(() ->
                new UserError(
                    "there is no earlier set of rules in "
                        + folder
                        + "; \"netverdict run\" keeps each set that goes live"));
    Path replaced =
        Files.createTempDirectory(folder, "replaced-" + LocalDate.now(ZoneOffset.UTC) + "-");
    present.writeTo(replaced);
    earlier.writeTo(siteFolder);
    for (String name : present.names()) {
      if (!earlier.names().contains(name)) {
        Files.delete(siteFolder.resolve(name));
      }
    }
    return replaced;
  }

  /** Returns the counts of a service by key, such as "hits.NAME"; empty if none has run. */
  public Map<String, String> status() {
    Properties saved = new Properties();
    try (Reader in = Files.newBufferedReader(status)) {
      saved.load(in);
    } catch (IOException | IllegalArgumentException e) {
      return Map.of();
    }
    return FORMAT.equals(saved.getProperty("format"))
        ? saved.stringPropertyNames().stream()
            .collect(Collectors.toMap(key -> key, saved::getProperty))
        : Map.of();
  }

  void writeStatus(Map<String, String> values) throws IOException {
    Properties saved = new Properties();
    saved.putAll(values);
    saved.setProperty("format", FORMAT);
    Path draft = folder.resolve("status.part");
    try (Writer out = Files.newBufferedWriter(draft)) {
      saved.store(out, null);
    }
    Files.move(draft, status, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Returns the earlier counts plus those of a set's copies, under the keys of {@link #status}. */
  public static Map<String, String> add(Map<String, String> earlier, List<CompiledRules> copies) {
    Map<String, String> sum = new HashMap<>(earlier);
    sum.keySet().removeIf(key -> key.startsWith("stopped."));
    copies.forEach(rules -> addTo(sum, rules));
    return sum;
  }

  private static void addTo(Map<String, String> sum, CompiledRules rules) {
    BiConsumer<String, Long> count =
        (key, more) ->
            sum.merge(
                key,
                more.toString(),
                (a, b) -> Long.toString(Long.parseLong(a) + Long.parseLong(b)));
    for (ActiveRule rule : rules.active()) {
      count.accept("hits." + rule.rule().id().name(), rule.hits());
      Optional.ofNullable(rule.stoppedFor())
          .ifPresent(reason -> sum.put("stopped." + rule.rule().id().name(), reason));
    }
    List<Exemption> exemptions = rules.book().exemptions();
    for (int i = 0; i < exemptions.size(); i++) {
      if (rules.exemptionUses(i) > 0) {
        count.accept("uses." + exemptions.get(i).description(), rules.exemptionUses(i));
      }
    }
    sum.put("version", rules.version());
  }

  private static void delete(Path tree) throws IOException {
    if (Files.exists(tree)) {
      try (Stream<Path> paths = Files.walk(tree)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }
}
