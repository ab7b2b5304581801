package org.netverdict.app.console.drafts;

import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.netverdict.app.api.ApiError;
import org.netverdict.app.report.ChangeReport;
import org.netverdict.app.report.Report;
import org.netverdict.app.rules.WorkflowDiff;
import org.netverdict.core.Results;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.config.Node;
import org.netverdict.core.config.Problems;
import org.netverdict.core.event.Event;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;
import org.netverdict.rules.CompiledRules;
import org.netverdict.rules.RuleFiles;
import org.netverdict.rules.cases.CaseRunner;
import org.netverdict.rules.explain.VerdictDiff;

/**
 * Checks a draft, runs its tests, and replays the recording through the rules in force and through
 * the draft. Both start blank and notify nobody. Thread-safe; one review runs at a time.
 */
public final class Reviewer {
  private static final int MOST_MISTAKES = 100;
  private static final int BATCH = 1_000;

  /** A review, with the report of its replay if it came to one. */
  record Reviewed(Review review, Optional<Report> replay) {}

  private final RuleFolder folder;
  private final Recording recording;
  private final BiFunction<RuleSet, RuleSet, WorkflowDiff> workflowDiffs;
  private final Semaphore reviewing = new Semaphore(1);
  private String lastChecked = "";
  private List<Review.RuleMistake> lastMistakes = List.of();

  /** Takes what compares the playbooks and the confirmed incidents of old and new rules. */
  public Reviewer(
      RuleFolder folder,
      Recording recording,
      BiFunction<RuleSet, RuleSet, WorkflowDiff> workflowDiffs) {
    this.workflowDiffs = workflowDiffs;
    this.folder = folder;
    this.recording = recording;
  }

  /** Returns the mistakes that show without running anything. */
  synchronized List<Review.RuleMistake> check(Draft draft) {
    RuleFiles present = folder.read();
    RuleFiles files = draft.over(present);
    if (!files.fingerprint().equals(lastChecked)) {
      try {
        runner(files, present).check(files);
        lastMistakes = List.of();
      } catch (UserError e) {
        lastMistakes = mistakes(String.valueOf(e.getMessage()).lines());
      }
      lastChecked = files.fingerprint();
    }
    return lastMistakes;
  }

  Reviewed review(Draft draft) {
    if (!reviewing.tryAcquire()) {
      throw new ApiError(503, "another review is running; try again in a moment");
    }
    try {
      return review(draft, folder.read());
    } finally {
      reviewing.release();
    }
  }

  private Reviewed review(Draft draft, RuleFiles present) {
    String id = draft.fingerprint(present);
    RuleFiles files = draft.over(present);
    try {
      CaseRunner cases = runner(files, present);
      List<CaseRunner.Result> tests = cases.run(files, _ -> true);
      List<Review.RuleMistake> failures =
          mistakes(
              tests.stream()
                  .flatMap(test ->
                      test.failures().stream()
                          .map(failure -> failure + " (test " + Words.quoted(test.name()) + ")")));
      return failures.isEmpty()
          ? replay(id, cases.rules(), tests.size())
          : new Reviewed(Review.failed(id, failures, tests.size()), Optional.empty());
    } catch (UserError e) {
      return new Reviewed(
          Review.failed(id, mistakes(String.valueOf(e.getMessage()).lines()), 0), Optional.empty());
    }
  }

  private Reviewed replay(String id, CompiledRules drafted, int tests) {
    List<Event> events = recording.events();
    VerdictDiff diff = new VerdictDiff();
    ChangeReport changes = new ChangeReport("Changes against the rules in force");
    Set<String> faults = new LinkedHashSet<>();
    Set<String> known = new HashSet<>();
    RuleSet live = folder.compiler().compileFiles(folder.live().files(), folder.overrides());
    WorkflowDiff workflow = workflowDiffs.apply(live, drafted);
    judge(events, live, announced(diff::addOld).andThen(workflow::addOld), changes::addOld, known);
    judge(
        events,
        drafted,
        announced(diff::addNew).andThen(workflow::addNew),
        changes::addNew,
        faults);
    faults.removeAll(known);
    if (!faults.isEmpty()) {
      return new Reviewed(Review.failed(id, mistakes(faults.stream()), tests), Optional.empty());
    }
    Report report = changes.finish(diff, List.of(), List.of());
    report.note("Replayed", describe(events));
    Map<String, Long> counts =
        diff.changes().stream()
            .collect(Collectors.groupingBy(VerdictDiff.Change::kind, Collectors.counting()));
    return new Reviewed(
        new Review(
            id,
            Instant.now(),
            List.of(),
            tests,
            events.stream().mapToLong(Event::size).sum(),
            counts.getOrDefault("added", 0L),
            counts.getOrDefault("removed", 0L),
            counts.getOrDefault("changed", 0L),
            diff.unchanged(),
            workflow.actions().stream().map(String::strip).toList(),
            workflow.losses()),
        Optional.of(report));
  }

  private static Consumer<Verdict> announced(Consumer<Verdict> side) {
    return verdict -> {
      if (!verdict.quiet()) {
        side.accept(verdict);
      }
    };
  }

  private void judge(
      List<Event> events,
      RuleSet rules,
      Consumer<Verdict> verdicts,
      Consumer<Results> all,
      Set<String> faults) {
    Pipeline pipeline =
        new Pipeline(folder.compiler().site(), State.inMemory(), rules, folder.models());
    Consumer<Results> take =
        results -> {
          results.verdicts().forEach(verdicts);
          results.faults().stream()
              .filter(_ -> faults.size() < MOST_MISTAKES)
              .forEach(fault -> faults.add(fault.toString()));
          all.accept(results);
        };
    events.stream()
        .gather(Gatherers.windowFixed(BATCH))
        .forEach(batch -> take.accept(pipeline.accept(batch)));
    take.accept(pipeline.finish());
  }

  private static List<String> describe(List<Event> events) {
    return events.stream()
        .collect(Collectors.groupingBy(Event::kind, TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(kind ->
            Words.count(
                    kind.getValue().stream().mapToLong(Event::size).sum(),
                    kind.getKey() + " record")
                + " from "
                + kind.getValue().getFirst().time()
                + " to "
                + kind.getValue().getLast().time())
        .toList();
  }

  /** A case could otherwise name any file of the server, and its failure would quote that file. */
  private CaseRunner runner(RuleFiles files, RuleFiles present) {
    Set<String> allowed = new HashSet<>(namedFiles(present).keySet());
    allowed.removeAll(present.names());
    allowed.addAll(files.names());
    Problems problems = new Problems();
    namedFiles(files)
        .forEach((name, place) -> {
          if (!allowed.contains(name)) {
            problems.add(
                place,
                Words.quoted(name)
                    + " is not in the rule folder; a draft's tests read no other file");
          }
        });
    problems.throwIfAny();
    return folder.cases(files);
  }

  /** Returns the files that the cases name, each with a place that does. */
  private Map<String, String> namedFiles(RuleFiles files) {
    Map<String, String> named = new TreeMap<>();
    for (String caseFile : files.caseFiles()) {
      collect(
          folder.compiler().tree(files, caseFile, new Problems()), "", Path.of(caseFile), named);
    }
    return named;
  }

  private static void collect(Node node, String key, Path caseFile, Map<String, String> named) {
    switch (node) {
      case Node.Entries(_, var entries) ->
          entries.forEach((name, value) -> collect(value, name, caseFile, named));
      case Node.Items(_, var items) -> items.forEach(item -> collect(item, key, caseFile, named));
      case Node.Text(String place, String value) -> {
        if (key.equals("file")) {
          named.put(
              caseFile
                  .resolveSibling(value.replace('\0', ' '))
                  .normalize()
                  .toString()
                  .replace('\\', '/'),
              place);
        } else if (key.equals("rule_map")) {
          named.put("rule_map: " + value, place);
        }
      }
    }
  }

  private List<Review.RuleMistake> mistakes(Stream<String> lines) {
    return lines.limit(MOST_MISTAKES).map(folder::relative).map(Review.RuleMistake::parse).toList();
  }
}
