package org.netverdict.app.situation;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.app.service.ServiceSettings;
import org.netverdict.connectors.state.StateFolder;
import org.netverdict.core.Address;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.state.State;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Clears a host, whether or not a service holds the state. */
@Command(
    name = "clear",
    description = "Sets a host back to good, forgets its attackers and ends its incident.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict situation clear 10.0.0.5 --reason \"reinstalled, ticket 4711\"",
      "  netverdict situation clear 10.0.0.5 --state state"
    })
public final class ClearCommand implements Callable<Integer> {
  private static final Duration PATIENCE = Duration.ofSeconds(15);
  private static final int LONGEST_REASON = 1000;

  @Parameters(paramLabel = "ADDRESS", description = "The host's IP address.")
  String address = "";

  @Option(names = "--reason", paramLabel = "TEXT", description = "Goes into the verdict.")
  String reason = "";

  @Option(
      names = "--state",
      paramLabel = "DIR",
      description = "Default: the configuration's state folder.")
  @Nullable Path state;

  @Mixin SiteFlags site = new SiteFlags();

  private final Terminal terminal;

  public ClearCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws InterruptedException {
    Address host = Address.tryParse(address.strip());
    if (host == null) {
      throw new UserError(Words.quoted(address) + " is not an IP address");
    }
    if (reason.length() > LONGEST_REASON) {
      throw new UserError("--reason may have " + LONGEST_REASON + " characters at most");
    }
    Configuration configuration = site.configuration();
    Path folder = state != null ? state : configuredFolder();
    if (!Files.isDirectory(folder)) {
      throw new UserError(
          "there is no state folder "
              + folder
              + "; name the one that \"run\" or \"analyze --state\" uses");
    }

    String standing;
    try (StateFolder stored = StateFolder.open(folder)) {
      if (configuration.isClustered()) {
        post(folder, host);
        terminal.out().println(host + " is cleared in the cluster when this member next runs.");
        return Exit.DONE;
      }
      standing = site.pipeline(configuration, State.on(stored)).profile(host).outcome("situation");
    } catch (StateFolder.InUse held) {
      return awaitService(post(folder, host), host);
    }
    if (standing.isEmpty()) {
      throw new UserError(
          "the state in "
              + folder
              + " knows no situation of "
              + host
              + "; check the address and the folder");
    }
    post(folder, host);
    terminal
        .out()
        .println(
            host
                + " was "
                + standing
                + " and is cleared. The next run on "
                + folder
                + " writes the verdict.");
    return Exit.DONE;
  }

  private Path configuredFolder() {
    if (site.configFile() == null) {
      throw new UserError("name the state folder with --state, or with state: in netverdict.yaml");
    }
    return ServiceSettings.stateFolder(site);
  }

  private Path post(Path folder, Address host) {
    return new ClearInbox(folder).post(host, Words.printable(reason));
  }

  private int awaitService(Path request, Address host) throws InterruptedException {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (Files.exists(request) && Instant.now().isBefore(deadline)) {
      Thread.sleep(100);
    }
    if (ClearInbox.takeRefusal(request)) {
      throw new UserError("the service knows no situation of " + host + "; check the address");
    }
    terminal
        .out()
        .println(
            Files.exists(request)
                ? "The state is busy; "
                    + host
                    + " is cleared as soon as its holder, or the next run, takes the request."
                : "The service has taken the request to clear " + host + ".");
    return Exit.DONE;
  }
}
