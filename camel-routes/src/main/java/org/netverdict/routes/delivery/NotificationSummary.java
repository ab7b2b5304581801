package org.netverdict.routes.delivery;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;

/** Gathers verdicts that are too many to notify of one by one into a single one. */
final class NotificationSummary {
  private static final int MOST_QUOTED = 10;
  private static final int MOST_KINDS = 20;

  private final List<Verdict> worst = new ArrayList<>();
  private final Map<String, Long> byOutcome = new TreeMap<>();
  private Instant first = Instant.MAX;
  private Instant last = Instant.MIN;
  private String lastId = "";
  private long count;

  void add(Verdict verdict) {
    count++;
    lastId = verdict.id();
    first = verdict.time().isBefore(first) ? verdict.time() : first;
    last = verdict.time().isAfter(last) ? verdict.time() : last;
    String kind = verdict.analysis() + " " + verdict.outcome();
    byOutcome.merge(
        byOutcome.size() < MOST_KINDS || byOutcome.containsKey(kind) ? kind : "other",
        1L,
        Long::sum);
    worst.add(verdict);
    worst.sort(Comparator.comparing(Verdict::severity).reversed());
    worst.subList(Math.min(worst.size(), MOST_QUOTED), worst.size()).clear();
  }

  /** Returns the summary, or the verdict itself if there is only one. */
  Verdict toVerdict() {
    if (count == 1) {
      return worst.getFirst();
    }
    StringJoiner kinds = new StringJoiner(", ");
    byOutcome.forEach((kind, number) -> kinds.add(number + " " + kind));
    StringBuilder message =
        new StringBuilder(
            "%s from %s to %s, too many to send one by one: %s. The most severe:"
                .formatted(Words.count(count, "verdict"), first, last, kinds));
    for (Verdict verdict : worst) {
      message.append(
          "\n- %s: %s".formatted(verdict.severity(), Words.printable(verdict.message())));
    }
    String id = Fingerprint.of("summary", lastId, count);
    return new Verdict(
        id,
        last,
        id,
        "health",
        "summary",
        Subject.of("notifications"),
        worst.get(0).severity(),
        false,
        false,
        false,
        message.toString(),
        "Look the verdicts up in an output that keeps them all.",
        "Summary of notifications",
        worst.get(0).rulesVersion(),
        null,
        List.of(),
        "",
        Map.of("verdicts", count, "by_outcome", byOutcome));
  }
}
