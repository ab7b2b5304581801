package org.netverdict.app.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.ml.model.ModelCard;
import org.netverdict.ml.model.ModelFile;
import org.netverdict.training.model.Trainer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows models' cards. */
@Command(
    name = "list",
    description =
        "Show the card of each model in use, and what it can be trained with; or the cards of model"
            + " files.",
    footerHeading = "%nExamples:%n",
    footer = {"  netverdict model list", "  netverdict model list mine.model --json"})
final class ListModelsCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "FILE", description = "Model files.")
  List<Path> files = new ArrayList<>();

  @Option(names = "--json", description = "Print the cards as JSON.")
  boolean json;

  @Mixin SiteFlags site = new SiteFlags();

  ListModelsCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    List<ModelCard> cards = new ArrayList<>();
    for (Path file : files) {
      show(ModelFile.read(file, "any analysis").card(), file.toString(), cards);
    }
    if (files.isEmpty()) {
      Map<String, Path> own = site.models(site.configuration());
      Trainer.all()
          .forEach((analysis, trainer) -> {
            Path file = own.get(analysis);
            show(
                ModelFile.load(analysis, file).card(),
                file == null ? "shipped" : file.toString(),
                cards);
            if (!json) {
              CardText.printChoices(trainer, terminal.out());
            }
          });
    }
    if (json) {
      terminal.out().println(ModelCard.toJson(cards));
    }
    return Exit.DONE;
  }

  private void show(ModelCard card, String source, List<ModelCard> cards) {
    if (!json) {
      if (!cards.isEmpty()) {
        terminal.out().println();
      }
      CardText.print(card, source, terminal.out());
    }
    cards.add(card);
  }
}
