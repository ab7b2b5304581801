package org.netverdict.app.scan;

import picocli.CommandLine.Command;

/** The commands that send probes. */
@Command(
    name = "scan",
    description = "Drive Nmap against your own networks: find NAT devices, or repeat failed scans.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {NatCommand.class, RescanCommand.class})
public final class ScanCommand {}
