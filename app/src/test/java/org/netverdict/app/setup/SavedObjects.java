package org.netverdict.app.setup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.netverdict.app.Cli;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** Reads the files of {@code deploy/kibana}. */
final class SavedObjects {
  static final Path FOLDER = Cli.ROOT.resolve("deploy/kibana");

  private static final ObjectMapper JSON = new ObjectMapper();

  private SavedObjects() {}

  static List<JsonNode> ofType(String type) throws IOException {
    return Files.readAllLines(FOLDER.resolve("dashboards.ndjson")).stream()
        .map(SavedObjects::parse)
        .filter(object -> object.get("type").asString().equals(type))
        .toList();
  }

  /** Parses an attribute that holds JSON in a string. */
  static JsonNode inner(JsonNode object, String attribute) {
    return parse(object.at("/attributes/" + attribute).stringValue());
  }

  static JsonNode parse(String text) {
    return JSON.readTree(text);
  }
}
