package org.netverdict.app.scan;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.analyze.CommandRun;
import org.netverdict.app.analyze.OutputFlags;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.app.rescan.RescanList;
import org.netverdict.connectors.state.StateFolder;
import org.netverdict.core.Address;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.config.Values;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.state.State;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Scans the hosts on the rescan list again. */
@Command(
    name = "rescan",
    description =
        "Scan the hosts on the rescan list again, until it is empty or a limit is reached. The"
            + " configuration must list their network under scan.networks or home_networks.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict analyze scans/ --state state    (writes state/rescan.txt)",
      "  netverdict scan rescan --state state --dry-run",
      "  netverdict scan rescan --state state --now --out rescans.ndjson"
    })
final class RescanCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Option(
      names = "--state",
      paramLabel = "DIR",
      description = "The folder with the baselines and the list. Default: the configuration's.")
  @Nullable Path stateFolder;

  @Option(
      names = "--rescan-list",
      paramLabel = "FILE",
      description = "Default: rescan.txt in the state folder.")
  @Nullable Path listFile;

  @Option(names = "--now", description = "Scan every listed host at once, whenever it is due.")
  boolean now;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "The most rounds of scanning. Default: 3.")
  int rounds = 3;

  @Option(
      names = "--max-wait",
      paramLabel = "TIME",
      description = "The longest wait for the next host to fall due. Default: 10m.")
  String maxWait = "10m";

  @Option(names = "--dry-run", description = "Print the hosts that are due and send nothing.")
  boolean dryRun;

  @Mixin OutputFlags outputs = new OutputFlags();
  @Mixin SiteFlags site = new SiteFlags();

  RescanCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws InterruptedException {
    Configuration configuration = site.configuration();
    configuration.scan().requireNetworks();
    Duration patience = patience();
    Path folder =
        Optional.ofNullable(stateFolder)
            .or(configuration::state)
            .or(() -> Optional.of(configuration.settings().folder().resolve("state")))
            .filter(Files::isDirectory)
            .orElseThrow(() ->
                new UserError(
                    "a rescan is judged against the first scan's baselines: run \"analyze SCAN"
                        + " --state DIR\" first, and give the same --state here"));
    RescanList list =
        new RescanList(
            listFile != null ? listFile : folder.resolve(RescanList.FILE_NAME),
            configuration.scan());
    if (dryRun) {
      list.dueBy(now ? Instant.MAX : Instant.now()).forEach(terminal.out()::println);
      terminal.err().println(list.describe());
      return Exit.DONE;
    }

    try (StateFolder storage = StateFolder.open(folder)) {
      State state = State.on(storage);
      Pipeline pipeline = site.pipeline(configuration, state);
      try (CommandRun run = new CommandRun(terminal, outputs, pipeline, list::accept)) {
        for (int round = 1; round <= rounds; round++) {
          List<Address> due = awaitDue(list, patience, round);
          if (due.isEmpty()) {
            break;
          }
          terminal
              .err()
              .println("Round " + round + ": scanning " + Words.count(due.size(), "host"));
          ScansRead read = new ScansRead(terminal);
          new Nmap(configuration.scan()).rescan(due, read);
          run.accept(read.scans());
          run.endInput();
          state.save();
          storage.commit();
          list.save();
        }
        run.finish();
        run.printWritten();
        run.text().println(list.describe());
        return run.exitStatus();
      }
    }
  }

  /** The hosts to scan next, once they are due; none if that is too far off. */
  private List<Address> awaitDue(RescanList list, Duration patience, int round)
      throws InterruptedException {
    Optional<Instant> next = list.waiting().values().stream().min(Comparator.naturalOrder());
    Duration wait =
        now ? Duration.ZERO : Duration.between(Instant.now(), next.orElse(Instant.EPOCH));
    if (next.isEmpty() || wait.compareTo(patience) > 0) {
      return List.of();
    }
    if (wait.toSeconds() > 0) {
      terminal.err().println("Waiting until " + next.get() + "; --now would not wait");
    }
    // Nmap's times are whole seconds, and two rounds must not share one.
    Thread.sleep(Math.max(wait.toMillis() + 1, round > 1 ? 1000 : 0));
    return list.dueBy(now ? Instant.MAX : Instant.now());
  }

  private Duration patience() {
    if (rounds < 1) {
      throw new UserError("--rounds must be at least 1");
    }
    try {
      return maxWait.equals("0") ? Duration.ZERO : Values.duration(maxWait);
    } catch (IllegalArgumentException e) {
      throw new UserError("--max-wait: " + e.getMessage(), e);
    }
  }
}
