package org.netverdict.app.incident;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.incident.IncidentDocuments;
import org.netverdict.connectors.json.Document;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.TypedText;
import org.netverdict.core.incident.Change;
import org.netverdict.core.incident.Incident;
import org.netverdict.core.incident.IncidentDetail;
import org.netverdict.core.incident.Parties;
import org.netverdict.core.incident.RawEvent;
import org.netverdict.rules.RuleFiles;
import org.netverdict.rules.cases.CaseRunner;
import tools.jackson.databind.node.StringNode;

/** Drafts the narrowest exception for a false positive, and a test case for it. */
public final class ExceptionDraft {
  private static final Duration LIFE = Duration.ofDays(30);
  private static final int MOST_ENTRIES = 16;
  private static final int MOST_REPEATS = 2000;

  /**
   * A draft, and what its test's input gives without and with the exception.
   *
   * @param files none if the exception is there already; a test only if it proves the exception
   */
  record Trial(Map<String, String> files, List<Verdict> before, List<Verdict> after) {}

  private ExceptionDraft() {}

  /**
   * Returns the whole new text of each file that changes, by its name in the rules folder. There is
   * a test only if it fails without the exception and passes with it.
   *
   * @throws UserError if the incident was not closed as a false positive
   */
  public static Map<String, String> proven(
      IncidentDetail detail, RuleFiles current, Function<RuleFiles, CaseRunner> runners) {
    return trial(detail, current, runners).files();
  }

  static Trial trial(
      IncidentDetail detail, RuleFiles current, Function<RuleFiles, CaseRunner> runners) {
    Map<String, String> draft = of(detail, current);
    String exceptions = draft.keySet().iterator().next();
    String test = draft.keySet().stream().skip(1).findFirst().orElse("");
    if (current.names().contains(exceptions)
        && Arrays.equals(
            current.bytes(exceptions), requireNonNull(draft.get(exceptions)).getBytes(UTF_8))) {
      return new Trial(Map.of(), List.of(), List.of());
    }
    List<Verdict> before = run(current, draft, Set.of(test), runners);
    List<Verdict> after = run(current, draft, draft.keySet(), runners);
    if (!has(before, detail.incident()) || has(after, detail.incident())) {
      draft.remove(test);
    }
    return new Trial(draft, before, after);
  }

  /** Compiles the rules with some of the draft's files, and runs its test if it has one. */
  private static List<Verdict> run(
      RuleFiles current,
      Map<String, String> draft,
      Set<String> taken,
      Function<RuleFiles, CaseRunner> runners) {
    Map<String, byte[]> contents = new HashMap<>();
    current.names().forEach(name -> contents.put(name, current.bytes(name)));
    draft.forEach((name, text) -> {
      if (taken.contains(name)) {
        contents.put(name, text.getBytes(UTF_8));
      }
    });
    RuleFiles files = RuleFiles.of(current.folder().toString(), contents);
    return runners
        .apply(files)
        .run(files, name -> draft.keySet().stream().map(files::shown).anyMatch(name::equals))
        .stream()
        .flatMap(result -> result.verdicts().stream())
        .filter(verdict -> !verdict.quiet())
        .toList();
  }

  private static boolean has(List<Verdict> verdicts, Incident incident) {
    return verdicts.stream()
        .anyMatch(verdict ->
            verdict.subject().equals(incident.subject())
                && verdict.analysis().equals(incident.analysis())
                && verdict.outcome().equals(incident.outcome()));
  }

  private static Map<String, String> of(IncidentDetail detail, RuleFiles current) {
    Change closing =
        detail.history().reversed().stream()
            .filter(change ->
                change.kind() == Change.Kind.CLOSE_FALSE_POSITIVE
                    && detail.incident().resolution() == Incident.Resolution.FALSE_POSITIVE)
            .findFirst()
            .orElseThrow(() ->
                new UserError(
                    "only an incident that is closed as a false positive has an exception"));
    List<Verdict> verdicts =
        detail.verdicts().stream()
            .filter(
                verdict -> !verdict.closing() && verdict.incident().equals(detail.incident().id()))
            .toList();
    Instant from = Collections.max(List.of(closing.when(), detail.incident().updated()));
    String tail =
        ", until: %s, reason: %s}"
            .formatted(
                from.plus(LIFE).atOffset(ZoneOffset.UTC).toLocalDate(),
                quoted(
                    closing.reason().strip()
                        + " ("
                        + closing.who()
                        + ", incident "
                        + IncidentText.brief(detail.incident().id())
                        + ")"));
    String name =
        current.names().stream()
            .filter(file -> file.matches("(?i)exceptions\\.ya?ml"))
            .findFirst()
            .orElse("exceptions.yaml");
    Problems problems = new Problems();
    String old =
        current.names().contains(name) ? TypedText.decode(name, current.bytes(name), problems) : "";
    problems.throwIfAny();
    Map<String, String> files = new LinkedHashMap<>();
    files.put(
        name,
        appended(
            old,
            verdicts.stream()
                .flatMap(ExceptionDraft::scopes)
                .distinct()
                .limit(MOST_ENTRIES)
                .map(scope -> "- {" + scope + tail)
                .toList()));
    test(detail, verdicts)
        .ifPresent(text ->
            files.put(
                "tests/false-positive-" + IncidentText.brief(detail.incident().id()) + ".yaml",
                text));
    return files;
  }

  /**
   * A host's state comes of its alerts, so those are excepted, and any other can still raise it.
   */
  private static Stream<String> scopes(Verdict verdict) {
    String subject = "analysis: " + verdict.analysis() + ", subject: " + quoted(verdict.subject());
    if (verdict.analysis().equals("situation")
        && verdict.evidence().get("alerts") instanceof List<?> alerts
        && !alerts.isEmpty()) {
      return Parties.alerts(verdict).stream()
          .map(alert ->
              subject
                  + field("peer", alert.get("peer"))
                  + field("signature", alert.get(alert.containsKey("sid") ? "sid" : "signature")));
    }
    boolean ownRule =
        verdict.analysis().equals("custom") || verdict.analysis().equals("correlation");
    boolean onePeer =
        verdict.related().size() == 1
            && !verdict.analysis().equals("ddos")
            && !verdict.outcome().equals("sweep");
    return Stream.of(
        subject
            + (ownRule ? field("rule", verdict.rule()) : field("outcome", verdict.outcome()))
            + field("peer", onePeer ? verdict.related().getFirst() : null)
            + field(
                "signature",
                verdict.evidence().get("sid") instanceof Number sid && sid.longValue() > 0
                    ? sid
                    : null));
  }

  /** Keeps the file's line ends and its list's indentation. */
  private static String appended(String old, List<String> entries) {
    String end = old.contains("\r\n") ? "\r\n" : "\n";
    String indent =
        old.lines()
            .filter(line -> line.matches(" *-( .*)?"))
            .findFirst()
            .map(line -> line.substring(0, line.indexOf('-')))
            .orElse("");
    String kept = old.replaceFirst("(?m)^\\[\\s*]\\s*$", "");
    return (kept.isEmpty() || kept.endsWith("\n") ? kept : kept + end)
        + entries.stream()
            .filter(entry -> !old.contains(entry))
            .map(entry -> indent + entry + end)
            .collect(Collectors.joining());
  }

  private static Optional<String> test(IncidentDetail detail, List<Verdict> verdicts) {
    Incident incident = detail.incident();
    List<String> given = new ArrayList<>();
    if (incident.analysis().equals("ddos")
        && incident.outcome().equals("attack")
        && !verdicts.isEmpty()) {
      given.addAll(List.of("  facts:", "    - " + floodFact(verdicts.getFirst())));
    } else {
      List<String> lines = inputLines(detail.samples(), verdicts);
      if (lines.isEmpty()) {
        return Optional.empty();
      }
      given.addAll(List.of("  input:", "    - format: ecs", "      text: |"));
      lines.forEach(line -> given.add("        " + line));
    }
    return Optional.of(
        Stream.of(
                Stream.of(
                    "- name: "
                        + quoted(
                            "False positive: " + incident.outcome() + " on " + incident.subject())),
                given.stream(),
                Stream.of(
                    "  forbid:",
                    "    - {analysis: %s, outcome: %s, subject: %s}"
                        .formatted(
                            incident.analysis(),
                            quoted(incident.outcome()),
                            quoted(incident.subject()))))
            .flatMap(part -> part)
            .collect(Collectors.joining("\n", "", "\n")));
  }

  /** A rule that counts alerts needs more than the sample holds, so its last one is repeated. */
  private static List<String> inputLines(List<RawEvent> samples, List<Verdict> verdicts) {
    List<String> lines = new ArrayList<>();
    for (RawEvent event : samples) {
      if (event.kind().equals("alert") || event.kind().equals("flow")) {
        Document document = IncidentDocuments.asParsed(event);
        document.put("event.kind", event.kind().equals("alert") ? "alert" : "event");
        lines.add(new String(document.toBytes(), UTF_8));
      }
    }
    long counted =
        verdicts.stream()
            .mapToLong(verdict ->
                verdict.evidence().get("count_last_hour") instanceof Number count
                    ? count.longValue()
                    : 0)
            .max()
            .orElse(0);
    if (!lines.isEmpty() && counted > lines.size()) {
      lines.add(
          "repeat " + Math.min(counted - lines.size(), MOST_REPEATS) + ": " + lines.getLast());
    }
    return lines;
  }

  /** A few flows cannot show a flood, so the case gives what was measured of it. */
  private static String floodFact(Verdict verdict) {
    Map<String, Object> evidence = verdict.evidence();
    String measured =
        "time: "
            + quoted(verdict.time())
            + field("kind", evidence.get("kind"))
            + field("rate", evidence.get("rate"))
            + field("baseline", evidence.get("baseline"));
    if (Parties.isOutboundFlood(verdict)) {
      return "FloodSender: {"
          + measured
          + field("subject", verdict.subject())
          + field("victim", evidence.get("victim"))
          + "}";
    }
    return "FloodFinding: {%s%s%s%s, fromFlows: %b, network: %b, volume: 1e9, samples: 1e9}"
        .formatted(
            measured,
            field("subject", verdict.subject()),
            field("unit", evidence.get("unit")),
            field("probability", evidence.get("probability")),
            evidence.containsKey("sources"),
            verdict.subject().network() != null);
  }

  private static String field(String key, @Nullable Object value) {
    return value == null
        ? ""
        : ", " + key + ": " + (value instanceof Number ? value : quoted(value));
  }

  private static String quoted(Object value) {
    return new StringNode(Words.printable(value.toString())).toString();
  }
}
