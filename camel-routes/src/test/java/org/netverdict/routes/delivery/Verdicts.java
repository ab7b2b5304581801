package org.netverdict.routes.delivery;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;

/** Verdicts whose id is a number. */
final class Verdicts {
  private Verdicts() {}

  static Verdict of(int number, Severity severity) {
    return of(number, severity, "attack", false);
  }

  static Verdict of(int number, Severity severity, String outcome, boolean quiet) {
    String id = Integer.toString(number);
    return new Verdict(
        id,
        Instant.ofEpochSecond(number),
        id,
        "ddos",
        outcome,
        Subject.of("10.0.0.5"),
        severity,
        quiet,
        false,
        false,
        "Verdict " + id,
        "",
        "Rule",
        "1",
        null,
        List.of(),
        "",
        Map.of());
  }
}
