package org.netverdict.app.incident;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.report.FileDiff;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.incident.IncidentDetail;
import org.netverdict.rules.RuleFiles;
import org.netverdict.rules.cases.CaseRunner;

/** Shows what a false positive's draft would change, and applies it when asked. */
record DraftReview(WorkflowAccess access, Terminal terminal) {
  void show(IncidentDetail detail, boolean apply) throws IOException {
    Configuration configuration = access.configuration();
    Path folder = access.site.rulesFolder(configuration);
    RuleFiles current =
        folder != null && Files.exists(folder) ? RuleFiles.read(folder) : RuleFiles.NONE;
    Function<RuleFiles, CaseRunner> runners =
        files ->
            new CaseRunner(
                access.site.compiler(configuration),
                files,
                access.site.overrides(),
                access.site.models(configuration));
    ExceptionDraft.Trial trial = ExceptionDraft.trial(detail, current, runners);
    Map<String, String> draft = trial.files();
    PrintWriter out = terminal.out();
    if (draft.isEmpty()) {
      out.println("The exception is already among the rules.");
      return;
    }
    draft.forEach((name, text) -> {
      out.println("\n+++ " + name);
      FileDiff.of(
              name,
              current.names().contains(name) ? new String(current.bytes(name), UTF_8) : null,
              text)
          .lines()
          .forEach(line -> out.println(Words.printable(line)));
    });
    out.println();
    if (draft.size() > 1) {
      out.println("On the test's input, the exception changes these verdicts:");
      printOnlyIn(trial.before(), trial.after(), "  - ");
      printOnlyIn(trial.after(), trial.before(), "  + ");
    } else {
      out.println(
          "No test is drafted: the incident's sample alone does not show what the exception"
              + " hides.");
    }
    if (apply) {
      write(draft, folder);
    } else {
      out.println(
          "No rule has changed yet. To apply this: netverdict incidents exception "
              + IncidentText.brief(detail.incident().id())
              + " --apply");
    }
  }

  private void printOnlyIn(List<Verdict> some, List<Verdict> others, String sign) {
    Set<String> ids = others.stream().map(Verdict::id).collect(Collectors.toSet());
    some.stream()
        .filter(verdict -> !ids.contains(verdict.id()))
        .forEach(verdict ->
            terminal
                .out()
                .println(sign + verdict.severity() + "  " + Words.printable(verdict.message())));
  }

  /** The exception goes first, since a running service refuses a folder whose test fails. */
  private void write(Map<String, String> draft, @Nullable Path folder) throws IOException {
    if (folder == null) {
      throw new UserError(
          "there is no rules folder to write to; add \"rules: rules\" to the configuration");
    }
    for (Map.Entry<String, String> file : draft.entrySet()) {
      Path target = folder.resolve(file.getKey());
      Files.createDirectories(target.getParent());
      Files.writeString(target, file.getValue());
      terminal.out().println("Wrote " + target + ".");
    }
  }
}
