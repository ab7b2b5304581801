package org.netverdict.app.report;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.netverdict.connectors.json.Document;
import org.netverdict.core.Results;
import org.netverdict.core.Verdict;
import org.netverdict.rules.explain.VerdictDiff;

/**
 * The report of what a change of rules does. A changed verdict is shown with the unchanged ones of
 * its incident and scan, and with the curves, of its own side alone.
 */
public final class ChangeReport {
  private final Report report;
  private final Side oldSide = new Side(true);
  private final Side newSide = new Side(false);

  public ChangeReport(String title) {
    report = new Report(title);
  }

  public void addOld(Results results) {
    oldSide.add(results);
  }

  public void addNew(Results results) {
    newSide.add(results);
  }

  /**
   * Returns the report, once both sides have seen all input.
   *
   * @param settings what the new side has beside its files, such as {@code --set} options
   */
  public Report finish(VerdictDiff diff, List<FileDiff> files, List<String> settings) {
    List<VerdictDiff.Change> changes = diff.changes();
    Document comparison = new Document();
    comparison.put("unchanged", diff.unchanged());
    comparison.put("settings", settings);
    comparison.put(
        "files",
        files.stream().map(file -> Map.of("name", file.name(), "lines", file.lines())).toList());
    report.compare(comparison, changes);
    oldSide.explain(
        changes.stream().flatMap(change -> Stream.ofNullable(change.before())).toList(), changes);
    newSide.explain(
        changes.stream().flatMap(change -> Stream.ofNullable(change.after())).toList(), changes);
    return report;
  }

  /** The latest verdicts that one set of rules gave. */
  private final class Side {
    private final boolean old;
    private final Deque<Verdict> announced = new ArrayDeque<>();
    private final Deque<Verdict> healthyTerminals = new ArrayDeque<>();

    Side(boolean old) {
      this.old = old;
    }

    void add(Results results) {
      for (Verdict verdict : results.verdicts()) {
        if (!verdict.quiet()) {
          report.curves(old).want(verdict.subject());
          keep(announced, verdict);
        } else if (!Report.scanOf(verdict).isEmpty()) {
          keep(healthyTerminals, verdict);
        }
      }
      results.points().forEach(report.curves(old)::add);
    }

    void explain(List<Verdict> changed, List<VerdictDiff.Change> changes) {
      Set<Verdict> shown = Collections.newSetFromMap(new IdentityHashMap<>());
      changes.forEach(change -> shown.add(change.verdict()));
      Set<String> subjects = new HashSet<>();
      Set<String> scans = new HashSet<>();
      for (Verdict verdict : changed) {
        subjects.add(verdict.subject().toString());
        verdict.related().forEach(host -> subjects.add(host.toString()));
        for (Object value : verdict.evidence().values()) {
          (value instanceof List<?> items ? items : List.of(value))
              .stream()
                  .filter(String.class::isInstance)
                  .forEach(item -> subjects.add(item.toString()));
        }
        scans.add(Report.scanOf(verdict));
      }
      scans.remove("");
      Stream.of(announced, healthyTerminals, changed)
          .flatMap(Collection::stream)
          .filter(verdict ->
              scans.contains(Report.scanOf(verdict))
                  || (subjects.contains(verdict.subject().toString())
                      && (!verdict.quiet() || Report.scanOf(verdict).isEmpty())))
          .filter(shown::add)
          .forEach(verdict -> report.addUnlisted(verdict, old));
    }

    private static void keep(Deque<Verdict> kept, Verdict verdict) {
      kept.add(verdict);
      if (kept.size() > Report.MAX_VERDICTS) {
        kept.remove();
      }
    }
  }
}
