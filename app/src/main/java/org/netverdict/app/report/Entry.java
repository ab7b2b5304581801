package org.netverdict.app.report;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.json.Document;
import org.netverdict.core.Address;
import org.netverdict.core.ModelId;
import org.netverdict.core.Verdict;
import org.netverdict.rules.explain.VerdictDiff;

/**
 * One verdict as the page holds it.
 *
 * @param rank the higher, the longer it stays when the page is full
 * @param row what the list and its filters need, in the order that {@code report-source.js} reads
 * @param detail the rest, as JSON, which the page unpacks only when the verdict is opened
 */
@SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
record Entry(long number, int rank, List<Object> row, byte[] detail) {
  private static final int UNLISTED_RANK = -1;

  static Entry listed(long number, Verdict verdict) {
    return of(number, verdict, false, "", null);
  }

  /** A removed verdict is the old rules', and any other the new ones'. */
  static Entry change(long number, VerdictDiff.Change change) {
    return of(number, change.verdict(), change.after() == null, change.kind(), change);
  }

  /** Makes one that only the pictures and stories of others show. */
  static Entry unlisted(long number, Verdict verdict, boolean old) {
    return of(number, verdict, old, "unlisted", null);
  }

  boolean isListed() {
    return rank != UNLISTED_RANK;
  }

  private static Entry of(
      long number, Verdict verdict, boolean old, String mark, VerdictDiff.@Nullable Change change) {
    List<Object> row =
        List.of(
            verdict.id(),
            verdict.time().toEpochMilli(),
            verdict.quiet() ? "quiet" : verdict.severity(),
            verdict.analysis(),
            verdict.outcome(),
            verdict.subject(),
            verdict.incident(),
            verdict.closing(),
            verdict.rule(),
            verdict.message(),
            verdict.related().stream().map(Address::toString).collect(Collectors.joining(" ")),
            signatures(verdict),
            Report.scanOf(verdict),
            old,
            mark,
            change == null ? List.of() : change.differences());
    Document detail = new Document();
    detail.put("advice", verdict.advice());
    detail.put("rulesVersion", verdict.rulesVersion());
    detail.put("tactic", verdict.tactic());
    ModelId model = verdict.model();
    detail.put("model", model == null ? null : model.name() + " " + model.version());
    detail.put("evidence", verdict.evidence());
    Verdict before = change == null || old ? null : change.before();
    if (before != null) {
      detail.put(
          "before.open", "old-" + (before.incident().isEmpty() ? before.id() : before.incident()));
      detail.put("before.verdict", before.id());
    }
    int rank = verdict.quiet() ? 0 : verdict.severity().score();
    return new Entry(number, mark.equals("unlisted") ? UNLISTED_RANK : rank, row, detail.toBytes());
  }

  private static String signatures(Verdict verdict) {
    Stream<?> alerts =
        verdict.evidence().get("alerts") instanceof List<?> list ? list.stream() : Stream.empty();
    return Stream.concat(Stream.of(verdict.evidence()), alerts)
        .flatMap(holder ->
            holder instanceof Map<?, ?> map
                ? Stream.<@Nullable Object>of(map.get("signature"), map.get("sid"))
                : Stream.empty())
        .filter(Objects::nonNull)
        .map(String::valueOf)
        .distinct()
        .collect(Collectors.joining(" "));
  }
}
