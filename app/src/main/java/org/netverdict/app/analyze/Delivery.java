package org.netverdict.app.analyze;

import java.io.PrintWriter;
import java.util.List;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.ReadFlags;
import org.netverdict.core.Results;
import org.netverdict.core.state.State;

/**
 * Hands the results of a command that makes its own events to the outputs that its options name.
 */
public final class Delivery implements AutoCloseable {
  private final Terminal terminal;
  private final OutputFlags outputs;
  private final List<Sink> sinks;
  private final VerdictSummary summary = new VerdictSummary();
  private boolean faults;

  public Delivery(Terminal terminal, OutputFlags outputs) {
    this.terminal = terminal;
    this.outputs = outputs;
    this.sinks =
        outputs.open(new ReadFlags().inputs(List.of(), State.inMemory(), terminal), terminal);
    sinks.add(summary);
  }

  /** Where text for the user goes: standard error if the verdicts take standard output. */
  public PrintWriter text() {
    return outputs.takesStandardOutput() ? terminal.err() : terminal.out();
  }

  /** The exit status so far. */
  public int exitStatus() {
    return faults || sinks.stream().anyMatch(Sink::lostAny) ? Exit.PARTLY : Exit.DONE;
  }

  public void accept(Results results) {
    faults |= !results.faults().isEmpty();
    results.faults().forEach(fault -> terminal.error(fault.toString()));
    outputs.withholdQuiet(results, sinks);
    sinks.forEach(sink -> sink.accept(results));
  }

  public void printSummary() {
    summary.print(text());
    InputAccount.print(text(), "Written", outputs.written());
  }

  @Override
  public void close() {
    Analyzer.closeAll(sinks.iterator());
  }
}
