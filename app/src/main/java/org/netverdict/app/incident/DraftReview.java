package org.netverdict.app.incident;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.Configuration;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.incident.Incident;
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
    Map<String, String> draft = new LinkedHashMap<>(ExceptionDraft.of(detail, current));
    String exceptions = draft.keySet().iterator().next();
    String test = draft.keySet().stream().skip(1).findFirst().orElse("");
    if (current.names().contains(exceptions)
        && Arrays.equals(
            current.bytes(exceptions), requireNonNull(draft.get(exceptions)).getBytes(UTF_8))) {
      terminal.out().println("The exception is already in " + current.shown(exceptions) + ".");
      return;
    }
    List<Verdict> before = verdicts(current, draft, test, Set.of(test));
    List<Verdict> after = verdicts(current, draft, test, draft.keySet());
    boolean proven = has(before, detail.incident()) && !has(after, detail.incident());
    if (!proven) {
      draft.remove(test);
    }
    PrintWriter out = terminal.out();
    draft.forEach((name, text) ->
        printAdded(
            name,
            current.names().contains(name) ? new String(current.bytes(name), UTF_8) : "",
            text));
    out.println();
    if (proven) {
      out.println("On the test's input, the exception changes these verdicts:");
      printOnlyIn(before, after, "  - ");
      printOnlyIn(after, before, "  + ");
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

  /** Compiles the rules with some of the draft's files, and runs its test if it has one. */
  private List<Verdict> verdicts(
      RuleFiles current, Map<String, String> draft, String test, Set<String> taken) {
    Map<String, byte[]> contents = new HashMap<>();
    current.names().forEach(name -> contents.put(name, current.bytes(name)));
    draft.forEach((name, text) -> {
      if (taken.contains(name)) {
        contents.put(name, text.getBytes(UTF_8));
      }
    });
    RuleFiles files = RuleFiles.of(current.folder().toString(), contents);
    Configuration configuration = access.configuration();
    return new CaseRunner(
            access.site.compiler(configuration),
            files,
            access.site.overrides(),
            access.site.models(configuration))
        .run(files, name -> !test.isEmpty() && name.equals(files.shown(test))).stream()
            .flatMap(result -> result.verdicts().stream())
            .filter(verdict -> !verdict.quiet())
            .toList();
  }

  private static boolean has(List<Verdict> verdicts, Incident incident) {
    return verdicts.stream()
        .anyMatch(verdict ->
            verdict.subject().equals(incident.subject())
                && verdict.analysis().equals(incident.analysis())
                && verdict.outcome().equals(incident.outcome()));
  }

  private void printAdded(String name, String old, String text) {
    Set<String> present = old.lines().collect(Collectors.toSet());
    terminal.out().println("\n+++ " + name);
    text.lines()
        .filter(line -> !present.contains(line))
        .forEach(line -> terminal.out().println("+ " + Words.printable(line)));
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
