package org.netverdict.app.scan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.netverdict.app.config.ScanSettings;
import org.netverdict.core.Address;
import org.netverdict.core.UserError;
import org.netverdict.core.config.Section;
import org.netverdict.core.output.Deadline;
import org.netverdict.core.playbook.PlannedAction;
import org.netverdict.core.playbook.Responder;
import org.netverdict.core.rule.Phase;

/** Scans a host for a playbook, and leaves the report in a folder that an input can read. */
public final class NmapResponder implements Responder.Receiver {
  private static final Duration LONGEST = Duration.ofMinutes(10);

  private final Path folder;
  private final ScanSettings scan;

  public NmapResponder(Section settings, ScanSettings scan) {
    this.folder = settings.path("nmap").orElse(settings.folder());
    this.scan = scan;
    if (scan.networks().isEmpty()) {
      settings.problem("nmap", "list the networks that are yours to probe under scan.networks");
    }
  }

  @Override
  public String check() throws IOException {
    if (Files.exists(folder) && !(Files.isDirectory(folder) && Files.isWritable(folder))) {
      throw new IOException("cannot write reports to " + folder);
    }
    return "reports go to " + folder + "; nothing was scanned";
  }

  @Override
  public String send(Phase phase, PlannedAction planned, Map<String, String> values)
      throws IOException {
    Address host = Address.parse(planned.action().target());
    if (!scan.permits(host)) {
      throw new Refusal(host + " is not among the networks that may be probed (scan.networks)");
    }
    String name = "playbook-" + planned.id() + ".xml";
    if (Files.exists(folder.resolve(name))) {
      return name;
    }
    try {
      return Deadline.within(
          LONGEST,
          () -> {
            new Nmap(scan)
                .rescan(
                    List.of(host),
                    report -> {
                      Path hidden =
                          Files.copy(
                              report,
                              Files.createDirectories(folder).resolve("." + name),
                              StandardCopyOption.REPLACE_EXISTING);
                      Files.move(hidden, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
                    });
            return name;
          });
    } catch (IOException | UserError e) {
      // Each further try would send the host more probes.
      throw new Refusal(String.valueOf(e.getMessage()));
    }
  }
}
