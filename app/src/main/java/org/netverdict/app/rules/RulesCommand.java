package org.netverdict.app.rules;

import picocli.CommandLine.Command;

/** The rule workbench. */
@Command(
    name = "rules",
    description = "Check, test, compare, list and roll back rules.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      CheckRulesCommand.class,
      TestCommand.class,
      DiffCommand.class,
      ListCommand.class,
      CaptureCommand.class,
      RollbackCommand.class
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict rules check --rules rules",
      "  netverdict rules test --junit results.xml",
      "  netverdict rules diff --rules draft --against rules last-week/"
    })
public final class RulesCommand {}
