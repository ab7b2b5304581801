package org.netverdict.app.rules;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.ReadFlags;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.app.report.ChangeReport;
import org.netverdict.app.report.FileDiff;
import org.netverdict.app.report.Report;
import org.netverdict.connectors.json.Document;
import org.netverdict.connectors.json.JsonLines;
import org.netverdict.connectors.json.VerdictDocument;
import org.netverdict.core.Results;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;
import org.netverdict.rules.RuleFiles;
import org.netverdict.rules.explain.VerdictDiff;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows what a change of rules, thresholds or models would do. */
@Command(
    name = "diff",
    description =
        "Replay input through the old and the new rules, and show the verdicts added, removed and"
            + " changed. Nobody is notified. --rules, --set and --model give the new side.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict rules diff --rules draft --against rules last-week/",
      "  netverdict rules diff --set scan.d_thres=0.7 scans/",
      "  netverdict rules diff --rules draft --elasticsearch https://es:9200 --index 'logs-snort*'"
          + " --from now-7d"
    })
final class DiffCommand implements Callable<Integer> {
  private static final int SHOWN_PER_RULE = 20;

  private final Terminal terminal;
  private final Map<String, List<String>> inputNotes = new LinkedHashMap<>();

  @Parameters(paramLabel = "INPUT", description = "Files, folders, or - for standard input.")
  List<String> arguments = new ArrayList<>();

  @Option(
      names = "--against",
      paramLabel = "DIR",
      description =
          "The old rules. Default: the configured folder; if that is the new side, the set that"
              + " last went live, else the shipped rules alone.")
  @Nullable Path against;

  @Option(names = "--all", description = "Compare quiet outcomes too.")
  boolean all;

  @Option(
      names = "--json",
      description = "Print every change as a JSON line, with the verdicts before and after.")
  boolean json;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write the changes as one HTML page.")
  @Nullable Path reportFile;

  @Mixin SiteFlags site = new SiteFlags();
  @Mixin IndexRange range = new IndexRange();
  @Mixin ReadFlags read = new ReadFlags();

  DiffCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    if (arguments.isEmpty() && range.url == null) {
      throw new UserError("name the input to replay: files, or --elasticsearch with --index");
    }
    Configuration configuration = site.configuration();
    Path oldFolder = oldFolder(configuration);
    String oldName = oldFolder == null ? "the shipped rules" : oldFolder.toString();
    VerdictDiff diff = new VerdictDiff();
    Map<Pipeline, Consumer<Verdict>> sides = new LinkedHashMap<>();
    RuleSet newRules = site.rules(configuration);
    RuleSet oldRules = site.compiler(configuration).compile(oldFolder, Map.of());
    WorkflowDiff workflow =
        new WorkflowDiff(configuration, oldRules, newRules, Workbench.labels(site));
    Pipeline newSide = Workbench.pipeline(configuration, newRules, site.models(configuration));
    sides.put(newSide, shown(diff::addNew).andThen(workflow::addNew));
    sides.put(
        Workbench.pipeline(configuration, oldRules, configuration.models()),
        shown(diff::addOld).andThen(workflow::addOld));
    ChangeReport changeReport = new ChangeReport("Changes against " + oldName);
    if (reportFile != null) {
      read.inputs(arguments, State.inMemory(), terminal).refuseAsOutput(reportFile);
      Report.requireWritable(reportFile);
    }
    int status =
        replay(
            sides,
            (side, results) -> {
              if (reportFile != null && side.equals(newSide)) {
                changeReport.addNew(results);
              } else if (reportFile != null) {
                changeReport.addOld(results);
              }
            });
    List<VerdictDiff.Change> changes = diff.changes();
    if (reportFile != null) {
      Report report =
          changeReport.finish(
              diff,
              FileDiff.between(files(oldFolder), files(site.rulesFolder(configuration))),
              settings(configuration));
      inputNotes.forEach(report::note);
      report.write(reportFile);
    }
    if (json) {
      printJson(changes);
    } else {
      changes.stream()
          .collect(
              Collectors.groupingBy(
                  change -> change.verdict().rule(), LinkedHashMap::new, Collectors.toList()))
          .forEach(this::print);
    }
    printSummary(diff, workflow, oldName);
    return status;
  }

  private void printSummary(VerdictDiff diff, WorkflowDiff workflow, String oldName) {
    PrintWriter out = json ? terminal.err() : terminal.out();
    List<String> actions = workflow.actions();
    if (!actions.isEmpty()) {
      out.println("Playbooks:");
      actions.forEach(line -> out.println(Words.printable(line)));
      out.println();
    }
    List<VerdictDiff.Change> changes = diff.changes();
    out.println(
        (!changes.isEmpty()
                ? counts(changes)
                : actions.isEmpty() ? "No difference" : "No verdict differs")
            + ", "
            + Words.number((double) diff.unchanged())
            + " the same, against "
            + oldName
            + ".");
    workflow.losses().forEach(loss -> out.println("Warning: " + Words.printable(loss)));
  }

  private static RuleFiles files(@Nullable Path folder) {
    return folder == null ? RuleFiles.NONE : RuleFiles.read(folder);
  }

  private List<String> settings(Configuration configuration) {
    return Stream.concat(
            site.overrides().entrySet().stream().map(entry -> "--set " + entry),
            site.models(configuration).entrySet().stream()
                .filter(
                    entry -> !entry.getValue().equals(configuration.models().get(entry.getKey())))
                .map(entry -> "--model " + entry))
        .toList();
  }

  private @Nullable Path oldFolder(Configuration configuration) throws IOException {
    if (against != null) {
      return against;
    }
    Path configured = configuration.rules().orElse(null);
    Path fresh = site.rulesFolder(configuration);
    boolean tuned =
        !site.overrides().isEmpty() || !site.models(configuration).equals(configuration.models());
    if (configured == null || fresh == null || !Files.isSameFile(configured, fresh) || tuned) {
      return configured;
    }
    return Workbench.history(site).lastGood().orElse(null);
  }

  private int replay(Map<Pipeline, Consumer<Verdict>> sides, BiConsumer<Pipeline, Results> watcher)
      throws IOException {
    Workbench bench = new Workbench(terminal, read);
    if (range.url == null) {
      return bench.replay(arguments, sides, watcher, inputNotes::putAll);
    }
    Path copy = Files.createTempFile("netverdict-index-", ".ndjson");
    try {
      range.copyTo(copy);
      return bench.replay(
          Stream.concat(arguments.stream(), Stream.of(copy.toString())).toList(),
          sides,
          watcher,
          inputNotes::putAll);
    } finally {
      Files.delete(copy);
    }
  }

  private Consumer<Verdict> shown(Consumer<Verdict> side) {
    return verdict -> {
      if (all || !verdict.quiet()) {
        side.accept(verdict);
      }
    };
  }

  private void print(String rule, List<VerdictDiff.Change> changes) {
    List<String> lines = new ArrayList<>(List.of(rule + ": " + counts(changes)));
    for (VerdictDiff.Change change : changes.subList(0, Math.min(changes.size(), SHOWN_PER_RULE))) {
      lines.add(
          (change.before() == null ? "  + " : change.after() == null ? "  - " : "  ~ ")
              + Lines.of(change.verdict()));
      change.differences().forEach(difference -> lines.add("      " + difference));
    }
    if (changes.size() > SHOWN_PER_RULE) {
      lines.add("  ... and " + (changes.size() - SHOWN_PER_RULE) + " more; --json gives them all");
    }
    lines.add("");
    Lines.print(terminal, lines);
  }

  private void printJson(List<VerdictDiff.Change> changes) throws IOException {
    JsonLines lines = new JsonLines(terminal.bytes());
    for (VerdictDiff.Change change : changes) {
      Document document = new Document();
      document.put("change", change.kind());
      document.put("rule", change.verdict().rule());
      document.put(
          "before", Optional.ofNullable(change.before()).map(VerdictDocument::of).orElse(null));
      document.put(
          "after", Optional.ofNullable(change.after()).map(VerdictDocument::of).orElse(null));
      lines.write(document);
    }
    lines.flush();
  }

  private static String counts(List<VerdictDiff.Change> changes) {
    return Stream.of("added", "removed", "changed")
        .map(kind ->
            Words.number(
                    (double) changes.stream().filter(change -> change.kind().equals(kind)).count())
                + " "
                + kind)
        .collect(Collectors.joining(", "));
  }
}
