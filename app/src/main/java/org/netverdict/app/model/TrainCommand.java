package org.netverdict.app.model;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Terminal;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelFile;
import org.netverdict.ml.model.Provenance;
import org.netverdict.training.model.Trainer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Trains a model and writes it to a file. */
@Command(
    name = "train",
    description = "Train a model on labelled data, for use with --model ANALYSIS=FILE.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict model train nat port-responses.csv --out nat.model",
      "  netverdict model train scan scans/ --labels truth.csv --out scan.model",
      "  netverdict model train scan cells.csv --algorithm \"J48 -C 0.1\" --out j48.model"
    })
final class TrainCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "The model file to write.")
  Path out = Path.of("");

  @Option(
      names = "--data-name",
      paramLabel = "TEXT",
      description = "What the card calls the data. Default: the files' names.")
  @Nullable String dataName;

  @Option(names = "--credit", paramLabel = "TEXT", description = "Who made the data, for the card.")
  String credit = "not stated";

  @Option(names = "--simulated", description = "Mark the data as simulated in the card.")
  boolean simulated;

  @Mixin TrainingFlags flags = new TrainingFlags();

  TrainCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Trainer trainer = flags.trainer();
    flags.checkOutput(out);
    Model model =
        trainer.train(
            flags.request(
                terminal,
                new Provenance(dataName != null ? dataName : flags.dataName(), credit, simulated)));
    ModelFile.write(model, out);
    CardText.print(model.card(), out.toString(), terminal.out());
    return flags.exitStatus();
  }
}
