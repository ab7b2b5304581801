package org.netverdict.rules.cases;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import org.netverdict.core.Severity;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.TypedText;
import org.netverdict.core.config.Values;
import org.netverdict.rules.Exemption;
import org.netverdict.rules.lang.Rule;

/** What a case says about verdicts: some must fit it, a certain number must, or none may. */
record Expectation(String place, Map<String, String> wanted, int least, int most) {
  private static final Map<String, BiPredicate<Verdict, String>> KEYS =
      new TreeMap<>(
          Map.of(
              "rule", (verdict, name) -> verdict.rule().equals(name),
              "analysis", (verdict, name) -> verdict.analysis().equals(name),
              "outcome", (verdict, name) -> verdict.outcome().equals(name),
              "subject",
                  (verdict, text) -> Exemption.covers(Exemption.subject(text), verdict.subject()),
              "severity", (verdict, name) -> verdict.severity().toString().equalsIgnoreCase(name),
              "message", (verdict, part) -> verdict.message().contains(part)));

  static Expectation read(String place, Section entry, boolean forbidden) {
    entry.get("subject", Exemption::subject);
    entry.get("severity", Values.oneOf(Severity.class));
    Map<String, String> wanted = new LinkedHashMap<>();
    KEYS.keySet()
        .forEach(
            key -> entry.text(key).ifPresent(value -> wanted.put(key, TypedText.composed(value))));
    Optional<Integer> count =
        forbidden ? Optional.of(0) : entry.get("count", Values.integer(0, 1_000_000));
    return new Expectation(place, wanted, count.orElse(1), count.orElse(Integer.MAX_VALUE));
  }

  /** Tells whether this forbids the rule, by its name or by an outcome of it. */
  boolean forbids(Rule rule) {
    String name = wanted.get("rule");
    String outcome = wanted.get("outcome");
    return most == 0
        && (name != null
            ? name.equals(rule.id().name())
            : outcome != null && rule.outcomes().contains(outcome));
  }

  /**
   * Returns what is wrong, if anything is.
   *
   * @param prepared the names of the preparing rules that fired, which give no verdicts
   */
  Optional<String> check(List<Verdict> verdicts, Set<String> prepared) {
    long found =
        prepared.contains(wanted.getOrDefault("rule", ""))
            ? 1
            : verdicts.stream().filter(this::fits).count();
    if (found >= least && found <= most) {
      return Optional.empty();
    }
    String amount =
        most == 0 ? "no verdict" : least == most ? Words.count(least, "verdict") : "a verdict";
    return Optional.of(
        place
            + ": expected "
            + amount
            + (wanted.isEmpty() ? "" : " with " + wanted.toString().replace("=", ": "))
            + ", but there "
            + (found == 1 ? "was 1" : found == 0 ? "was none" : "were " + found));
  }

  /** Quiet outcomes count only when asked for, so that "nothing about this host" can be said. */
  private boolean fits(Verdict verdict) {
    return (!verdict.quiet() || wanted.containsKey("outcome") || wanted.containsKey("rule"))
        && wanted.entrySet().stream()
            .allMatch(
                part -> requireNonNull(KEYS.get(part.getKey())).test(verdict, part.getValue()));
  }
}
