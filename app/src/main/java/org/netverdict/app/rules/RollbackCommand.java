package org.netverdict.app.rules;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.core.UserError;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Undoes an edit of the rules. */
@Command(
    name = "rollback",
    description =
        "Put the last set of rules that went live back in the rule folder; if the folder holds that"
            + " set, the one before. A running service takes it up.",
    footerHeading = "%nExample:%n",
    footer = "  netverdict rules rollback --config /etc/netverdict/netverdict.yaml")
final class RollbackCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin SiteFlags site = new SiteFlags();

  RollbackCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Path folder = site.rulesFolder(site.configuration());
    if (folder == null) {
      throw new UserError(
          "there is no rule folder to restore; name one with \"rules:\" in netverdict.yaml");
    }
    Path replaced = Workbench.history(site).rollBack(folder);
    terminal
        .out()
        .println(
            "Restored the earlier rules in "
                + folder
                + ". What was there is kept in "
                + replaced
                + ".");
    return Exit.DONE;
  }
}
