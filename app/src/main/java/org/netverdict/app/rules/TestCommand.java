package org.netverdict.app.rules;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.core.Site;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.rules.RuleBook;
import org.netverdict.rules.RuleCompiler;
import org.netverdict.rules.RuleFiles;
import org.netverdict.rules.cases.CaseRunner;
import org.netverdict.rules.lang.Rule;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs test cases. */
@Command(
    name = "test",
    description =
        "Run the cases in the rule folder's tests/ through the production pipeline. With no site"
            + " folder, run the shipped cases.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict rules test --rules rules --junit results.xml",
      "  netverdict rules test ssh"
    })
final class TestCommand implements Callable<Integer> {
  private static final int VERDICTS_SHOWN = 10;
  private static final int RULES_SHOWN = 50;

  private final Terminal terminal;

  @Parameters(
      paramLabel = "WORD",
      description = "Only the cases that have one of these in their name or file.")
  List<String> words = new ArrayList<>();

  @Option(names = "--junit", paramLabel = "FILE", description = "Write the results as JUnit XML.")
  @Nullable Path junit;

  @Option(
      names = "--shipped",
      description = "Run the shipped cases on the shipped rules, whatever the configuration says.")
  boolean shipped;

  @Mixin SiteFlags site = new SiteFlags();

  TestCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Configuration configuration = site.configuration();
    Path folder = shipped ? null : site.rulesFolder(configuration);
    RuleFiles own = folder == null ? RuleFiles.NONE : RuleFiles.read(folder);
    RuleCompiler compiler =
        folder == null
            ? site.compiler(configuration).at(Site.DEFAULT)
            : site.compiler(configuration);
    CaseRunner cases = new CaseRunner(compiler, own, site.overrides(), site.models(configuration));
    List<CaseRunner.Result> results =
        cases.run(folder == null ? RuleFiles.shipped() : own, this::isChosen);
    if (results.isEmpty() && !words.isEmpty()) {
      throw new UserError(
          "no case has " + Words.quoted(String.join(" or ", words)) + " in its name or file");
    }
    results.forEach(this::print);
    if (words.isEmpty()) {
      RuleBook book = cases.rules().book();
      // The rows of a shipped table of settings are data, which its analysis's cases cover.
      List<Rule> judged =
          book.rules().stream()
              .filter(rule ->
                  book.isOn(rule)
                      && (folder == null ? rule.then() instanceof Rule.Java : book.isSites(rule)))
              .toList();
      list("No case fires:", judged.stream().filter(rule -> !cases.hasFired(rule)).toList());
      list(
          "No case forbids:",
          judged.stream()
              .filter(rule -> cases.hasFired(rule) && !cases.wasForbidden(rule))
              .toList());
    }
    long failed = results.stream().filter(result -> !result.failures().isEmpty()).count();
    terminal
        .out()
        .println(
            Words.count(results.size(), "case")
                + ": "
                + (results.size() - failed)
                + " passed, "
                + failed
                + " failed.");
    if (junit != null) {
      JunitReport.write(results, junit);
    }
    return failed == 0 ? Exit.DONE : Exit.PARTLY;
  }

  private boolean isChosen(String name) {
    return words.isEmpty()
        || words.stream()
            .anyMatch(
                word -> name.toLowerCase(Locale.ROOT).contains(word.toLowerCase(Locale.ROOT)));
  }

  private void print(CaseRunner.Result result) {
    List<String> lines =
        new ArrayList<>(
            List.of((result.failures().isEmpty() ? "ok    " : "FAIL  ") + result.name()));
    result.failures().stream()
        .flatMap(String::lines)
        .limit(VERDICTS_SHOWN)
        .forEach(failure -> lines.add("      " + failure));
    if (!result.failures().isEmpty()) {
      lines.add(
          "      The input gave "
              + Words.count(result.verdicts().size(), "verdict")
              + (result.verdicts().isEmpty() ? "." : ":"));
      result.verdicts().stream()
          .limit(VERDICTS_SHOWN)
          .forEach(
              verdict -> lines.add("        " + Lines.of(verdict) + " [" + verdict.rule() + "]"));
    }
    Lines.print(terminal, lines);
  }

  private void list(String heading, List<Rule> rules) {
    if (!rules.isEmpty()) {
      terminal.out().println(heading);
      Lines.print(
          terminal,
          Lines.atMost(
              RULES_SHOWN,
              rules.stream()
                  .map(rule -> "  " + rule.id().name() + " (" + rule.place() + ")")
                  .toList()));
    }
  }
}
