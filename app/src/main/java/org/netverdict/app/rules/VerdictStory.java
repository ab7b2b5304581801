package org.netverdict.app.rules;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;
import org.netverdict.core.facts.Fact;
import org.netverdict.rules.CompiledRules;
import org.netverdict.rules.Exemption;
import org.netverdict.rules.Threshold;
import org.netverdict.rules.lang.Rule;
import tools.jackson.databind.JsonNode;

/** Tells why a verdict was reached: its evidence, thresholds, rule and versions. */
record VerdictStory(CompiledRules rules) {
  private static final int LONGEST_VALUE = 400;

  /** Stands for the verdict's fact when a threshold is looked up. */
  private record About(Subject subject, Instant time, String cell) implements Fact {
    @Override
    public Map<String, Object> evidence() {
      return Map.of();
    }
  }

  List<String> of(JsonNode verdict) {
    JsonNode own = verdict.path("netverdict");
    int score = verdict.at("/event/severity").asInt(0);
    String severity =
        Stream.of(Severity.values())
            .filter(level -> level.score() == score)
            .map(Severity::toString)
            .findAny()
            .orElse("");
    List<String> lines = new ArrayList<>();
    lines.add(
        String.join(
            " ",
            verdict.path("@timestamp").asString(""),
            severity,
            own.path("analysis").asString(""),
            own.path("outcome").asString(""),
            own.path("subject").asString("")));
    lines.add("  " + verdict.path("message").asString(""));
    if (own.has("advice")) {
      lines.add("  Advice: " + own.path("advice").asString(""));
    }
    lines.add(
        "  Verdict "
            + verdict.at("/event/id").asString("")
            + ", incident "
            + own.path("incident").asString(""));
    String version = verdict.at("/rule/version").asString("");
    lines.add(
        "  Rules version "
            + version
            + (own.has("model")
                ? ", model "
                    + own.at("/model/name").asString("")
                    + " version "
                    + own.at("/model/version").asString("")
                : ""));
    lines.add("  Evidence:");
    own.path("evidence")
        .properties()
        .forEach(entry -> evidence(entry.getKey(), entry.getValue(), lines));
    if (!version.equals(rules.version())) {
      lines.add(
          "  The rules or thresholds were others then. Below are today's; the evidence has the"
              + " numbers that counted.");
    }
    Fact about =
        new About(
            Exemption.subject(own.path("subject").asString("")),
            Instant.EPOCH,
            own.at("/evidence/cell").asString(""));
    String name = verdict.at("/rule/name").asString("");
    List<Rule> named =
        rules.book().rules().stream().filter(rule -> rule.id().name().equals(name)).toList();
    named.stream().limit(5).forEach(rule -> rule(rule, about, lines));
    if (named.isEmpty()) {
      lines.add(
          "  The rule "
              + Words.quoted(name)
              + " is not among today's; name its folder with --rules.");
    }
    lines.add("");
    return lines;
  }

  private void rule(Rule rule, Fact about, List<String> lines) {
    if (!rule.thresholds().isEmpty()) {
      lines.add("  Thresholds:");
      rule.thresholds()
          .forEach(key ->
              lines.add("    " + key + ": " + Threshold.plain(rules.thresholds().of(about, key))));
    }
    lines.add("  Rule, at " + rule.place() + ":");
    rule.text().lines().forEach(line -> lines.add("    " + line));
  }

  private static void evidence(String name, JsonNode value, List<String> lines) {
    if (value.path(0).isObject()) {
      lines.add("    " + name + ":");
      value.forEach(item -> lines.add("      - " + brief(item)));
    } else {
      lines.add("    " + name + ": " + brief(value));
    }
  }

  private static String brief(JsonNode value) {
    String text = value.isString() ? value.asString("") : value.toString();
    return text.length() > LONGEST_VALUE ? text.substring(0, LONGEST_VALUE) + "..." : text;
  }
}
