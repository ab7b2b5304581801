package org.netverdict.app.config;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.netverdict.connectors.elasticsearch.ElasticsearchClient;
import org.netverdict.core.UserError;
import org.netverdict.core.config.Node;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.Section;

/**
 * The settings of a server that is named on the command line. Its login comes from the environment,
 * because other users can read a command line.
 */
public final class ServerSettings {
  public static final String ELASTICSEARCH_HELP =
      "The login is read from NETVERDICT_ES_API_KEY, or _USERNAME and _PASSWORD; the CA from"
          + " NETVERDICT_ES_CA_FILE or _CA_FINGERPRINT.";

  private static final List<String> KEYS =
      List.of("api_key", "username", "password", "ca_file", "ca_fingerprint");

  private ServerSettings() {}

  /**
   * Builds something from the given settings and the variables with the prefix, or throws {@link
   * UserError}.
   */
  public static <T> T read(
      Map<String, String> given, String variablePrefix, Function<Section, T> reader) {
    Map<String, Node> entries = new LinkedHashMap<>();
    for (String key : KEYS) {
      String variable = variablePrefix + key.toUpperCase(Locale.ROOT);
      entries.put(
          key, new Node.Text(variable, Objects.requireNonNullElse(System.getenv(variable), "")));
    }
    given.forEach((key, value) -> entries.put(key, new Node.Text("", value)));
    Problems problems = new Problems();
    T built = reader.apply(new Section(new Node.Entries("", entries), Path.of(""), problems));
    problems.throwIfAny();
    return built;
  }

  public static ElasticsearchClient elasticsearch(String url) {
    return read(
        Map.of("elasticsearch", url),
        "NETVERDICT_ES_",
        settings -> new ElasticsearchClient("elasticsearch", settings));
  }
}
