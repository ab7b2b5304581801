package org.netverdict.app.rules;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.analyze.AnalyzeCommand;
import org.netverdict.app.analyze.InputSummary;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.ReadFlags;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.app.service.ServiceSettings;
import org.netverdict.connectors.incident.LabelFile;
import org.netverdict.connectors.input.FileInputs;
import org.netverdict.core.Results;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.incident.Label;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;
import org.netverdict.rules.RuleHistory;

/** Replays input for the workbench's commands: from a blank state, and with no output to notify. */
record Workbench(Terminal terminal, ReadFlags read) {
  private static final int FAULTS_SHOWN = 20;

  static Pipeline pipeline(Configuration configuration, RuleSet rules, Map<String, Path> models) {
    return new Pipeline(configuration.site(), State.inMemory(), rules, models);
  }

  static List<Label> labels(SiteFlags site) {
    return site.configFile() == null
        ? List.of()
        : LabelFile.inFolder(ServiceSettings.stateFolder(site));
  }

  static RuleHistory history(SiteFlags site) {
    return new RuleHistory(
        site.configFile() == null ? Path.of("state") : ServiceSettings.stateFolder(site));
  }

  /**
   * Gives each pipeline's verdicts to its consumer, and returns the exit status that the run earns.
   */
  int replay(List<String> arguments, Map<Pipeline, Consumer<Verdict>> pipelines)
      throws IOException {
    return replay(arguments, pipelines, (_, _) -> {}, _ -> {});
  }

  /** Replays, and also shows the watcher all that each pipeline makes, and says what was read. */
  int replay(
      List<String> arguments,
      Map<Pipeline, Consumer<Verdict>> pipelines,
      BiConsumer<Pipeline, Results> watcher,
      Consumer<Map<String, List<String>>> inputNotes)
      throws IOException {
    FileInputs inputs = read.inputs(arguments, State.inMemory(), terminal);
    Set<String> faults = new LinkedHashSet<>();
    Map<Pipeline, Consumer<Results>> consumers = new LinkedHashMap<>();
    pipelines.forEach((pipeline, verdicts) ->
        consumers.put(
            pipeline,
            results -> {
              results.verdicts().forEach(verdicts);
              watcher.accept(pipeline, results);
              results.faults().stream()
                  .filter(fault -> faults.size() < FAULTS_SHOWN)
                  .forEach(fault -> faults.add(fault.toString()));
            }));
    AtomicLong events = new AtomicLong();
    inputs
        .merged(AnalyzeCommand.BATCH_SIZE)
        .forEachBatch(batch -> {
          terminal.progress(inputs::progress, events.addAndGet(batch.size()));
          consumers.forEach((pipeline, results) -> results.accept(pipeline.accept(batch)));
        });
    consumers.forEach((pipeline, results) -> results.accept(pipeline.finish()));
    terminal.clearProgress();
    faults.forEach(terminal::error);
    InputSummary account = new InputSummary(inputs);
    account.printNotes(terminal.err());
    inputNotes.accept(account.sections());
    if (account.exitStatus() == Exit.FAILED) {
      throw new UserError("no input could be read");
    }
    return faults.isEmpty() ? account.exitStatus() : Exit.PARTLY;
  }
}
