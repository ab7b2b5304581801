package org.netverdict.app.service;

import java.util.Optional;
import java.util.concurrent.Callable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.app.console.Console;
import org.netverdict.app.console.ConsoleSettings;
import org.netverdict.app.console.drafts.RuleFolder;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.routes.ListenAddress;
import org.netverdict.routes.input.InputSettings;
import org.netverdict.routes.service.MonitorRoutes;
import org.netverdict.routes.service.Service;
import org.netverdict.routes.web.WebApplication;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Runs the service. */
@Command(
    name = "run",
    description =
        "Follow the configured inputs and deliver verdicts to the outputs, until SIGTERM or"
            + " Ctrl-C.",
    footerHeading = "%nExamples:%n",
    footer = {"  netverdict run", "  netverdict run --config /etc/netverdict/netverdict.yaml"})
public final class RunCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin SiteFlags site = new SiteFlags();

  RunCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws InterruptedException {
    return run(() -> {});
  }

  /**
   * Runs a service until it is stopped, and returns the exit status. The task runs once it is up.
   */
  public static int serve(Terminal terminal, SiteFlags site, Runnable whenUp)
      throws InterruptedException {
    RunCommand command = new RunCommand(terminal);
    command.site = site;
    return command.run(whenUp);
  }

  private int run(Runnable whenUp) throws InterruptedException {
    ServiceSettings settings = ServiceSettings.read(site);
    settings.configuration().requireValid();
    if (settings.inputs().isEmpty() && settings.cluster().isEmpty()) {
      throw new UserError(ServiceSettings.file(site) + " has no inputs, so there is nothing to do");
    }
    try (StopSignal signal = new StopSignal();
        DeadThreadExit _ = new DeadThreadExit(this::log)) {
      try (Assembly assembly = new Assembly(settings, site, this::log)) {
        Service service = assembly.service();
        assembly.open();
        assembly.seat().ifPresent(seat -> log("cluster: " + seat));
        assembly.onClose(new StatusFile(settings.stateFolder(), service::status)::close);
        settings.monitor().ifPresent(address -> listen(address, settings, assembly));
        announce(settings);
        whenUp.run();
        signal.whenRaised(service::stop);
        service.run();
      } catch (UserError e) {
        terminal.error(String.valueOf(e.getMessage()));
        return Exit.FAILED;
      }
      terminal.error("stopped");
      signal.stoppedCleanly();
    }
    return Exit.DONE;
  }

  private void listen(ListenAddress address, ServiceSettings settings, Assembly assembly) {
    ConsoleSettings access = settings.console();
    Optional<String> withheld = access.withheldOn(address);
    WebApplication application =
        withheld.map(Console::withheld).orElseGet(() -> console(address, settings, assembly));
    assembly.onClose(
        MonitorRoutes.serve(
                assembly.routes(), address, access.tls(), assembly.service()::status, application)
            ::close);
    log((access.tls().isPresent() ? "https://" : "http://") + address + "/health and /metrics");
    log(
        withheld.orElse(
            "console: "
                + access.link(address)
                + (access.tokens().isEmpty()
                    ? "/; \"netverdict console\" prints the link that logs you in"
                    : "/")));
  }

  private WebApplication console(
      ListenAddress address, ServiceSettings settings, Assembly assembly) {
    Configuration configuration = settings.configuration();
    RuleFolder rules =
        new RuleFolder(
            site.rulesFolder(configuration),
            assembly.rules(),
            site.compiler(configuration),
            site.overrides(),
            site.models(configuration));
    Console console =
        new Console(
            settings.console(),
            address,
            configuration,
            assembly.service(),
            assembly.workflow(),
            rules,
            this::log);
    assembly.onClose(console::close);
    return console.application();
  }

  private void announce(ServiceSettings settings) {
    for (InputSettings input : settings.inputs()) {
      log("input " + input.name() + ": " + input.transport().describe());
    }
    settings.outputs().forEach(out -> log("output " + out.name() + ": " + out.kind()));
    if (settings.outputs().isEmpty()) {
      log("no output is configured, so verdicts are only counted");
    }
    log("running, with its state in " + settings.stateFolder());
  }

  private void log(String message) {
    message.lines().forEach(line -> terminal.err().println("netverdict: " + Words.printable(line)));
  }
}
