package org.netverdict.app.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.config.Configuration;
import org.netverdict.connectors.elasticsearch.ElasticsearchClient;
import org.netverdict.core.config.Section;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** Finds a verdict that was written earlier, by its id or the start of it. */
final class WrittenVerdicts {
  static final ObjectMapper JSON = new ObjectMapper();

  private final List<Path> files = new ArrayList<>();
  private final List<ElasticsearchClient> clusters = new ArrayList<>();

  /**
   * Looks in the configured outputs, and where {@code analyze --out} and {@code demo} tend to
   * write.
   */
  static WrittenVerdicts around(@Nullable Path configFile) throws IOException {
    WrittenVerdicts places = new WrittenVerdicts();
    if (configFile != null) {
      Section outputs = Configuration.forService(configFile).settings().section("outputs");
      for (String name : outputs.keys()) {
        Section output = outputs.section(name);
        for (Path file : output.path("file").stream().toList()) {
          places.addFiles(
              file.toAbsolutePath().getParent(),
              other -> other.startsWith(file.getFileName().toString()));
        }
        Stream.of("elasticsearch", "opensearch")
            .filter(output::has)
            .forEach(key -> places.clusters.add(new ElasticsearchClient(key, output)));
      }
    }
    for (String folder : List.of(".", "netverdict-demo")) {
      places.addFiles(Path.of(folder), name -> name.matches(".*\\.(ndjson|jsonl?)"));
    }
    return places;
  }

  static WrittenVerdicts in(List<Path> files, List<ElasticsearchClient> clusters) {
    WrittenVerdicts places = new WrittenVerdicts();
    places.files.addAll(files);
    places.clusters.addAll(clusters);
    return places;
  }

  static boolean holdsVerdicts(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(1 << 16), UTF_8).contains("\"netverdict.verdict\"");
    }
  }

  Optional<JsonNode> find(String id) throws IOException {
    for (Path file : files) {
      try (BufferedReader lines =
          new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
        Optional<JsonNode> found =
            lines
                .lines()
                .filter(line -> line.contains('"' + id))
                .map(WrittenVerdicts::parse)
                .filter(verdict -> verdict.at("/event/id").asString("").startsWith(id))
                .findFirst();
        if (found.isPresent()) {
          return found;
        }
      }
    }
    for (ElasticsearchClient cluster : clusters) {
      try (cluster) {
        byte[] query =
            JSON.writeValueAsBytes(
                Map.of("size", 1, "query", Map.of("prefix", Map.of("event.id", id))));
        JsonNode found =
            cluster
                .require(
                    cluster.send("POST", "/netverdict-verdicts-*/_search", query),
                    "search the verdicts")
                .at("/hits/hits/0/_source");
        if (found.isObject()) {
          return Optional.of(found);
        }
      }
    }
    return Optional.empty();
  }

  private void addFiles(@Nullable Path folder, Predicate<String> name) throws IOException {
    if (folder != null && Files.isDirectory(folder)) {
      try (Stream<Path> listed = Files.list(folder)) {
        for (Path file : listed.sorted().toList()) {
          if (name.test(file.getFileName().toString()) && holdsVerdicts(file)) {
            files.add(file);
          }
        }
      }
    }
  }

  /** The last line of a file that is being written may be cut short. */
  private static JsonNode parse(String line) {
    try {
      return JSON.readTree(line);
    } catch (JacksonException e) {
      return JSON.missingNode();
    }
  }
}
