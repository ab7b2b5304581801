package org.netverdict.app.incident;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.netverdict.app.Cli;
import org.netverdict.app.service.Await;
import org.netverdict.app.service.Running;
import tools.jackson.databind.JsonNode;

/** A site's folder with one followed Snort log, and the commands that work on it. */
record TestSite(Path folder) {
  static final String EXPLOIT =
      "[1:2000:1] WEB-ATTACKS shell command attempt [**] [Classification: Web Application Attack]"
          + " [Priority: 1]";
  static final String SHELL =
      "[1:498:8] ATTACK-RESPONSES id check returned root [**] [Classification: Successful"
          + " Administrator Privilege Gain] [Priority: 1]";
  static final String INPUT = "inputs: {ids: {file: alerts.log, timezone: UTC}}\n";

  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("MM/dd/yy-HH:mm:ss.SSSSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  static TestSite of(Path folder, String settings, String playbooks) throws IOException {
    Files.createDirectories(folder.resolve("rules"));
    Files.writeString(folder.resolve("netverdict.yaml"), "rules: rules\n" + settings);
    Files.writeString(folder.resolve("rules/playbooks.yaml"), playbooks);
    return new TestSite(folder);
  }

  Running start(String... through) throws Exception {
    return new Running(folder, 0, through).ready();
  }

  /** Logs an exploit, and the shell that answers it. */
  void compromise(Instant time, String attacker, String host) throws IOException {
    alert(time, EXPLOIT, attacker + ":40000", host + ":80");
    alert(time.plusMillis(1), SHELL, host + ":80", attacker + ":40000");
  }

  void alert(Instant time, String signature, String from, String to) throws IOException {
    Files.writeString(
        folder.resolve("alerts.log"),
        "%s  [**] %s {TCP} %s -> %s\n".formatted(STAMP.format(time), signature, from, to),
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
  }

  Cli attempt(Object... words) {
    return Cli.run(
        Stream.concat(Stream.of(words), Stream.of("--config", folder.resolve("netverdict.yaml")))
            .toArray());
  }

  Cli run(Object... words) {
    Cli result = attempt(words);
    assertThat(result.status()).as(result.err() + result.out()).isZero();
    return result;
  }

  /** Waits for an incident, closed or not, whose line has all these values. */
  JsonNode incident(String... values) throws Exception {
    return await(List.of(values), "incidents", "list", "--json", "--all");
  }

  /** Waits for an action whose line has all these values. */
  JsonNode action(String... values) throws Exception {
    return await(List.of(values), "actions", "list", "--json");
  }

  List<String> blocked() throws IOException {
    return Files.exists(folder.resolve("blocked.txt"))
        ? Files.readAllLines(folder.resolve("blocked.txt"))
        : List.of();
  }

  static String id(JsonNode document) {
    return document.get("id").asString();
  }

  private JsonNode await(List<String> values, Object... command) throws Exception {
    List<JsonNode> found = new ArrayList<>();
    try {
      Await.until(
          "there is " + values,
          () ->
              found.addAll(
                  run(command).documents().stream()
                      .filter(line ->
                          line.values().stream()
                              .map(value -> value.asString(""))
                              .toList()
                              .containsAll(values))
                      .toList()));
    } catch (AssertionError e) {
      throw new AssertionError(run(command).out() + Files.readString(folder.resolve("run.log")), e);
    }
    return found.getFirst();
  }
}
