package org.netverdict.app.console;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.app.service.ServiceSettings;
import org.netverdict.core.UserError;
import org.netverdict.core.config.Section;
import org.netverdict.routes.ListenAddress;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Prints the way into the console. */
@Command(
    name = "console",
    description =
        "Print the link to the console of the running service. With no users, the link logs you"
            + " in.",
    footerHeading = "%nExample:%n",
    footer = "  netverdict console --config /etc/netverdict/netverdict.yaml")
public final class ConsoleCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin SiteFlags site = new SiteFlags();

  ConsoleCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    terminal.out().println(link(site));
    return Exit.DONE;
  }

  /** Returns the link, for which no secret of the configuration need be set. */
  static String link(SiteFlags site) {
    Path stateFolder = ServiceSettings.stateFolder(site);
    Section settings = Configuration.forService(requireNonNull(site.configFile())).settings();
    ListenAddress address =
        settings
            .get("http", ListenAddress::parse)
            .orElseThrow(() ->
                new UserError(
                    "there is no console; add \"http: 127.0.0.1:8650\" to " + site.configFile()));
    ConsoleSettings console = ConsoleSettings.from(settings);
    Optional<String> withheld = console.withheldOn(address);
    if (withheld.isPresent()) {
      throw new UserError(withheld.get());
    }
    if (!settings.section("users").keys().isEmpty()) {
      return console.link(address) + "/";
    }
    Path token = OwnerToken.file(stateFolder);
    if (Files.notExists(token)) {
      throw new UserError("there is no token yet; \"netverdict run\" makes it at its first start");
    }
    // A browser sends what follows the sign to no server, so it reaches no log.
    return console.link(address) + "/#token=" + OwnerToken.readOrMake(stateFolder);
  }
}
