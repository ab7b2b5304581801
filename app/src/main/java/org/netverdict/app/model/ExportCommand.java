package org.netverdict.app.model;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Terminal;
import org.netverdict.training.model.Trainer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Writes features for training in Weka itself. */
@Command(
    name = "export",
    description =
        "Write labelled features as ARFF. A classifier that Weka trains on them works with"
            + " --model.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExample:%n",
    footer = "  netverdict model export scan cells.csv --out scan.arff")
final class ExportCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Option(names = "--out", paramLabel = "FILE", description = "Default: standard output.")
  @Nullable Path out;

  @Mixin TrainingFlags flags = new TrainingFlags();

  ExportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Trainer trainer = flags.trainer();
    if (out == null || out.toString().equals("-")) {
      terminal.out().println(trainer.arff(flags.request(terminal)));
    } else {
      flags.checkOutput(out);
      Files.writeString(out, trainer.arff(flags.request(terminal)) + "\n");
    }
    return flags.exitStatus();
  }
}
