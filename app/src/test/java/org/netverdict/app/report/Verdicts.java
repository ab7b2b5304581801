package org.netverdict.app.report;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;

/** Makes verdicts for the report's tests. */
final class Verdicts {
  static final Instant START = Instant.parse("2027-01-02T00:00:00Z");

  private Verdicts() {}

  static Verdict of(int number, Subject subject, Severity severity, String text) {
    String id = Fingerprint.of(number);
    return new Verdict(
        id,
        START.plusSeconds(10L * number),
        id,
        "situation",
        "attacked",
        subject,
        severity,
        false,
        false,
        false,
        text,
        text,
        "Host is attacked",
        "1",
        null,
        List.of(),
        "",
        Map.of("signature", text, "alerts", List.of(Map.of(text, number))));
  }
}
