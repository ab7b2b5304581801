package org.netverdict.core.pipeline;

import java.util.EnumMap;
import java.util.Map;
import org.netverdict.core.Severity;
import org.netverdict.core.facts.Fact;

/** One rule's run of matches on one subject: one incident. */
final class MatchRun {
  String incident = "";

  /** The type and key of the last fact that matched. */
  String fact = "";

  long firstMatch;
  long lastMatch;

  /** Whether the rule has since been shown that fact and has not matched. */
  boolean lapsed;

  /** For each severity, the second at which it was announced. */
  private final Map<Severity, Long> announcedAt = new EnumMap<>(Severity.class);

  static MatchRun of(Fact fact, long second) {
    MatchRun run = new MatchRun();
    run.fact = identity(fact);
    run.firstMatch = second;
    run.lastMatch = second;
    return run;
  }

  static String identity(Fact fact) {
    return fact.getClass().getSimpleName() + " " + fact.key();
  }

  void join(MatchRun other) {
    firstMatch = Math.min(firstMatch, other.firstMatch);
    if (other.lastMatch >= lastMatch) {
      lastMatch = other.lastMatch;
      fact = other.fact;
      lapsed = other.lapsed;
    }
  }

  /** Tells whether the severity is news: never announced, and above all that were by then. */
  boolean announce(Severity severity, long second) {
    boolean told = announcedAt.containsKey(severity);
    boolean news =
        !told
            && announcedAt.entrySet().stream()
                .noneMatch(
                    other -> other.getKey().compareTo(severity) > 0 && other.getValue() <= second);
    if (news || told) {
      announcedAt.merge(severity, second, Math::min);
    }
    return news;
  }
}
