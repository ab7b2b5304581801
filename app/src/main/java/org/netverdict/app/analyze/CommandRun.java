package org.netverdict.app.analyze;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.Consumer;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.ReadFlags;
import org.netverdict.app.report.Report;
import org.netverdict.core.Fault;
import org.netverdict.core.Results;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.Event;
import org.netverdict.core.output.DeadLetter;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.state.State;
import org.netverdict.routes.Routes;
import org.netverdict.routes.delivery.OutputSettings;
import org.netverdict.routes.engine.FiniteRun;

/** Judges a command's events, and takes the results to the outputs that its options name. */
public final class CommandRun implements AutoCloseable {
  private static final int FAULTS_SHOWN = 20;

  private final Terminal terminal;
  private final OutputFlags outputs;
  private final Consumer<List<Verdict>> watcher;
  private final VerdictSummary summary = new VerdictSummary();
  private final Report report = new Report("Verdicts");
  private final FiniteRun run;
  private long faults;
  private volatile boolean refused;

  /** For a command that makes its own events. The watcher sees every verdict, quiet ones too. */
  public CommandRun(
      Terminal terminal, OutputFlags outputs, Pipeline pipeline, Consumer<List<Verdict>> watcher) {
    this(
        terminal,
        outputs,
        outputs.open(new ReadFlags().inputs(List.of(), State.inMemory(), terminal), terminal),
        new Routes(),
        pipeline,
        watcher);
  }

  CommandRun(
      Terminal terminal,
      OutputFlags outputs,
      List<OutputSettings> opened,
      Routes routes,
      Pipeline pipeline,
      Consumer<List<Verdict>> watcher) {
    this.terminal = terminal;
    this.outputs = outputs;
    this.watcher = watcher;
    this.run = new FiniteRun(routes, pipeline, this::watch, opened, this::noteRefusal);
  }

  /** Where text for the user goes: standard error if the verdicts take standard output. */
  public PrintWriter text() {
    return outputs.takesStandardOutput() ? terminal.err() : terminal.out();
  }

  public void accept(List<? extends Event> events) {
    run.accept(events);
  }

  /** Closes the open windows, and waits for the outputs. More input may follow. */
  public void endInput() {
    run.endInput();
  }

  /** Closes the outputs, writes the report and prints the worst verdicts. */
  public void finish() {
    run.drain();
    if (outputs.report != null) {
      report.write(outputs.report);
    }
    terminal.clearProgress();
    summary.print(text());
  }

  public void printWritten() {
    InputSummary.print(text(), "Written", outputs.written());
  }

  public int exitStatus() {
    return faults > 0 || refused ? Exit.PARTLY : Exit.DONE;
  }

  void noteInReport(String heading, List<String> lines) {
    report.note(heading, lines);
  }

  long faults() {
    return faults;
  }

  @Override
  public void close() {
    terminal.clearProgress();
    run.close();
  }

  private void watch(Results results) {
    watcher.accept(results.verdicts());
    List<Verdict> quiet =
        outputs.all ? List.of() : results.verdicts().stream().filter(Verdict::quiet).toList();
    if (!quiet.isEmpty()) {
      results.verdicts().removeIf(Verdict::quiet);
    }
    if (outputs.report != null) {
      report.addBackground(quiet, results.verdicts());
      results.verdicts().forEach(report::add);
      results.points().forEach(report::chart);
    }
    results.verdicts().forEach(summary::add);
    for (Fault fault : results.faults()) {
      if (++faults <= FAULTS_SHOWN) {
        terminal.error(fault.toString());
      }
    }
    if (outputs.takesStandardOutput() && !results.verdicts().isEmpty()) {
      terminal.clearProgress();
    }
  }

  private void noteRefusal(DeadLetter letter) {
    Verdict verdict = requireNonNull(letter.verdict());
    refused = true;
    terminal.error(
        "Elasticsearch refused the verdict on %s at %s: %s"
            .formatted(verdict.subject(), verdict.time(), letter.reason()));
  }
}
