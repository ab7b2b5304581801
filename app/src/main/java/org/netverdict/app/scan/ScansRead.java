package org.netverdict.app.scan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.netverdict.app.Terminal;
import org.netverdict.app.analyze.AnalyzeCommand;
import org.netverdict.app.config.ReadFlags;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.state.State;

/** Collects the hosts of Nmap's reports, read as {@code analyze} would read them. */
record ScansRead(Terminal terminal, List<HostScan> scans) implements Nmap.Reports {
  ScansRead(Terminal terminal) {
    this(terminal, new ArrayList<>());
  }

  @Override
  public void accept(Path report) throws IOException {
    new ReadFlags()
        .inputs(List.of(report.toString()), State.inMemory(), terminal)
        .merged(AnalyzeCommand.BATCH_SIZE)
        .forEachBatch(events ->
            events.stream()
                .filter(HostScan.class::isInstance)
                .map(HostScan.class::cast)
                .forEach(scans::add));
  }
}
