package org.netverdict.app.incident;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.app.service.ServiceSettings;
import org.netverdict.connectors.state.StateFolder;
import org.netverdict.core.UserError;
import org.netverdict.core.incident.Change;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Puts a command's request to the running service or, if there is none, to its state folder. */
final class WorkflowAccess {
  private static final int MOST_TRIES = 100;

  @Mixin SiteFlags site = new SiteFlags();

  @Option(
      names = "--state",
      paramLabel = "DIR",
      description = "Default: the configuration's state folder.")
  @Nullable Path state;

  private @Nullable Configuration configuration;
  private boolean stopped;

  Configuration configuration() {
    if (configuration == null) {
      configuration = site.configuration();
    }
    return configuration;
  }

  /** Writes the answer to standard output. */
  void print(Request request, Terminal terminal) throws IOException {
    boolean listing =
        request.verb() == Request.Verb.LIST_INCIDENTS
            || request.verb() == Request.Verb.LIST_ACTIONS;
    if (listing && state == null && !isUsed(folder())) {
      terminal.error(unused(folder()));
    } else {
      ask(request, terminal.bytes());
    }
  }

  /** Makes a change in the name of the user, and prints what came of it. */
  void change(Change.Kind kind, String id, String text, String reason, Terminal terminal)
      throws IOException {
    String who =
        Objects.requireNonNullElse(System.getenv("SUDO_USER"), System.getProperty("user.name"));
    Change change = new Change(kind, id, text, who, Instant.now(), reason);
    change.check();
    print(Request.of(change), terminal);
    if (stopped && configuration().isClustered()) {
      terminal.error(
          "that is as this member last saw it; the change goes to the cluster when the member next"
              + " runs");
    } else if (stopped && kind == Change.Kind.APPROVE) {
      terminal.error(
          "the service is not running; until it does, only nftables lifts a block when its time is"
              + " up");
    }
  }

  /** Tells whether the last request was only put by for a cluster. */
  boolean isDeferred() {
    return stopped && configuration().isClustered();
  }

  void ask(Request request, OutputStream out) throws IOException {
    Path folder = folder();
    if (!isUsed(folder)) {
      throw new UserError(unused(folder));
    }
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      if (RequestFolder.ask(folder, request, out)) {
        return;
      }
      try {
        out.write(answerHere(request, folder));
        return;
      } catch (StateFolder.InUse _) {
        LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
      }
    }
    throw new UserError("the state folder " + folder + " is busy; try again");
  }

  /**
   * The folder is let go before anything is printed, since a pager may hold the output for long.
   */
  private byte[] answerHere(Request request, Path folder) throws IOException {
    try (StateFolder storage = CommandTurns.openBriefly(folder)) {
      stopped = true;
      ByteArrayOutputStream answer = new ByteArrayOutputStream();
      new Answers(
              new StoppedWorkflow(configuration(), site.configFile(), folder, storage).workflow(),
              Duration.ZERO)
          .answer(request, answer);
      return answer.toByteArray();
    }
  }

  private Path folder() {
    if (state == null && site.configFile() == null) {
      throw new UserError(
          "there is no netverdict.yaml here; name one with --config, or a state folder with"
              + " --state");
    }
    return state != null ? state : ServiceSettings.stateFolder(configuration());
  }

  private static boolean isUsed(Path folder) {
    return Files.exists(folder.resolve("lock"));
  }

  private static String unused(Path folder) {
    return "there is no state in "
        + folder
        + " yet; \"netverdict run\" and \"analyze --state\" keep incidents there";
  }
}
