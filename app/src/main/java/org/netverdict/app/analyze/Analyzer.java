package org.netverdict.app.analyze;

import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.connectors.input.FileInputs;
import org.netverdict.core.Address;
import org.netverdict.core.Fault;
import org.netverdict.core.Results;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.state.State;
import org.netverdict.routes.batch.BatchRun;

/** One run over finite input: reads, judges, delivers and sums up. */
public final class Analyzer {
  private static final int FAULTS_SHOWN = 20;

  private final Terminal terminal;
  private final Site site;
  private final FileInputs inputs;
  private final OutputFlags outputs;
  private Function<Instant, List<? extends Event>> opening = time -> List.of();
  private @Nullable Consumer<List<Verdict>> watcher;
  private long records;
  private long faults;
  private boolean anyAlert;
  private boolean anyHomeAlert;

  public Analyzer(Terminal terminal, Site site, FileInputs inputs, OutputFlags outputs) {
    this.terminal = terminal;
    this.site = site;
    this.inputs = inputs;
    this.outputs = outputs;
  }

  /** Has some events judged before the input's first, at that one's time. */
  Analyzer openingWith(Function<Instant, List<? extends Event>> events) {
    opening = events;
    return this;
  }

  /** Shows every verdict to the watcher, quiet ones too. */
  Analyzer watchedBy(Consumer<List<Verdict>> verdicts) {
    watcher = verdicts;
    return this;
  }

  /** Returns the exit status. The pipeline is asked for while the routes start. */
  public int run(Supplier<Pipeline> pipelines, State state, int batchSize) throws IOException {
    VerdictSummary summary = new VerdictSummary();
    InputAccount account = new InputAccount(inputs);
    Pipeline pipeline;
    List<Sink> sinks;
    try (BatchRun routes = new BatchRun()) {
      pipeline = pipelines.get();
      if (watcher == null && !outputs.all && outputs.report == null) {
        pipeline.omitQuiet();
      }
      EventReader merged = inputs.merged(batchSize);
      // Reading comes first, so that a mistyped input leaves the last run's output alone.
      List<Event> first = new ArrayList<>();
      if (!merged.read(first) && inputs.isUnusable()) {
        account.printNotes(terminal.err());
        return account.exitStatus();
      }
      if (!first.isEmpty()) {
        first.addAll(0, opening.apply(first.get(0).time()));
      }
      sinks = outputs.open(inputs, terminal);
      sinks.add(summary);
      try {
        routes.run(
            batch -> {
              batch.addAll(first);
              first.clear();
              boolean going = merged.read(batch);
              watch(batch);
              return going;
            },
            pipeline,
            results -> deliver(results, sinks));
      } finally {
        terminal.clearProgress();
        closeAll(sinks.iterator());
      }
    }
    PrintWriter out = outputs.takesStandardOutput() ? terminal.err() : terminal.out();
    summary.print(out);
    account.printRead(out);
    account.printNotes(out);
    InputAccount.print(out, "Note", notes(pipeline, state));
    InputAccount.print(out, "Written", outputs.written());
    boolean lost = faults > 0 || sinks.stream().anyMatch(Sink::lostAny);
    return Math.max(account.exitStatus(), lost ? Exit.PARTLY : Exit.DONE);
  }

  static void closeAll(Iterator<Sink> sinks) {
    if (sinks.hasNext()) {
      Sink sink = sinks.next();
      try (sink) {
        closeAll(sinks);
      }
    }
  }

  private void watch(List<Event> batch) {
    for (Event event : batch) {
      records += event.size();
      if (!anyHomeAlert && event instanceof IdsAlert alert) {
        anyAlert = true;
        anyHomeAlert = isHome(alert.destination()) || isHome(alert.source());
      }
    }
    terminal.progress(inputs::progress, records);
  }

  private boolean isHome(@Nullable Address address) {
    return address != null && site.isHome(address);
  }

  private void deliver(Results results, List<Sink> sinks) {
    if (watcher != null) {
      watcher.accept(results.verdicts());
    }
    outputs.withholdQuiet(results, sinks);
    for (Fault fault : results.faults()) {
      if (++faults <= FAULTS_SHOWN) {
        terminal.error(fault.toString());
      }
    }
    if (!results.isEmpty()) {
      terminal.clearProgress();
      sinks.forEach(sink -> sink.accept(results));
    }
  }

  private List<String> notes(Pipeline pipeline, State state) {
    List<String> notes = new ArrayList<>();
    if (anyAlert && !anyHomeAlert) {
      notes.add(
          "No alert touches a home network, so no host's situation was judged. Set home_networks in"
              + " netverdict.yaml.");
    }
    if (pipeline.late() > 0) {
      notes.add(
          Words.count(pipeline.late(), "event")
              + " came far out of time order, and were judged late.");
    }
    if (pipeline.excepted() > 0) {
      notes.add("Exceptions hid " + Words.count(pipeline.excepted(), "decision") + ".");
    }
    if (faults > 0) {
      notes.add(
          "A rule or model failed "
              + Words.count(faults, "time")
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
