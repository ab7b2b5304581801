package org.netverdict.app.incident;

import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Terminal;
import org.netverdict.core.incident.Action;
import org.netverdict.core.incident.Change;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists and decides on what playbooks do, whether or not the service runs. */
@Command(
    name = "actions",
    description = "List, approve, reject and undo what playbooks do.",
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict actions list --status proposed",
      "  netverdict actions approve 7be01c44"
    })
public final class ActionsCommand {
  private final Terminal terminal;

  /** An action, and why someone decides on it. */
  static final class Decided {
    @Parameters(paramLabel = "ID", description = "The action's id, or the start of it.")
    String id = "";

    @Option(
        names = "--reason",
        paramLabel = "TEXT",
        description = "Goes into the action's history.")
    String reason = "";

    @Mixin WorkflowAccess access = new WorkflowAccess();
  }

  ActionsCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Command(name = "list", description = "List the actions, the newest first.")
  void list(
      @Option(
              names = "--status",
              paramLabel = "STATUS",
              description = "Only these, such as proposed or active.")
          Action.@Nullable Status status,
      @Option(names = "--all", description = "Whatever their status, which is the default.")
          boolean all,
      @Option(names = "--json", description = "One JSON object a line.") boolean json,
      @Mixin WorkflowAccess access)
      throws IOException {
    access.print(
        new Request(
            Request.Verb.LIST_ACTIONS,
            Map.of(
                "status",
                status == null || all ? "" : status.name(),
                "json",
                Boolean.toString(json))),
        terminal);
  }

  @Command(name = "approve", description = "Let a proposed action go ahead.")
  void approve(@Mixin Decided action) throws IOException {
    action.access.change(Change.Kind.APPROVE, action.id, "", action.reason, terminal);
  }

  @Command(name = "reject", description = "Turn a proposed action down.")
  void reject(@Mixin Decided action) throws IOException {
    action.access.change(Change.Kind.REJECT, action.id, "", action.reason, terminal);
  }

  @Command(name = "undo", description = "Lift an active block now.")
  void undo(@Mixin Decided action) throws IOException {
    action.access.change(Change.Kind.UNDO, action.id, "", action.reason, terminal);
  }
}
