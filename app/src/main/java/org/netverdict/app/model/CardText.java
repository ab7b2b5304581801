package org.netverdict.app.model;

import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import org.netverdict.core.Words;
import org.netverdict.ml.model.ModelCard;
import org.netverdict.training.model.Trainer;

/** A model's card for a terminal. */
final class CardText {
  private static final int FEATURES_SHOWN = 24;

  private CardText() {}

  static void print(ModelCard card, String source, PrintWriter out) {
    out.println(Words.printable(card.analysis() + ": " + card.algorithm() + " (" + source + ")"));
    List<String> features = card.schema().features();
    field(out, "version", List.of(card.version()));
    field(out, "data", List.of(card.data() + (card.simulated() ? " (simulated)" : "")));
    field(out, "credit", List.of(card.credit()));
    field(
        out,
        "features",
        List.of(
            features.size() <= FEATURES_SHOWN
                ? String.join(", ", features)
                : features.size()
                    + ": "
                    + String.join(", ", features.subList(0, 4))
                    + ", ..., "
                    + features.get(features.size() - 1)));
    field(out, "classes", List.of(String.join(", ", card.schema().classes())));
    field(out, "seed", List.of(Long.toString(card.seed())));
    field(
        out,
        "scores",
        card.scores().isEmpty() ? List.of("none measured on held-out data") : lines(card.scores()));
  }

  static void printChoices(Trainer trainer, PrintWriter out) {
    field(out, "--algorithm", lines(trainer.algorithms()));
    field(out, "--option", lines(trainer.options()));
  }

  private static List<String> lines(Map<String, ?> entries) {
    return entries.entrySet().stream()
        .map(entry -> entry.getKey() + ": " + entry.getValue())
        .toList();
  }

  private static void field(PrintWriter out, String name, List<String> lines) {
    for (int i = 0; i < lines.size(); i++) {
      out.printf("  %-12s %s%n", i == 0 ? name : "", Words.printable(lines.get(i)));
    }
  }
}
