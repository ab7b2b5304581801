package org.netverdict.app.model;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.ReadFlags;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.connectors.input.FileInputs;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.state.State;
import org.netverdict.ml.model.Lazy;
import org.netverdict.ml.model.Provenance;
import org.netverdict.training.model.Trainer;
import org.netverdict.training.model.TrainingRequest;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that say which analysis learns from what. */
final class TrainingFlags {
  private static final int BATCH_SIZE = 2048;

  @Parameters(
      index = "0",
      paramLabel = "ANALYSIS",
      description = "scan, nat, ddos, situation or spot.")
  String analysis = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "DATA",
      description = "Labelled tables or raw inputs: files or folders.")
  List<Path> data = new ArrayList<>();

  @Option(
      names = "--labels",
      paramLabel = "FILE",
      description =
          "A CSV file of labels, for inputs that carry none; or a state folder's labels.ndjson.")
  @Nullable Path labels;

  @Option(
      names = "--test",
      paramLabel = "DATA",
      description = "Measure on this file or folder instead of splitting DATA. May be repeated.")
  List<Path> test = new ArrayList<>();

  @Option(
      names = "--algorithm",
      paramLabel = "NAME",
      description = "One that \"model list\" shows, or a Weka classifier such as \"J48 -C 0.1\".")
  @Nullable String algorithm;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The same seed gives the same result. Default: 1.")
  long seed = 1;

  @Option(
      names = "--option",
      paramLabel = "KEY=VALUE",
      description = "One of the analysis's own options, which \"model list\" shows.")
  Map<String, String> options = new LinkedHashMap<>();

  @Mixin SiteFlags site = new SiteFlags();
  @Mixin ReadFlags read = new ReadFlags();

  private boolean rejected;

  Trainer trainer() {
    Map<String, Trainer> trainers = Trainer.all();
    Trainer trainer = trainers.get(analysis);
    if (trainer == null) {
      throw new UserError(
          "unknown analysis "
              + Words.quoted(analysis)
              + Words.suggestion(analysis, trainers.keySet()));
    }
    for (String key : options.keySet()) {
      if (!trainer.options().containsKey(key)) {
        throw new UserError(
            "the "
                + analysis
                + " analysis has no option "
                + Words.quoted(key)
                + Words.suggestion(key, trainer.options().keySet()));
      }
    }
    return trainer;
  }

  /** The names of the data's files and folders, as a card gives them by default. */
  String dataName() {
    return data.stream()
        .map(path -> String.valueOf(path.toAbsolutePath().normalize().getFileName()))
        .collect(Collectors.joining(", "));
  }

  TrainingRequest request(Terminal terminal) {
    return request(terminal, new Provenance(dataName(), "not stated", false));
  }

  TrainingRequest request(Terminal terminal, Provenance provenance) {
    // Only a model named on the command line counts: the configured one is what is being replaced.
    Map<String, Path> models = site.models(Configuration.forFiles(null));
    if (!Set.of(analysis).containsAll(models.keySet())) {
      throw new UserError("--model names another analysis than " + analysis);
    }
    IncidentLabels closed =
        labels != null && IncidentLabels.isSuch(labels)
            ? new IncidentLabels(labels, analysis)
            : null;
    return new TrainingRequest(
        files(data),
        files(test),
        (files, events) ->
            read(
                files,
                closed == null ? events : event -> events.accept(closed.labelled(event)),
                terminal),
        closed == null ? labels : null,
        algorithm,
        models.get(analysis),
        seed,
        options,
        provenance,
        new Lazy<>(() -> site.rules(site.configuration())));
  }

  /** Refuses, before the work starts, an output that cannot be written or is one of the inputs. */
  void checkOutput(Path output) {
    Path target = output.toAbsolutePath().normalize();
    if (Files.isDirectory(target) || !Files.isDirectory(target.resolveSibling(""))) {
      throw new UserError("cannot write " + output + ": name a file in a folder that exists");
    }
    if (Stream.of(data.stream(), test.stream(), Stream.ofNullable(labels))
        .flatMap(paths -> paths)
        .anyMatch(input -> input.toAbsolutePath().normalize().equals(target))) {
      throw new UserError(output + " is also an input; write to another file");
    }
  }

  int exitStatus() {
    return rejected ? Exit.PARTLY : Exit.DONE;
  }

  private void read(List<Path> files, Consumer<Event> events, Terminal terminal) {
    FileInputs inputs =
        read.inputs(files.stream().map(Path::toString).toList(), State.inMemory(), terminal);
    EventReader reader = inputs.merged(BATCH_SIZE);
    try {
      for (boolean more = true; more; ) {
        List<Event> batch = new ArrayList<>();
        more = reader.read(batch);
        batch.forEach(events);
      }
    } catch (IOException e) {
      throw UserError.cannot("read the data", e);
    }
    rejected |= inputs.rejected() > 0;
  }

  private List<Path> files(List<Path> named) {
    List<Path> files = new ArrayList<>();
    for (Path path : named) {
      try (Stream<Path> found = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
        found
            .filter(file -> file.equals(path) ? !Files.isDirectory(file) : isData(path, file))
            .sorted()
            .forEach(files::add);
      } catch (IOException e) {
        throw UserError.cannot("read " + path, e);
      }
    }
    return files;
  }

  private boolean isData(Path folder, Path file) {
    return Files.isRegularFile(file)
        && !("/" + folder.relativize(file)).contains("/.")
        && (labels == null
            || !file.toAbsolutePath().normalize().equals(labels.toAbsolutePath().normalize()));
  }
}
