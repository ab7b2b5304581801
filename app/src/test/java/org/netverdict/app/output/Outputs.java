package org.netverdict.app.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import org.netverdict.connectors.yaml.YamlReader;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.Section;
import org.netverdict.core.output.Output;
import org.netverdict.core.output.OutputType;

/** Makes outputs from YAML, as the service does, and verdicts to send to them. */
final class Outputs {
  private Outputs() {}

  static Section settings(String yaml, Problems problems) {
    return new Section(
        new YamlReader().read("test.yaml", yaml.getBytes(UTF_8), problems), Path.of(""), problems);
  }

  static Output of(String yaml) {
    Problems problems = new Problems();
    Section settings = settings(yaml, problems);
    OutputType type =
        ServiceLoader.load(OutputType.class).stream()
            .map(ServiceLoader.Provider::get)
            .filter(candidate -> settings.has(candidate.key()))
            .findFirst()
            .orElseThrow();
    Output output = type.configure(settings);
    settings.rejectUnknownKeys();
    problems.throwIfAny();
    return output;
  }

  static Verdict verdict(int number, String time, String message) {
    return verdict(number, time, message, Map.of("rate", number));
  }

  static Verdict verdict(int number, String time, String message, Map<String, Object> evidence) {
    return new Verdict(
        Fingerprint.of(number),
        Instant.parse(time),
        "incident",
        "ddos",
        "attack",
        Subject.of("10.0.0.5"),
        Severity.HIGH,
        false,
        false,
        false,
        message,
        "Filter it.",
        "Flood | burst",
        "1",
        null,
        List.of(),
        "",
        evidence);
  }

  static List<Verdict> verdicts(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(number -> verdict(number, "2026-05-01T10:00:00Z", "Verdict " + number))
        .toList();
  }
}
