package org.netverdict.app;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** Prints the shell completion script. */
@Command(
    name = "completion",
    description = "Print the completion script for bash or zsh.",
    footerHeading = "%nExample:%n",
    footer = "  source <(netverdict completion)")
final class CompletionCommand extends AutoComplete.GenerateCompletion {}
