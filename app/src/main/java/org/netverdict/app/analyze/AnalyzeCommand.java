package org.netverdict.app.analyze;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.ReadFlags;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.app.rescan.RescanList;
import org.netverdict.app.situation.ClearInbox;
import org.netverdict.connectors.state.StateFolder;
import org.netverdict.core.UserError;
import org.netverdict.core.event.Event;
import org.netverdict.core.incident.IncidentStore;
import org.netverdict.core.state.State;
import org.netverdict.core.workflow.WorkflowState;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Judges files. */
@Command(
    name = "analyze",
    description =
        "Judge files, folders or standard input, in any mix of formats, and print a summary.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict analyze /var/log/snort scans/ flows.pcap",
      "  netverdict analyze monday.xml tuesday.xml --set scan.d_thres=0.7 --all",
      "  zcat alerts.gz | netverdict analyze - --year 2026 --out - | jq .message",
      "  netverdict analyze logs/ --elasticsearch http://127.0.0.1:9200"
    })
public final class AnalyzeCommand implements Callable<Integer> {
  public static final int BATCH_SIZE = 2048;

  private final Terminal terminal;

  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT",
      description = "Files, folders, or - for standard input.")
  List<String> arguments = new ArrayList<>();

  @Mixin OutputFlags outputs = new OutputFlags();
  @Mixin SiteFlags site = new SiteFlags();
  @Mixin ReadFlags read = new ReadFlags();

  @Option(
      names = "--batch-size",
      paramLabel = "N",
      description = "Events in one batch. It never changes a verdict.")
  int batchSize = BATCH_SIZE;

  @Option(
      names = "--state",
      paramLabel = "DIR",
      description =
          "Keep baselines and open incidents between runs. Without it, a run starts blank.")
  @Nullable Path stateFolder;

  @Option(
      names = "--rescan-list",
      paramLabel = "FILE",
      description =
          "Keep the hosts to scan again in this file, for nmap -iL. Default with --state:"
              + " DIR/rescan.txt.")
  @Nullable Path rescanList;

  AnalyzeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    if (batchSize < 1) {
      throw new UserError("--batch-size must be at least 1");
    }
    Configuration configuration = site.configuration();
    if (stateFolder == null) {
      return analyze(configuration, State.inMemory(), null, time -> List.of());
    }
    try (StateFolder folder = StateFolder.open(stateFolder)) {
      State state = State.on(folder);
      ClearInbox inbox = new ClearInbox(stateFolder);
      WorkflowState workflow =
          new WorkflowState(
              configuration.site(), configuration.policy(), _ -> Optional.empty(), folder, state);
      int status =
          analyze(
              configuration,
              state,
              workflow.incidents(),
              time ->
                  Stream.concat(inbox.pending(time).stream(), workflow.takeClearings(time).stream())
                      .toList());
      // Only now, so that a run whose verdicts were not all written can be repeated.
      state.save();
      folder.commit();
      inbox.done();
      return status;
    }
  }

  private int analyze(
      Configuration configuration,
      State state,
      @Nullable IncidentStore incidents,
      Function<Instant, List<? extends Event>> opening)
      throws IOException {
    Optional<RescanList> rescans =
        Optional.ofNullable(
                rescanList != null || stateFolder == null
                    ? rescanList
                    : stateFolder.resolve(RescanList.FILE_NAME))
            .map(file -> new RescanList(file, configuration.scan()));
    int status =
        new Analyzer(terminal, read.inputs(arguments, state, terminal), outputs)
            .openingWith(opening)
            .withWorkflow(configuration.policy(), incidents)
            .watchedBy(verdicts -> rescans.ifPresent(list -> list.accept(verdicts)))
            .run(() -> site.pipeline(configuration, state), state, batchSize);
    rescans.ifPresent(RescanList::save);
    return status;
  }
}
