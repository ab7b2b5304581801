package org.netverdict.app.model;

import picocli.CommandLine.Command;

/** The commands that all analyses' models share. */
@Command(
    name = "model",
    description = "List, train and evaluate models.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      ListModelsCommand.class,
      TrainCommand.class,
      EvaluateCommand.class,
      ExportCommand.class
    })
public final class ModelCommand {}
