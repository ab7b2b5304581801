package org.netverdict.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** What one command, run in this JVM, printed and returned. */
public record Cli(int status, String out, String err) {
  public static final Path ROOT = Path.of(System.getProperty("project.root"));

  private static final ObjectMapper JSON = new ObjectMapper();

  static {
    System.setProperty("netverdict.home", ROOT.toString());
  }

  public static Cli run(Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Main.run(
            new Terminal(out, err, false),
            Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new Cli(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /**
   * Returns a file of the reference folder. Without that folder the test is skipped, except in CI.
   */
  public static Path reference(String name) {
    String folder = System.getProperty("reference.dir", "");
    assumeFalse(folder.isEmpty() && System.getenv("CI") == null, "needs -Dreference.dir");
    Path file = Path.of(folder, name);
    assertThat(file).exists();
    return file;
  }

  /** Returns standard output as JSON lines. */
  public List<JsonNode> documents() {
    return JSON.readerFor(JsonNode.class).<JsonNode>readValues(out).readAll();
  }

  /** Returns each verdict on standard output as "analysis outcome subject". */
  public List<String> verdicts() {
    return documents().stream()
        .map(document -> document.get("netverdict"))
        .map(own ->
            own.get("analysis").asString()
                + " "
                + own.get("outcome").asString()
                + " "
                + own.get("subject").asString())
        .toList();
  }
}
