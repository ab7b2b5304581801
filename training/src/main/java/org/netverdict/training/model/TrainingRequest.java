package org.netverdict.training.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.Event;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.Provenance;
import org.netverdict.ml.model.Schema;

/**
 * What the user asked of a {@link Trainer}.
 *
 * @param data files, with folders already expanded
 * @param test held-out files to measure on; if empty, the trainer splits {@code data}
 * @param reader reads files as {@code analyze} would
 * @param labels a label file for inputs that carry no label
 * @param algorithm null for the default in training, and for all in evaluation
 * @param model a trained model to evaluate, or to continue from
 * @param rules compiled on first use, for measuring outcomes through a real pipeline
 */
public record TrainingRequest(
    List<Path> data,
    List<Path> test,
    EventReader reader,
    @Nullable Path labels,
    @Nullable String algorithm,
    @Nullable Path model,
    long seed,
    Map<String, String> options,
    Provenance provenance,
    Supplier<RuleSet> rules) {

  /** Reads files of any format into events, merged by time, on the caller's thread. */
  @FunctionalInterface
  public interface EventReader {
    void read(List<Path> files, Consumer<Event> events);
  }

  /** A request with every default. */
  public static TrainingRequest of(List<Path> data, EventReader reader) {
    String names =
        data.stream()
            .map(file -> String.valueOf(file.getFileName()))
            .collect(Collectors.joining(", "));
    return new TrainingRequest(
        data,
        List.of(),
        reader,
        null,
        null,
        null,
        1,
        Map.of(),
        new Provenance(names, "not stated", false),
        () -> {
          throw new ModelException("this evaluation needs the rules");
        });
  }

  /** Starts a model whose card takes its seed, data and credit from this request. */
  public Model.Builder modelBuilder(String analysis, String algorithm, Schema schema) {
    return new Model.Builder(analysis, algorithm, schema, seed, provenance);
  }

  public String algorithmOr(String fallback) {
    return algorithm == null ? fallback : algorithm;
  }

  /** An option that takes one of a few words, the first being the default. */
  public String choice(String key, String... choices) {
    String value = options.getOrDefault(key, choices[0]);
    if (!List.of(choices).contains(value)) {
      throw new ModelException(
          "--option %s=%s: use one of %s".formatted(key, value, String.join(", ", choices)));
    }
    return value;
  }

  /** An option that takes a number within bounds. */
  public double number(String key, double fallback, double min, double max) {
    String text = options.get(key);
    String remedy =
        "--option %s=%s: give a number from %s to %s"
            .formatted(key, text, Table.format(min), Table.format(max));
    try {
      double value = text == null ? fallback : Double.parseDouble(text);
      if (value >= min && value <= max) {
        return value;
      }
      throw new ModelException(remedy);
    } catch (NumberFormatException e) {
      throw new ModelException(remedy, e);
    }
  }
}
