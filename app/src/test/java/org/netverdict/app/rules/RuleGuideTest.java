package org.netverdict.app.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.Cli;

/** Follows docs/rules.md: saves each file that it names, and runs each command that it shows. */
class RuleGuideTest {
  private static final Pattern BLOCK =
      Pattern.compile("(?:`([\\w/.-]+)`:\n\n)?```(\\w*)\n(.*?)```", Pattern.DOTALL);
  private static final String LINE =
      "01/02/27-10:%s.000000 [**] [1:%d:1] %s [**] [Priority: 1] {TCP} %s:40000 -> %s\n";

  @TempDir Path folder;

  @Test
  void itsCommandsPrintWhatItSaysAndItsRecipesFire() throws IOException {
    Path site = folder.resolve("site");
    Matcher block = BLOCK.matcher(Files.readString(Cli.ROOT.resolve("docs/rules.md")));
    int commands = 0;
    while (block.find()) {
      if (block.group(1) != null) {
        Files.createDirectories(site.resolve(block.group(1)).getParent());
        Files.writeString(site.resolve(block.group(1)), block.group(3));
      } else if (block.group(2).equals("console")) {
        for (String step : block.group(3).split("(?m)^\\$ ", -1)) {
          commands += step.startsWith("netverdict ") ? follow(step.lines().toList(), site) : 0;
        }
      }
    }
    Path log =
        Files.writeString(
            folder.resolve("log.txt"),
            LINE.formatted("00:00", 1000003, "Canary", "10.0.0.1", "10.0.0.3:80")
                + LINE.formatted("00:01", 1000002, "Login", "10.0.0.1", "10.0.0.4:22")
                + LINE.formatted("00:02", 5, "ET EXPLOIT overflow", "203.0.113.1", "10.0.0.7:80")
                + LINE.formatted(
                    "01:00", 2100498, "id check returned root", "203.0.113.1", "10.0.0.7:80")
                + LINE.formatted("02:00", 6, "Query", "203.0.113.9", "10.0.1.1:3306").repeat(10)
                + IntStream.range(0, 10)
                    .mapToObj(
                        n -> LINE.formatted("03:00", 6, "Query", "10.0.0.7", "10.0.2." + n + ":80"))
                    .collect(Collectors.joining())
                + LINE.formatted("20:00", 6, "Query", "10.0.0.1", "10.0.0.4:80"));

    assertThat(commands).isEqualTo(5);
    assertThat(
            Cli.run("analyze", log, "--config", site.resolve("netverdict.yaml"), "--out", "-")
                .verdicts())
        .filteredOn(verdict -> verdict.startsWith("custom"))
        .containsExactlyInAnyOrder(
            "custom unannounced_login 10.0.0.4",
            "custom exploit_worked 10.0.0.7",
            "custom db_burst 10.0.1.1",
            "custom spread 10.0.0.7",
            "custom attacked_host_acts 10.0.0.7",
            "custom canary_silent 10.0.0.3");
  }

  private static int follow(List<String> step, Path site) {
    List<Object> arguments = new ArrayList<>();
    Stream.of(step.get(0).split(" ", -1))
        .skip(1)
        .forEach(word ->
            arguments.add(
                word.equals("site") ? site : word.endsWith(".txt") ? site.resolve(word) : word));
    if (Files.exists(site)) {
      arguments.addAll(List.of("--config", site.resolve("netverdict.yaml")));
    }
    Cli result = Cli.run(arguments.toArray());
    assertThat(result.status()).as(result.err() + result.out()).isZero();
    step.stream()
        .skip(1)
        .forEach(line -> assertThat(result.out().replace(site + "/", "")).contains(line));
    return 1;
  }
}
