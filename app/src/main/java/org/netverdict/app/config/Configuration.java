package org.netverdict.app.config;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.yaml.YamlReader;
import org.netverdict.core.Site;
import org.netverdict.core.UserError;
import org.netverdict.core.config.Node;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.Section;
import org.netverdict.core.playbook.ResponsePolicy;

/**
 * The configuration file. The site and its folders are read here; a command that needs more, such
 * as inputs and outputs, reads it from the settings and then calls {@link #requireValid}.
 */
public final class Configuration {
  public static final Path DEFAULT_FILE = Path.of("netverdict.yaml");

  /** The keys that only the service reads. */
  private static final List<String> SERVICE_KEYS =
      List.of(
          "inputs", "outputs", "http", "users", "console", "merge_wait", "cluster", "responders");

  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([A-Za-z_][A-Za-z0-9_]*)}");

  private final Problems problems = new Problems();
  private final Section settings;
  private final boolean clustered;
  private final Site site;
  private final ScanSettings scan;
  private final ResponsePolicy policy;
  private final Optional<Path> state;
  private final Optional<Path> rules;
  private final Map<String, Path> models = new TreeMap<>();

  private Configuration(@Nullable Path file, boolean forService) {
    Node root = new Node.Text("", "");
    if (file != null) {
      try {
        root = new YamlReader().read(file.toString(), Files.readAllBytes(file), problems);
      } catch (IOException e) {
        throw UserError.cannot("read " + file, e);
      }
    }
    clustered = root instanceof Node.Entries all && all.entries().containsKey("cluster");
    Node responders = root instanceof Node.Entries all ? all.entries().get("responders") : null;
    if (!forService && root instanceof Node.Entries top) {
      top.entries().keySet().removeIf(key -> SERVICE_KEYS.contains(key));
    }
    Path folder = file == null || file.getParent() == null ? Path.of("") : file.getParent();
    settings = new Section(withEnvironment(root), folder, problems);
    SERVICE_KEYS.forEach(settings::has);
    site = Site.from(settings);
    scan = ScanSettings.from(settings, site);
    policy =
        file == null
            ? ResponsePolicy.DEFAULT
            : ResponsePolicy.from(settings.section("workflow"), responders);
    state = settings.path("state");
    rules = settings.path("rules");
    Section named = settings.section("models");
    named
        .keys()
        .forEach(analysis -> named.path(analysis).ifPresent(model -> models.put(analysis, model)));
  }

  /**
   * Reads and checks all but the service's keys, whose secrets need not be set. Null gives the
   * defaults.
   */
  public static Configuration forFiles(@Nullable Path file) {
    Configuration configuration = new Configuration(file, false);
    configuration.requireValid();
    return configuration;
  }

  /** Reads the file, leaving the service's keys and the final check to the caller. */
  public static Configuration forService(Path file) {
    return new Configuration(file, true);
  }

  /**
   * Throws {@link UserError} with every mistake found so far, and every key that nothing has asked
   * for.
   */
  public void requireValid() {
    settings.rejectUnknownKeys();
    problems.throwIfAny();
  }

  public Section settings() {
    return settings;
  }

  public Problems problems() {
    return problems;
  }

  /** Tells whether there is a {@code cluster} section, and so whether the judging is done there. */
  public boolean isClustered() {
    return clustered;
  }

  public Site site() {
    return site;
  }

  public ResponsePolicy policy() {
    return policy;
  }

  public ScanSettings scan() {
    return scan;
  }

  public Optional<Path> state() {
    return state;
  }

  public Optional<Path> rules() {
    return rules;
  }

  public Map<String, Path> models() {
    return new TreeMap<>(models);
  }

  private Node withEnvironment(Node node) {
    if (node instanceof Node.Items list) {
      return new Node.Items(
          node.place(), list.items().stream().map(this::withEnvironment).toList());
    }
    if (node instanceof Node.Entries map) {
      Map<String, Node> entries = new LinkedHashMap<>();
      map.entries().forEach((key, value) -> entries.put(key, withEnvironment(value)));
      return new Node.Entries(node.place(), entries);
    }
    return new Node.Text(
        node.place(),
        VARIABLE
            .matcher(((Node.Text) node).value())
            .replaceAll(variable -> {
              String value = System.getenv(variable.group(1));
              if (value == null) {
                problems.add(
                    node.place(), "the environment variable " + variable.group(1) + " is not set");
              }
              return Matcher.quoteReplacement(value != null ? value : variable.group());
            }));
  }
}
