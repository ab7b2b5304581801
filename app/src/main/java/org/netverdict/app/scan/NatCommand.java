package org.netverdict.app.scan;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.analyze.CommandRun;
import org.netverdict.app.analyze.OutputFlags;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.ScanSettings;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.core.Address;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.state.State;
import org.netverdict.ml.nat.Port;
import org.netverdict.ml.nat.ProbeTree;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Finds NAT devices with a few probes each. */
@Command(
    name = "nat",
    description =
        "Find NAT devices with a few slow probes a host. The configuration must list the targets'"
            + " network under scan.networks or home_networks.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict scan nat 10.20.0.0/24 --dry-run",
      "  sudo netverdict scan nat 10.20.0.0/24 10.20.1.7 --all --out nat.ndjson"
    })
final class NatCommand implements Callable<Integer> {
  /** What starting Nmap and waiting for silent hosts add. */
  private static final long SECONDS_A_LEVEL = 4;

  private final Terminal terminal;

  @Parameters(
      arity = "1..*",
      paramLabel = "TARGET",
      description = "Addresses, or networks such as 10.20.0.0/24.")
  List<String> arguments = new ArrayList<>();

  @Option(names = "--dry-run", description = "Print the plan and send nothing.")
  boolean dryRun;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "Packets a second, over all hosts. Default: scan.nat_rate, else 5.")
  @Nullable Integer rate;

  @Mixin OutputFlags outputs = new OutputFlags();
  @Mixin SiteFlags site = new SiteFlags();

  NatCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws InterruptedException {
    Configuration configuration = site.configuration();
    ScanSettings settings = configuration.scan();
    settings.requireNetworks();
    int perSecond = rate != null ? rate : settings.natRate();
    if (perSecond < 1) {
      throw new UserError("--rate must be at least 1");
    }
    List<Address> targets = Targets.expand(arguments, settings);
    ProbeTree tree = ProbeTree.load(site.models(configuration).get("nat"));
    if (dryRun) {
      printPlan(terminal.out(), targets.size(), tree, perSecond);
      return Exit.DONE;
    }
    Pipeline pipeline = site.pipeline(configuration, State.inMemory());
    Map<String, Long> outcomes = new TreeMap<>();
    Consumer<List<Verdict>> count =
        verdicts ->
            verdicts.stream()
                .filter(verdict -> verdict.analysis().equals("nat"))
                .forEach(verdict -> outcomes.merge(verdict.outcome(), 1L, Long::sum));
    try (CommandRun run = new CommandRun(terminal, outputs, pipeline, count)) {
      printPlan(run.text(), targets.size(), tree, perSecond);
      List<HostScan> scans =
          new TreeWalk(tree, new Nmap(settings), perSecond, terminal).walk(targets);
      run.accept(scans);
      run.endInput();
      run.finish();
      run.printWritten();
      run.text()
          .println(
              "Sent "
                  + Words.count(
                      scans.stream().mapToLong(scan -> scan.ports().size()).sum(), "probe")
                  + " to "
                  + Words.count(scans.size(), "host")
                  + ": "
                  + outcomes.entrySet().stream()
                      .map(outcome -> outcome.getValue() + " " + outcome.getKey())
                      .collect(Collectors.joining(", "))
                  + ".");
      return run.exitStatus();
    }
  }

  private static void printPlan(PrintWriter out, int hosts, ProbeTree tree, int rate) {
    long probes = (long) hosts * tree.longestWalk();
    out.println(
        "Plan: %s, at most %s each and %s in all, at %s a second: up to about %s."
            .formatted(
                Words.count(hosts, "host"),
                Words.count(tree.longestWalk(), "probe"),
                Words.number((double) probes),
                Words.count(rate, "packet"),
                Words.count(
                    (probes / rate + SECONDS_A_LEVEL * tree.longestWalk()) / 60 + 1, "minute")));
    out.println(
        "Ports that may be probed: "
            + tree.ports().stream().map(Port::toString).collect(Collectors.joining(" ")));
  }
}
