package org.netverdict.app.service;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.core.ClusterStatus;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.routes.service.Status;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Shows how a running service is doing. */
@Command(
    name = "status",
    description =
        "Show rate, lag, rejects and last event for each input and output of a running service.",
    footerHeading = "%nExamples:%n",
    footer = {"  netverdict status", "  netverdict status --json | jq '.outputs[].waiting'"})
public final class StatusCommand implements Callable<Integer> {
  private static final Duration STALE = Duration.ofSeconds(10);

  private static final int EDITION_DIGITS = 8;

  private final Terminal terminal;

  @Mixin SiteFlags site = new SiteFlags();

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  StatusCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Path folder = ServiceSettings.stateFolder(site);
    Status status =
        StatusFile.read(folder)
            .orElseThrow(() ->
                new UserError(
                    "no service is running on " + folder + "; start one with \"netverdict run\""));
    if (json) {
      terminal.out().println(StatusFile.asJson(status));
    } else {
      print(status);
    }
    return Exit.DONE;
  }

  private void print(Status status) {
    PrintWriter out = terminal.out();
    out.printf(
        "Running since %s. Event time: %s. %s, %s, %s.%n%n",
        time(status.started()),
        time(status.eventTime()),
        Words.count(status.verdicts().values().stream().mapToLong(n -> n).sum(), "verdict"),
        Words.count(status.late(), "late event"),
        Words.count(status.faults(), "rule fault"));
    Columns inputs =
        new Columns(
            "INPUT", "EVENTS", "RATE/S", "LAG", "REJECTED", "DROPPED", "LAST EVENT", "FROM");
    for (Status.OfInput input : status.inputs()) {
      inputs.add(
          input.name(),
          input.events(),
          input.perSecond(),
          input.lastEvent() == 0 ? "-" : Words.number(input.lagSeconds()) + " s",
          input.rejected(),
          input.dropped(),
          time(input.lastEvent()),
          input.source());
    }
    inputs.print(out);
    out.println();
    Columns outputs =
        new Columns("OUTPUT", "DELIVERED", "RATE/S", "WAITING", "REFUSED", "LAST DELIVERY", "TO");
    for (Status.OfOutput output : status.outputs()) {
      outputs.add(
          output.name(),
          output.delivered(),
          output.perSecond(),
          output.waiting(),
          output.refused(),
          time(output.lastDelivery()),
          output.kind());
    }
    outputs.print(out);
    Optional.ofNullable(status.cluster()).ifPresent(this::print);
    status.problems().forEach(problem -> out.println("Problem: " + Words.printable(problem)));
    if (System.currentTimeMillis() - status.time() > STALE.toMillis()) {
      out.println(
          "Problem: these figures are from "
              + time(status.time())
              + "; the service is very busy, or its disk is full");
    }
  }

  private void print(ClusterStatus cluster) {
    Columns members =
        new Columns("MEMBER", "RULES", "EDITION", "PARTITIONS", "LAG", "UNSENT", "EVENT TIME");
    for (ClusterStatus.Member member : cluster.members()) {
      members.add(
          member.name(),
          member.rules(),
          member.edition().substring(0, Math.min(EDITION_DIGITS, member.edition().length())),
          member.partitions(),
          member.lag(),
          member.unsent(),
          time(member.eventTime()));
    }
    terminal.out().println();
    members.print(terminal.out());
  }

  private static String time(long millis) {
    return millis == 0
        ? "none"
        : Instant.ofEpochMilli(millis).truncatedTo(ChronoUnit.SECONDS).toString();
  }
}
