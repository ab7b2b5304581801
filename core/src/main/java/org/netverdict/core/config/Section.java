package org.netverdict.core.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.netverdict.core.Words;

/**
 * One map in a settings file. A bad value is added to the problems and reads as absent, so reading
 * goes on and finds the other mistakes. The keys that were asked for are the valid ones: after
 * reading, call {@link #rejectUnknownKeys} on the outermost section.
 */
public final class Section {
  private final String place;
  private final Map<String, Node> entries;
  private final String path;
  private final Path folder;
  private final Problems problems;
  private final Set<String> asked = new HashSet<>();
  private final Map<String, Section> children = new LinkedHashMap<>();

  /** Wraps a file's top level. Relative paths in it start at the folder. */
  public Section(Node node, Path folder, Problems problems) {
    this(node, "", folder, problems);
  }

  private Section(Node node, String path, Path folder, Problems problems) {
    this.place = node.place();
    this.path = path;
    this.folder = folder;
    this.problems = problems;
    this.entries = node instanceof Node.Entries map ? map.entries() : Map.of();
    if (!(node instanceof Node.Entries) && !isBlank(node)) {
      problems.add(place, (path.isEmpty() ? "" : path + ": ") + "expected \"key: value\" pairs");
    }
  }

  /** Returns the keys as written, for a map whose keys are the user's own names. */
  public Set<String> keys() {
    return entries.keySet();
  }

  /** Tells whether the key is written, and makes it a valid one. */
  public boolean has(String key) {
    asked.add(key);
    return entries.containsKey(key);
  }

  public Optional<String> text(String key) {
    return get(key, text -> text);
  }

  public Optional<Path> path(String key) {
    return get(key, folder::resolve);
  }

  /** Reads one value. The parser refuses it by throwing {@link IllegalArgumentException}. */
  public <T> Optional<T> get(String key, Function<String, T> parser) {
    return node(key).flatMap(node -> parse(key, node, parser));
  }

  public <T> Optional<T> required(String key, Function<String, T> parser) {
    if (node(key).isEmpty()) {
      problem(key, "a value is needed");
    }
    return get(key, parser);
  }

  /** Reads a list, or one value as a list of one. */
  public <T> List<T> list(String key, Function<String, T> parser) {
    return items(key).stream().flatMap(item -> parse(key, item, parser).stream()).toList();
  }

  /** Returns the map under the key, empty if there is none. */
  public Section section(String key) {
    return child(key, node(key).orElse(new Node.Text(place, "")));
  }

  public List<Section> sections(String key) {
    List<Section> sections = new ArrayList<>();
    for (Node item : items(key)) {
      sections.add(child(key + "[" + (sections.size() + 1) + "]", item));
    }
    return sections;
  }

  /** Returns the raw value, for a key that takes several shapes. */
  public Optional<Node> node(String key) {
    asked.add(key);
    return Optional.ofNullable(entries.get(key)).filter(node -> !isBlank(node));
  }

  public Path folder() {
    return folder;
  }

  /** Reports a mistake at the key's line, or at this section's if the key is not written. */
  public void problem(String key, String message) {
    Node node = entries.get(key);
    problems.add(node != null ? node.place() : place, qualified(key) + ": " + message);
  }

  public void rejectUnknownKeys() {
    entries.forEach((key, node) -> {
      if (!asked.contains(key)) {
        String where = path.isEmpty() ? "" : " in " + path;
        problems.add(
            node.place(),
            "unknown key " + Words.quoted(key) + where + Words.suggestion(key, asked));
      }
    });
    children.values().forEach(Section::rejectUnknownKeys);
  }

  private Section child(String key, Node node) {
    return children.computeIfAbsent(key, _ -> new Section(node, qualified(key), folder, problems));
  }

  private List<Node> items(String key) {
    return node(key)
        .map(node -> node instanceof Node.Items list ? list.items() : List.of(node))
        .orElse(List.of());
  }

  private <T> Optional<T> parse(String key, Node node, Function<String, T> parser) {
    try {
      if (node instanceof Node.Text text) {
        return Optional.of(parser.apply(text.value()));
      }
      problems.add(node.place(), qualified(key) + ": expected a single value");
    } catch (IllegalArgumentException e) {
      problems.add(node.place(), qualified(key) + ": " + e.getMessage());
    }
    return Optional.empty();
  }

  private String qualified(String key) {
    return path.isEmpty() ? key : path + "." + key;
  }

  private static boolean isBlank(Node node) {
    return node instanceof Node.Text text && text.value().isEmpty();
  }
}
