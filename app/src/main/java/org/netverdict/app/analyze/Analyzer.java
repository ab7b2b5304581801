package org.netverdict.app.analyze;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Terminal;
import org.netverdict.connectors.input.FileInputs;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.event.Event;
import org.netverdict.core.incident.IncidentStore;
import org.netverdict.core.merge.FiniteMerge;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.playbook.ResponsePolicy;
import org.netverdict.core.state.State;
import org.netverdict.routes.Routes;
import org.netverdict.routes.delivery.OutputSettings;

/** One run over files: reads, judges, delivers and sums up. */
public final class Analyzer {
  private final Terminal terminal;
  private final FileInputs inputs;
  private final OutputFlags outputs;
  private Function<Instant, List<? extends Event>> opening = _ -> List.of();
  private @Nullable Consumer<List<Verdict>> watcher;
  private long records;
  private ResponsePolicy policy = ResponsePolicy.DEFAULT;
  private @Nullable IncidentStore kept;

  public Analyzer(Terminal terminal, FileInputs inputs, OutputFlags outputs) {
    this.terminal = terminal;
    this.inputs = inputs;
    this.outputs = outputs;
  }

  /** Has some events judged before the input's first, at that one's time. */
  Analyzer openingWith(Function<Instant, List<? extends Event>> events) {
    opening = events;
    return this;
  }

  /** Holds playbooks to a site's policy, and keeps incidents in the store if there is one. */
  Analyzer withWorkflow(ResponsePolicy sites, @Nullable IncidentStore incidents) {
    policy = sites;
    kept = incidents;
    return this;
  }

  /** Shows every verdict to the watcher, quiet ones too. */
  Analyzer watchedBy(Consumer<List<Verdict>> verdicts) {
    watcher = verdicts;
    return this;
  }

  /** Returns the exit status. The pipeline is asked for while the routes start. */
  public int run(Supplier<Pipeline> pipelines, State state, int batchSize) throws IOException {
    CompletableFuture<Routes> routes = CompletableFuture.supplyAsync(Routes::new);
    try {
      Pipeline pipeline = pipelines.get();
      if (watcher == null
          && !outputs.all
          && outputs.report == null
          && outputs.elasticsearch == null) {
        pipeline.omitQuiet();
      }
      return run(pipeline, routes, state, inputs.merged(batchSize));
    } finally {
      routes.thenAccept(Routes::close).join();
    }
  }

  private int run(
      Pipeline pipeline, CompletableFuture<Routes> routes, State state, FiniteMerge merged)
      throws IOException {
    InputSummary account = new InputSummary(inputs);
    // Reading comes first, so that a mistyped input leaves the last run's output alone.
    List<Event> first = new ArrayList<>();
    if (!merged.read(first) && inputs.isUnusable()) {
      account.printNotes(terminal.err());
      return account.exitStatus();
    }
    if (!first.isEmpty()) {
      first.addAll(0, opening.apply(first.getFirst().time()));
    }
    List<OutputSettings> opened = outputs.open(inputs, terminal);
    RunIncidents incidents = new RunIncidents(pipeline, policy, kept, outputs.elasticsearch);
    try (CommandRun run =
        new CommandRun(
            terminal,
            outputs,
            opened,
            routes.join(),
            pipeline,
            watcher != null ? watcher.andThen(incidents::accept) : incidents::accept)) {
      run.accept(first);
      merged.forEachBatch(batch -> {
        batch.forEach(event -> records += event.size());
        terminal.progress(inputs::progress, records);
        run.accept(batch);
      });
      run.endInput();
      Map<String, List<String>> sections = account.sections();
      sections.put("Would", incidents.wouldDo());
      sections.put("Note", notes(pipeline, state, merged, run));
      sections.forEach(run::noteInReport);
      run.finish();
      incidents.index(terminal);
      sections.forEach((heading, lines) -> InputSummary.print(run.text(), heading, lines));
      run.printWritten();
      return Math.max(account.exitStatus(), run.exitStatus());
    }
  }

  private static List<String> notes(
      Pipeline pipeline, State state, FiniteMerge merged, CommandRun run) {
    List<String> notes = new ArrayList<>(pipeline.notes());
    if (merged.strays() > 0) {
      notes.add(
          "Stamped in the future, over a year after all others, and so judged at the time of the"
              + " last: "
              + Words.count(merged.strays(), "event")
              + ". Check the sensor's clock.");
    }
    if (pipeline.late() > 0) {
      notes.add(
          "Far out of time order, and so judged late: "
              + Words.count(pipeline.late(), "event")
              + ".");
    }
    if (pipeline.excepted() > 0) {
      notes.add("Exceptions hid " + Words.count(pipeline.excepted(), "decision") + ".");
    }
    if (run.faults() > 0) {
      notes.add(
          "A rule or model failed "
              + Words.count(run.faults(), "time")
              + "; those subjects' steps were not judged.");
    }
    state
        .evictions()
        .forEach((store, count) ->
            notes.add(
                "The store "
                    + store
                    + " was full and dropped "
                    + Words.count(count, "item")
                    + "."));
    return notes;
  }
}
