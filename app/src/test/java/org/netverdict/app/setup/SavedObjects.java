package org.netverdict.app.setup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.netverdict.app.Cli;

/** Reads the files of {@code deploy/kibana}. */
final class SavedObjects {
  static final Path FOLDER = Cli.ROOT.resolve("deploy/kibana");

  private static final ObjectMapper JSON = new ObjectMapper();

  private SavedObjects() {}

  static List<JsonNode> ofType(String type) throws IOException {
    return Files.readAllLines(FOLDER.resolve("dashboards.ndjson")).stream()
        .map(SavedObjects::parse)
        .filter(object -> object.get("type").asText().equals(type))
        .toList();
  }

  /** Parses an attribute that holds JSON in a string. */
  static JsonNode inner(JsonNode object, String attribute) {
    return parse(object.at("/attributes/" + attribute).textValue());
  }

  static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
