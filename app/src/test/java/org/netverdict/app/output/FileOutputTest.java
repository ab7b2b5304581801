package org.netverdict.app.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.core.output.Output;

class FileOutputTest {
  @TempDir Path folder;

  private Output output(String more) {
    return Outputs.of("{file: '" + folder.resolve("verdicts.ndjson") + "'" + more + "}");
  }

  private List<String> lines() throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    return lines;
  }

  @Test
  void aDeliveryCutAtAnyByteAndRepeatedLeavesEachVerdictOnce() throws IOException {
    output("").deliver(Outputs.verdicts(0, 3));
    Path file = folder.resolve("verdicts.ndjson");
    byte[] whole = Files.readAllBytes(file);
    for (int length = 0; length <= whole.length; length += 7) {
      Files.write(file, Arrays.copyOf(whole, length));
      output("").deliver(Outputs.verdicts(0, 3));
      assertThat(file).hasBinaryContent(whole);
    }
  }

  @Test
  void rotationKeepsEveryFileUnlessToldAndNeverSplitsARepeatedDelivery() throws IOException {
    for (int first = 0; first < 9000; first += 3000) {
      output(", max_mb: 1").deliver(Outputs.verdicts(first, first + 2900));
      output(", max_mb: 1").deliver(Outputs.verdicts(first, first + 3000));
    }
    assertThat(lines()).hasSize(9000).doesNotHaveDuplicates();
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder(
            "verdicts.ndjson", "verdicts.ndjson.000001", "verdicts.ndjson.000002");
    output(", max_mb: 1, keep: 1").deliver(Outputs.verdicts(9000, 9001));
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("verdicts.ndjson", "verdicts.ndjson.000003");
  }

  @Test
  void anotherProgramsLastLineIsLeftWhole() throws IOException {
    Files.writeString(folder.resolve("verdicts.ndjson"), "a note");
    output("").deliver(Outputs.verdicts(0, 1));
    assertThat(lines()).hasSize(2).startsWith("a note");
  }
}
