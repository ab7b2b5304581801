package org.netverdict.app.service;

import java.util.concurrent.Callable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.routes.input.InputSettings;
import org.netverdict.routes.service.MonitorRoutes;
import org.netverdict.routes.service.Service;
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
        settings
            .monitor()
            .ifPresent(address ->
                assembly.onClose(
                    MonitorRoutes.serve(assembly.routes(), address, service::status)::close));
        announce(settings);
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

  private void announce(ServiceSettings settings) {
    for (InputSettings input : settings.inputs()) {
      log("input " + input.name() + ": " + input.transport().describe());
    }
    settings.outputs().forEach(out -> log("output " + out.name() + ": " + out.kind()));
    if (settings.outputs().isEmpty()) {
      log("no output is configured, so verdicts are only counted");
    }
    settings.monitor().ifPresent(at -> log("http://" + at + "/health and /metrics"));
    log("running, with its state in " + settings.stateFolder());
  }

  private void log(String message) {
    message.lines().forEach(line -> terminal.err().println("netverdict: " + Words.printable(line)));
  }
}
