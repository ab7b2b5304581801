package org.netverdict.app.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Terminal;
import org.netverdict.app.report.EvaluationPage;
import org.netverdict.core.Words;
import org.netverdict.training.model.Evaluation;
import org.netverdict.training.model.Trainer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Measures an analysis's methods on labelled data. */
@Command(
    name = "evaluate",
    description =
        "Measure each method on data it was not trained on, beside the trivial baseline and the"
            + " paper.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict model evaluate nat port-responses.csv --report nat.html",
      "  netverdict model evaluate scan set1.csv --test set2.csv --json",
      "  netverdict model evaluate scan new.csv --model scan=mine.model"
    })
final class EvaluateCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Option(names = "--json", description = "Print the figures as JSON.")
  boolean json;

  @Option(
      names = {"--report", "--html"},
      paramLabel = "FILE",
      description = "Also write an HTML page with ROC and confusion plots.")
  @Nullable Path report;

  @Mixin TrainingFlags flags = new TrainingFlags();

  EvaluateCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Trainer trainer = flags.trainer();
    if (report != null) {
      flags.checkOutput(report);
    }
    Evaluation evaluation = trainer.evaluate(flags.request(terminal));
    if (json) {
      terminal.out().println(evaluation.toJson());
    } else {
      evaluation.toText().lines().map(Words::printable).forEach(terminal.out()::println);
    }
    if (report != null) {
      EvaluationPage.write(evaluation, report);
    }
    return flags.exitStatus();
  }
}
