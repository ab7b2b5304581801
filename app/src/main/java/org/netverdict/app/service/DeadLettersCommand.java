package org.netverdict.app.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.connectors.json.Document;
import org.netverdict.connectors.json.VerdictDocument;
import org.netverdict.connectors.state.DeadLetterFolder;
import org.netverdict.connectors.state.StateFolder;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.output.DeadLetter;
import org.netverdict.routes.service.Status;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists and replays what the service could not read or deliver. */
@Command(
    name = "dead-letters",
    description = "List or replay what could not be read or delivered.",
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict dead-letters list",
      "  netverdict dead-letters list --json | jq -r .content",
      "  netverdict dead-letters replay elastic"
    })
public final class DeadLettersCommand {
  private static final String CHOICE =
      "Only the letters with these ids, or of these inputs and outputs. Default: all.";

  private final Terminal terminal;

  DeadLettersCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Command(name = "list", description = "Print each dead letter with its reason, oldest first.")
  int list(
      @Mixin SiteFlags site,
      @Option(names = "--json", description = "One JSON object a line, with the whole content.")
          boolean json,
      @Parameters(paramLabel = "ID|NAME", description = CHOICE) @Nullable List<String> names)
      throws IOException {
    AtomicLong count = new AtomicLong();
    new DeadLetterFolder(ServiceSettings.stateFolder(site), terminal::error)
        .forEach(letter -> {
          if (isChosen(letter, names)) {
            count.incrementAndGet();
            terminal.out().println(json ? asJson(letter) : asLine(letter));
          }
        });
    terminal.err().println(Words.count(count.get(), "dead letter") + ".");
    return Exit.DONE;
  }

  @Command(
      name = "replay",
      description = "Try dead letters again. One that fails again becomes a dead letter again.")
  int replay(
      @Mixin SiteFlags site,
      @Parameters(paramLabel = "ID|NAME", description = CHOICE) @Nullable List<String> names)
      throws IOException {
    Path folder = ServiceSettings.stateFolder(site);
    boolean running = StateFolder.isInUse(folder);
    ServiceSettings settings = running ? null : ServiceSettings.read(site);
    if (settings != null) {
      settings.configuration().requireValid();
    }
    DeadLetterFolder letters = new DeadLetterFolder(folder, terminal::error);
    String count =
        Words.count(letters.requestReplay(letter -> isChosen(letter, names)), "dead letter");
    if (!letters.hasRequests()) {
      terminal.out().println("There is no " + (names == null ? "" : "such ") + "dead letter.");
      return names == null ? Exit.DONE : Exit.FAILED;
    }
    if (settings == null) {
      terminal.out().println("Handed " + count + " to the running service.");
      return Exit.DONE;
    }
    try (Assembly assembly = new Assembly(settings, site, terminal::error)) {
      assembly.service().replayOnly();
      Status status = assembly.service().status();
      long failed =
          status.inputs().stream().mapToLong(Status.OfInput::rejected).sum()
              + status.outputs().stream().mapToLong(Status.OfOutput::refused).sum();
      long waiting = status.outputs().stream().mapToLong(Status.OfOutput::waiting).sum();
      terminal
          .out()
          .println(
              "Replayed %s; %d failed again%s."
                  .formatted(
                      count,
                      failed,
                      waiting == 0 ? "" : ", and " + waiting + " wait for the next \"run\""));
      return failed + waiting == 0 ? Exit.DONE : Exit.PARTLY;
    }
  }

  private static boolean isChosen(DeadLetter letter, @Nullable List<String> names) {
    return names == null || names.contains(letter.origin()) || names.contains(letter.id());
  }

  private static String asLine(DeadLetter letter) {
    Verdict verdict = letter.verdict();
    String content = verdict != null ? verdict.message() : new String(letter.content(), UTF_8);
    return Words.printable(
        "%s  %s  %s %s  %s: %s%s"
            .formatted(
                letter.id(),
                letter.time().truncatedTo(ChronoUnit.SECONDS),
                verdict != null ? "output" : "input",
                letter.origin(),
                verdict != null ? "verdict " + verdict.id() : letter.place(),
                letter.reason(),
                content.isEmpty() ? "" : "  " + Words.quoted(content.strip())));
  }

  private static String asJson(DeadLetter letter) {
    Verdict verdict = letter.verdict();
    Document document = new Document();
    document.put("id", letter.id());
    document.put("@timestamp", letter.time());
    document.put(verdict != null ? "output" : "input", letter.origin());
    document.put("place", letter.place());
    document.put("reason", letter.reason());
    document.put("content", new String(letter.content(), UTF_8));
    document.put("content_base64", Base64.getEncoder().encodeToString(letter.content()));
    document.put("verdict", verdict != null ? VerdictDocument.of(verdict) : null);
    return new String(document.toBytes(), UTF_8);
  }
}
