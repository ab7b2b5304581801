package org.netverdict.app.rules;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.core.Words;
import org.netverdict.rules.RuleBook;
import org.netverdict.rules.RuleFiles;
import org.netverdict.rules.cases.CaseRunner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Finds the mistakes in a site's rules. */
@Command(
    name = "check",
    description =
        "Report every mistake in the rules, tables, thresholds, exceptions and test cases as"
            + " FILE:LINE.",
    footerHeading = "%nExample:%n",
    footer = "  netverdict rules check --rules rules")
final class CheckRulesCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin SiteFlags site = new SiteFlags();

  CheckRulesCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Configuration configuration = site.configuration();
    Path folder = site.rulesFolder(configuration);
    RuleFiles own = folder == null ? RuleFiles.NONE : RuleFiles.read(folder);
    CaseRunner cases =
        new CaseRunner(site.compiler(configuration), own, site.overrides(), Map.of());
    int caseCount = cases.check(own);
    RuleBook book = cases.rules().book();
    cases.rules().compile(rule -> folder == null || book.isSites(rule));
    book.passedOver().forEach(terminal.out()::println);
    long sites = book.rules().stream().filter(book::isSites).count();
    terminal
        .out()
        .printf(
            "%s: %s, %s and %s, over %s. Version %s.%n",
            folder == null
                ? "No site folder was given; the shipped rules are sound"
                : "No mistakes in " + folder,
            Words.count(sites, "rule"),
            Words.count(book.exemptions().size(), "exception"),
            Words.count(caseCount, "test case"),
            Words.count(book.rules().size() - sites, "shipped rule"),
            cases.rules().version());
    return Exit.DONE;
  }
}
