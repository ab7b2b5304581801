package org.netverdict.app.incident;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Terminal;
import org.netverdict.connectors.state.StateCodec;
import org.netverdict.core.Severity;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.incident.Change;
import org.netverdict.core.incident.Incident;
import org.netverdict.core.incident.IncidentDetail;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists and changes incidents, whether or not the service runs. */
@Command(
    name = "incidents",
    description = "List, acknowledge, assign, annotate and close incidents.",
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict incidents list",
      "  netverdict incidents show 3f9c2a7e --case",
      "  netverdict incidents close 3f9c2a7e --as false-positive --reason \"our own scanner\""
    })
public final class IncidentsCommand {
  private static final String ID = "The incident's id, or the start of it.";
  private static final String REASON = "Goes into the incident's history.";
  private static final int LISTED = 100;

  private final Terminal terminal;

  /** The options that say which incidents to list. */
  static final class Selection {
    @Option(names = "--all", description = "Closed ones too.")
    boolean all;

    @Option(
        names = "--status",
        paramLabel = "STATUS",
        description = "open, acknowledged or closed.")
    Incident.@Nullable Status status;

    @Option(
        names = "--min-severity",
        paramLabel = "LEVEL",
        description = "low, medium, high or critical.")
    Severity severity = Severity.LOW;

    @Option(names = "--analysis", paramLabel = "NAME", description = "Only those of this analysis.")
    String analysis = "";

    @Option(names = "--assignee", paramLabel = "NAME", description = "Only those of this person.")
    String assignee = "";

    @Option(names = "--host", paramLabel = "ADDRESS", description = "As subject or attacker.")
    String host = "";

    @Option(
        names = "--search",
        paramLabel = "WORDS",
        description = "In the message, rule or signatures.")
    String text = "";

    @Option(names = "--limit", paramLabel = "N", description = "Default: 100; with --json, all.")
    @Nullable Integer limit;

    @Option(names = "--json", description = "One JSON object a line.")
    boolean json;
  }

  IncidentsCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Command(
      name = "list",
      description = "List the incidents that are not closed, the worst first.",
      sortOptions = false,
      abbreviateSynopsis = true)
  void list(@Mixin Selection wanted, @Mixin WorkflowAccess access) throws IOException {
    int limit = Objects.requireNonNullElse(wanted.limit, wanted.json ? Integer.MAX_VALUE : LISTED);
    if (limit < 1) {
      throw new UserError("--limit must be at least 1");
    }
    access.print(
        new Request(
            Request.Verb.LIST_INCIDENTS,
            Map.of(
                "all", Boolean.toString(wanted.all),
                "status", wanted.status == null ? "" : wanted.status.name(),
                "severity", wanted.severity.name(),
                "analysis", wanted.analysis,
                "assignee", wanted.assignee,
                "host", wanted.host.strip(),
                "text", wanted.text,
                "limit", Integer.toString(limit),
                "json", Boolean.toString(wanted.json))),
        terminal);
  }

  @Command(
      name = "show",
      description = "Show an incident's verdicts, history, actions and raw events.")
  void show(
      @Parameters(paramLabel = "ID", description = ID) String id,
      @Option(names = "--case", description = "Tell the story of its whole case.")
          boolean wholeCase,
      @Option(names = "--json", description = "One JSON object.") boolean json,
      @Mixin WorkflowAccess access)
      throws IOException {
    access.print(
        new Request(
            Request.Verb.SHOW,
            Map.of("id", id, "case", Boolean.toString(wholeCase), "json", Boolean.toString(json))),
        terminal);
  }

  @Command(name = "ack", description = "Say that someone is working on an incident.")
  void acknowledge(
      @Parameters(paramLabel = "ID", description = ID) String id,
      @Option(names = "--reason", paramLabel = "TEXT", defaultValue = "", description = REASON)
          String reason,
      @Mixin WorkflowAccess access)
      throws IOException {
    access.change(Change.Kind.ACKNOWLEDGE, id, "", reason, terminal);
  }

  @Command(name = "assign", description = "Give an incident to someone.")
  void assign(
      @Parameters(paramLabel = "ID", description = ID) String id,
      @Parameters(paramLabel = "NAME", description = "With \"\", to nobody.") String name,
      @Option(names = "--reason", paramLabel = "TEXT", defaultValue = "", description = REASON)
          String reason,
      @Mixin WorkflowAccess access)
      throws IOException {
    access.change(Change.Kind.ASSIGN, id, name, reason, terminal);
  }

  @Command(name = "note", description = "Add a note to an incident.")
  void note(
      @Parameters(index = "0", paramLabel = "ID", description = ID) String id,
      @Parameters(index = "1..*", arity = "1..*", paramLabel = "TEXT", description = "The note.")
          List<String> words,
      @Mixin WorkflowAccess access)
      throws IOException {
    access.change(Change.Kind.NOTE, id, String.join(" ", words), "", terminal);
  }

  @Command(
      name = "close",
      description =
          "Close an incident, and lift its blocks. For a false positive, draft an exception.")
  void close(
      @Parameters(paramLabel = "ID", description = ID) String id,
      @Option(
              names = "--as",
              required = true,
              paramLabel = "HOW",
              description = "resolved or false-positive.")
          String how,
      @Option(names = "--reason", required = true, paramLabel = "TEXT", description = REASON)
          String reason,
      @Mixin WorkflowAccess access)
      throws IOException {
    Change.Kind kind =
        switch (how.strip().toLowerCase(Locale.ROOT).replaceAll("[_ ]", "-")) {
          case "resolved" -> Change.Kind.CLOSE_RESOLVED;
          case "false-positive" -> Change.Kind.CLOSE_FALSE_POSITIVE;
          default ->
              throw new UserError(
                  "--as takes resolved or false-positive, not " + Words.quoted(how));
        };
    access.change(kind, id, "", reason, terminal);
    if (kind == Change.Kind.CLOSE_FALSE_POSITIVE && !access.isDeferred()) {
      try {
        new DraftReview(access, terminal).show(detail(id, access), false);
      } catch (UserError e) {
        terminal.error("no exception was drafted: " + e.getMessage());
      }
    }
  }

  @Command(name = "reopen", description = "Open a closed incident again, and withdraw its label.")
  void reopen(
      @Parameters(paramLabel = "ID", description = ID) String id,
      @Option(names = "--reason", paramLabel = "TEXT", defaultValue = "", description = REASON)
          String reason,
      @Mixin WorkflowAccess access)
      throws IOException {
    access.change(Change.Kind.REOPEN, id, "", reason, terminal);
  }

  @Command(
      name = "exception",
      description = "Show the exception and test that are drafted for a false positive.")
  void exception(
      @Parameters(paramLabel = "ID", description = ID) String id,
      @Option(names = "--apply", description = "Write them to the rules folder.") boolean apply,
      @Mixin WorkflowAccess access)
      throws IOException {
    new DraftReview(access, terminal).show(detail(id, access), apply);
  }

  private static IncidentDetail detail(String id, WorkflowAccess access) throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    access.ask(new Request(Request.Verb.DETAIL, Map.of("id", id)), stored);
    return StateCodec.decode(stored.toByteArray(), IncidentDetail.class);
  }
}
