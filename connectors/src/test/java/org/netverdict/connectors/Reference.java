package org.netverdict.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Third-party files, which are not part of the project and are found by -Dreference.dir. */
public final class Reference {
  private Reference() {}

  /** Returns a file of that folder. Without the folder the test is skipped, but fails in CI. */
  public static Path file(String name) {
    String folder = System.getProperty("reference.dir", "");
    assumeFalse(folder.isEmpty() && !"true".equals(System.getenv("CI")), "needs -Dreference.dir");
    assertThat(folder).as("-Dreference.dir, which CI must set").isNotEmpty();
    assertThat(Path.of(folder, name)).exists();
    return Path.of(folder, name);
  }

  /** Returns the rows of a format's expected.tsv, each by its headers. */
  public static List<Map<String, String>> expected(String format) throws IOException {
    List<String> lines = Files.readAllLines(file("formats/" + format + "/expected.tsv"));
    String[] headers = lines.get(0).split("\t", -1);
    return lines.stream()
        .skip(1)
        .map(line -> line.split("\t", -1))
        .map(cells ->
            IntStream.range(0, headers.length)
                .boxed()
                .collect(Collectors.toMap(i -> headers[i], i -> cells[i])))
        .toList();
  }
}
