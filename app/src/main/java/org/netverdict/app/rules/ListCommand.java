package org.netverdict.app.rules;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.ReadFlags;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.app.service.Columns;
import org.netverdict.core.UserError;
import org.netverdict.core.incident.Label;
import org.netverdict.rules.CompiledRules;
import org.netverdict.rules.RuleBook;
import org.netverdict.rules.RuleHistory;
import org.netverdict.rules.Threshold;
import org.netverdict.rules.lang.Rule;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists rules, exceptions or thresholds. */
@Command(
    name = "list",
    description =
        "Show each rule's origin, state and hits, and each exception's uses. The counts are those"
            + " of the service, or of the inputs given.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict rules list",
      "  netverdict rules list logs/",
      "  netverdict rules list --thresholds"
    })
final class ListCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "INPUT", description = "Count the hits on these files.")
  List<String> arguments = new ArrayList<>();

  @Option(
      names = "--thresholds",
      description = "List the thresholds instead, with their site-wide values.")
  boolean thresholds;

  @Mixin SiteFlags site = new SiteFlags();
  @Mixin ReadFlags read = new ReadFlags();

  ListCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Configuration configuration = site.configuration();
    RuleHistory history = Workbench.history(site);
    Map<String, String> counts = arguments.isEmpty() ? history.status() : Map.of();
    CompiledRules rules = compile(configuration, history);
    if (thresholds) {
      Columns table = new Columns("THRESHOLD", "VALUE", "RANGE", "MEANING");
      rules
          .book()
          .thresholds()
          .forEach(each ->
              table.add(
                  each.key(),
                  Threshold.plain(rules.thresholds().of(each.key())),
                  each.range(),
                  each.about()));
      table.print(terminal.out());
      return Exit.DONE;
    }
    int status = Exit.DONE;
    if (!arguments.isEmpty()) {
      status =
          new Workbench(terminal, read)
              .replay(
                  arguments,
                  Map.of(
                      Workbench.pipeline(configuration, rules, site.models(configuration)),
                      verdict -> {}));
      counts = RuleHistory.add(counts, List.of(rules));
    }
    printRules(rules.book(), counts);
    printExceptions(rules.book(), counts);
    if (counts.isEmpty()) {
      terminal
          .out()
          .println("\nNo service has counted hits here. Name some input to count them on it.");
    } else if (!counts.getOrDefault("refused", "").isEmpty()) {
      terminal.error("the service refused the last edit:\n" + counts.get("refused"));
    }
    return status;
  }

  /** After a bad edit, what matters is the set that is still running. */
  private CompiledRules compile(Configuration configuration, RuleHistory history) {
    try {
      return site.rules(configuration);
    } catch (UserError e) {
      Path good =
          history
              .lastGood()
              .filter(_ -> !history.status().getOrDefault("refused", "").isEmpty())
              .orElseThrow(() -> e);
      return site.compiler(configuration).compile(good, site.overrides());
    }
  }

  private void printRules(RuleBook book, Map<String, String> counts) {
    Columns table =
        new Columns("RULE", "ANALYSIS", "ORIGIN", "STATE", "HITS", "CONFIRMED", "FALSE", "FILE");
    Map<Boolean, Map<String, Long>> labels =
        Workbench.labels(site).stream()
            .collect(
                Collectors.partitioningBy(
                    Label::confirmed, Collectors.groupingBy(Label::rule, Collectors.counting())));
    Map<String, Rule> byName = new LinkedHashMap<>();
    book.rules().forEach(rule -> byName.putIfAbsent(rule.id().name(), rule));
    byName.forEach((name, rule) -> {
      String state =
          !book.isOn(rule)
              ? "disabled"
              : counts.containsKey("stopped." + name) ? "stopped" : "enabled";
      table.add(
          name,
          rule.id().pack(),
          book.isSites(rule) ? "site" : "shipped",
          state,
          counts.getOrDefault("hits." + name, "-"),
          requireNonNull(labels.get(true)).getOrDefault(name, 0L),
          requireNonNull(labels.get(false)).getOrDefault(name, 0L),
          rule.place());
    });
    table.print(terminal.out());
  }

  private void printExceptions(RuleBook book, Map<String, String> counts) {
    if (!book.exemptions().isEmpty()) {
      Columns table = new Columns("EXCEPTION", "USES", "FILE");
      book.exemptions()
          .forEach(each ->
              table.add(
                  each.description(),
                  counts.getOrDefault("uses." + each.description(), counts.isEmpty() ? "-" : "0"),
                  each.place()));
      terminal.out().println();
      table.print(terminal.out());
    }
  }
}
