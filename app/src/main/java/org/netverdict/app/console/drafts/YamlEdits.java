package org.netverdict.app.console.drafts;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.api.ApiError;
import org.netverdict.app.api.ApiJson;
import org.netverdict.core.UserError;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.CollectionNode;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Changes one entry of a YAML text, and leaves its comments and layout as they were. */
final class YamlEdits {
  private static final Pattern PLAIN = Pattern.compile("(?!(?i:null)$)\\w([\\w ./-]*\\w)?");

  private record Setting(MappingNode map, NodeTuple entry) {}

  private final String text;
  private final @Nullable Node root;

  /** Throws {@link UserError} if the text is no YAML. */
  YamlEdits(String fileName, String text) {
    this.text = text;
    try {
      root =
          new Compose(LoadSettings.builder().build())
              .composeString(text.replace('\u00a0', ' '))
              .filter(node -> !(node instanceof ScalarNode scalar && scalar.getValue().isEmpty()))
              .orElse(null);
    } catch (YamlEngineException e) {
      throw new UserError(fileName + " is not valid YAML; mend it as a file first", e);
    }
  }

  /** Returns a map's single values by their dotted keys. */
  Map<String, String> values() {
    Map<String, String> values = new LinkedHashMap<>();
    settings().forEach((key, setting) -> values.put(key, shown(setting.entry().getValueNode())));
    return values;
  }

  /** Returns the entries of a list of maps, with several values joined by commas. */
  List<Map<String, String>> items() {
    List<Map<String, String>> items = new ArrayList<>();
    for (Node item : nodes()) {
      Map<String, String> fields = new LinkedHashMap<>();
      if (item instanceof MappingNode map) {
        map.getValue()
            .forEach(entry -> fields.put(shown(entry.getKeyNode()), shown(entry.getValueNode())));
      }
      items.add(fields);
    }
    return items;
  }

  /** Sets a dotted key, where it stands or else at the end. */
  String set(String key, String value) {
    Setting setting = settings().get(key);
    if (setting == null) {
      return append(key + ": " + value);
    }
    Node old = setting.entry().getValueNode();
    return replace(start(old), end(old), start(old) == end(old) ? " " + value : value);
  }

  String unset(String key) {
    Setting setting = settings().get(key);
    if (setting == null) {
      return text;
    }
    int start = start(setting.entry().getKeyNode());
    int end = end(setting.entry().getValueNode());
    boolean emptiesInnerMap =
        !setting.map().equals(root)
            && !isFlow(setting.map())
            && setting.map().getValue().size() == 1;
    return emptiesInnerMap ? replace(start, end, "{}") : cut(setting.map(), start, end);
  }

  String addItem(Map<String, String> fields) {
    String item =
        fields.entrySet().stream()
            .map(field -> field.getKey() + ": " + scalar(field.getValue()))
            .collect(Collectors.joining(", ", "{", "}"));
    if (root instanceof MappingNode) {
      // One entry may stand alone. It becomes the first of a list.
      String alone = text.substring(start(root), end(root)).replace("\n", "\n  ");
      return new YamlEdits("", replace(start(root), end(root), "- " + alone)).addItem(fields);
    }
    return append(root != null && isFlow(root) ? item : "- " + item);
  }

  String removeItem(int index) {
    if (root == null || index < 0 || index >= nodes().size()) {
      throw ApiError.noSuch("entry", Integer.toString(index));
    }
    Node item = nodes().get(index);
    if (item.equals(root)) {
      return replace(start(item), end(item), "");
    }
    if (isFlow(root)) {
      return cut(root, start(item), end(item));
    }
    Matcher dashes = Pattern.compile("(?m)^\\h*-\\s").matcher(text).region(0, start(item));
    return cut(root, dashes.results().reduce((_, last) -> last).orElseThrow().start(), end(item));
  }

  private List<Node> nodes() {
    return root instanceof SequenceNode list
        ? list.getValue()
        : root == null ? List.of() : List.of(root);
  }

  private Map<String, Setting> settings() {
    Map<String, Setting> settings = new LinkedHashMap<>();
    if (root instanceof MappingNode map) {
      collect("", map, settings);
    }
    return settings;
  }

  private static void collect(String prefix, MappingNode map, Map<String, Setting> settings) {
    for (NodeTuple entry : map.getValue()) {
      String key = prefix + shown(entry.getKeyNode());
      // An alias could lead round in a circle.
      if (entry.getValueNode() instanceof MappingNode inner && inner.getAnchor().isEmpty()) {
        collect(key + ".", inner, settings);
      } else if (entry.getValueNode() instanceof ScalarNode) {
        settings.put(key, new Setting(map, entry));
      }
    }
  }

  private String append(String entry) {
    if (root instanceof CollectionNode<?> all && isFlow(all)) {
      int inside = start(all) + 1;
      return replace(inside, inside, entry + (all.getValue().isEmpty() ? "" : ", "));
    }
    String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
    String indent = root == null ? "" : " ".repeat(root.getStartMark().orElseThrow().getColumn());
    return text + (text.isEmpty() || text.endsWith("\n") ? "" : lineEnd) + indent + entry + lineEnd;
  }

  /** Removes an entry with its comma, or with its lines. */
  private String cut(Node holder, int start, int end) {
    if (isFlow(holder)) {
      String before = text.substring(0, start);
      String after = text.substring(end);
      return after.stripLeading().startsWith(",")
          ? before + after.replaceFirst("^\\s*, *", "")
          : before.replaceFirst(", *$", "") + after;
    }
    int next = text.indexOf('\n', end - 1);
    return replace(text.lastIndexOf('\n', start - 1) + 1, next < 0 ? text.length() : next + 1, "");
  }

  private String replace(int start, int end, String with) {
    return text.substring(0, start) + with + text.substring(end);
  }

  private int start(Node node) {
    return text.offsetByCodePoints(0, node.getStartMark().orElseThrow().getIndex());
  }

  /** The parser's end of a block lies behind the comments that follow it. */
  private int end(Node node) {
    return switch (node) {
      case MappingNode map when !isFlow(map) && map.getAnchor().isEmpty() ->
          end(map.getValue().getLast().getValueNode());
      case SequenceNode list when !isFlow(list) && list.getAnchor().isEmpty() ->
          end(list.getValue().getLast());
      default -> text.offsetByCodePoints(0, node.getEndMark().orElseThrow().getIndex());
    };
  }

  private static boolean isFlow(Node node) {
    return node instanceof CollectionNode<?> collection
        && collection.getFlowStyle() == FlowStyle.FLOW;
  }

  private static String shown(Node node) {
    return switch (node) {
      case ScalarNode scalar -> scalar.getValue();
      case SequenceNode list ->
          list.getValue().stream()
              .filter(ScalarNode.class::isInstance)
              .map(YamlEdits::shown)
              .collect(Collectors.joining(", "));
      default -> "";
    };
  }

  private static String scalar(String value) {
    return PLAIN.matcher(value).matches() ? value : ApiJson.MAPPER.writeValueAsString(value);
  }
}
