package org.netverdict.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the manual true to the product. */
class ManualTest {
  static Stream<Path> pages() throws IOException {
    return Stream.concat(
        Stream.of("README.md", "CONTRIBUTING.md", "lab/README.md", "sample-events/README.md")
            .map(Cli.ROOT::resolve),
        Files.list(Cli.ROOT.resolve("docs")).filter(page -> page.toString().endsWith(".md")));
  }

  static Stream<String> trials() throws IOException {
    return Files.readAllLines(Cli.ROOT.resolve("docs/commands.md")).stream()
        .filter(line -> line.startsWith("bin/netverdict "));
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsToAFile(Path page) throws IOException {
    assertThat(
            Pattern.compile("]\\((?!http|#)([^)#]+)")
                .matcher(Files.readString(page))
                .results()
                .map(link -> page.resolveSibling(link.group(1))))
        .allMatch(Files::exists);
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyCommandShownHasTheOptionsThatItIsShownWith(Path page) throws IOException {
    Matcher command =
        Pattern.compile("(?m)^(?:bin/)?netverdict ([a-z-]+)( [a-z]+\\b(?![-/.]))?([^#|&\\n]*)")
            .matcher(
                Files.readString(page)
                    .replace("\\\n", " ")
                    .replaceAll("(?s)(^|```\\n\\n).*?(```sh\\n|$)", "\n"));
    while (command.find()) {
      Cli help =
          Cli.run(
              (Object[])
                  (command.group(1) + Objects.toString(command.group(2), "") + " --help")
                      .split(" ", -1));
      assertThat(help.out())
          .as(command.group())
          .startsWith("Usage: netverdict " + command.group(1));
      Pattern.compile(" (--[a-z-]+)")
          .matcher(command.group(3))
          .results()
          .forEach(option -> assertThat(help.out()).as(command.group()).contains(option.group(1)));
    }
  }

  @ParameterizedTest
  @MethodSource("trials")
  void theCommandsToTryWork(String line) {
    Cli run =
        Cli.run(
            Stream.of(line.split(" ", -1))
                .skip(1)
                .map(word -> word.startsWith("sample-events") ? Cli.ROOT.resolve(word) : word)
                .toArray());
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out()).isNotBlank();
  }

  @Test
  void theReadmeShowsAVerdictThatTheDemoGives() throws IOException {
    String shown = Files.readString(Cli.ROOT.resolve("README.md")).split("```\n", -1)[2];
    assertThat(shown).isNotBlank();
    assertThat(Cli.run("analyze", Cli.ROOT.resolve("sample-events")).out()).contains(shown);
  }

  @Test
  void theContainersConfigurationIsValid() {
    assertThat(
            Cli.run("check", "--config", Cli.ROOT.resolve("deploy/docker/netverdict.yaml"))
                .status())
        .isZero();
  }
}
