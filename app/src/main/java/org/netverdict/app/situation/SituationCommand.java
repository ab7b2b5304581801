package org.netverdict.app.situation;

import picocli.CommandLine.Command;

/** Groups the commands on hosts' situations. */
@Command(
    name = "situation",
    description = "Clear a host that is clean again.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = ClearCommand.class)
public final class SituationCommand {}
