package org.netverdict.app;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Prints the shell completion script. */
@Command(
    name = "completion",
    description = "Print the completion script for bash or zsh.",
    footerHeading = "%nExample:%n",
    footer = "  source <(netverdict completion)")
final class CompletionCommand implements Runnable {
  @Spec @Nullable CommandSpec self;

  @Override
  public void run() {
    CommandSpec root = requireNonNull(self).root();
    root.commandLine().getOut().print(AutoComplete.bash(root.name(), root.commandLine()));
  }
}
