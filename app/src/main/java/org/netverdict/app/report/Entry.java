package org.netverdict.app.report;

import java.util.List;
import java.util.stream.Collectors;
import org.netverdict.connectors.json.Document;
import org.netverdict.core.Address;
import org.netverdict.core.ModelId;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;

/**
 * One verdict as the page holds it.
 *
 * @param rank the higher, the longer it stays when the page is full
 * @param row what the list and its filters need, in the order that {@code data.js} reads
 * @param detail the rest, as JSON, which the page unpacks only when the verdict is opened
 */
@SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
record Entry(long number, int rank, Subject subject, List<Object> row, byte[] detail) {
  /** Marks a verdict that is drawn in the pictures of others, but not listed. */
  static final String BACKGROUND = "background";

  private static final List<Severity> LEVELS = List.of(Severity.values());
  private static final int BACKGROUND_RANK = -1;

  static Entry of(long number, Verdict verdict, String mark, List<String> differences) {
    int severity = verdict.quiet() ? 0 : LEVELS.indexOf(verdict.severity()) + 1;
    List<Object> row =
        List.of(
            verdict.id(),
            verdict.time().toEpochMilli(),
            severity,
            verdict.analysis(),
            verdict.outcome(),
            verdict.subject(),
            verdict.incident(),
            verdict.closing(),
            verdict.rule(),
            verdict.message(),
            verdict.related().stream().map(Address::toString).collect(Collectors.joining(" ")),
            scanOf(verdict),
            mark);
    Document detail = new Document();
    detail.put("advice", verdict.advice());
    detail.put("rulesVersion", verdict.rulesVersion());
    detail.put("tactic", verdict.tactic());
    ModelId model = verdict.model();
    detail.put("model", model == null ? null : model.name() + " " + model.version());
    detail.put("differences", differences);
    detail.put("evidence", verdict.evidence());
    int rank = mark.equals(BACKGROUND) ? BACKGROUND_RANK : severity;
    return new Entry(number, rank, verdict.subject(), row, detail.toBytes());
  }

  /** Returns what the verdicts on one cell in one scan share; empty for other analyses. */
  static String scanOf(Verdict verdict) {
    return verdict.analysis().equals("scan")
        ? verdict.time().toEpochMilli() + " " + verdict.evidence().get("cell")
        : "";
  }

  boolean isBackground() {
    return rank == BACKGROUND_RANK;
  }
}
