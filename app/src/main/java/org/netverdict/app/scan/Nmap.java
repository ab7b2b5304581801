package org.netverdict.app.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.netverdict.app.config.ScanSettings;
import org.netverdict.core.Address;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;

/** Runs the installed Nmap, with no shell, and only against addresses that the settings permit. */
final class Nmap {
  /** Takes an XML report, which is deleted when the call returns. */
  interface Reports {
    void accept(Path report) throws IOException;
  }

  private final ScanSettings settings;

  Nmap(ScanSettings settings) {
    this.settings = settings;
  }

  /** Blocks until the scan is over, and throws {@link UserError} if it cannot run. */
  void scan(List<Address> targets, List<String> options, Reports reports) {
    for (Address target : targets) {
      if (!settings.permits(target)) {
        throw new IllegalArgumentException(target + " may not be probed");
      }
    }
    // One run takes one address family.
    for (List<Address> family :
        targets.stream().collect(Collectors.partitioningBy(Address::isV4)).values()) {
      if (!family.isEmpty()) {
        scanFamily(family, options, reports);
      }
    }
  }

  /**
   * Scans the ports that the settings name for a rescan, by SYN or, without privilege, by
   * connecting.
   */
  void rescan(List<Address> targets, Reports reports) {
    List<String> options =
        new ArrayList<>(
            List.of("--max-retries", "2", "--max-rate", Integer.toString(settings.rescanRate())));
    options.addAll(settings.ports().isEmpty() ? List.of("-F") : List.of("-p", settings.ports()));
    scan(targets, options, reports);
  }

  private void scanFamily(List<Address> targets, List<String> options, Reports reports) {
    try {
      Path folder = Files.createTempDirectory("netverdict-nmap");
      Path list = folder.resolve("targets");
      Path report = folder.resolve("nmap.xml");
      Path errors = folder.resolve("errors");
      List<Path> payloads =
          List.of(folder.resolve("nmap-payloads"), folder.resolve("nmap-service-probes"));
      try {
        Files.write(list, targets.stream().map(Address::toString).toList());
        // With -v, a host that fails ARP is reported as down and not left out.
        List<String> command =
            new ArrayList<>(
                List.of(
                    settings.nmap(),
                    "-n",
                    "-Pn",
                    "-v",
                    "-iL",
                    list.toString(),
                    "-oX",
                    report.toString()));
        command.addAll(options);
        if (options.contains("--data")) {
          // Nmap would send the data once for each payload of its own, so it is shown none.
          for (Path file : payloads) {
            Files.createFile(file);
          }
          command.addAll(List.of("--datadir", folder.toString()));
        }
        if (!targets.get(0).isV4()) {
          command.add("-6");
        }
        run(command, errors);
        reports.accept(report);
      } finally {
        for (Path file : List.of(list, report, errors, payloads.get(0), payloads.get(1), folder)) {
          Files.deleteIfExists(file);
        }
      }
    } catch (IOException e) {
      throw UserError.cannot("run Nmap", e);
    }
  }

  private void run(List<String> command, Path errors) throws IOException {
    Process process;
    try {
      process =
          new ProcessBuilder(command)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .redirectError(errors.toFile())
              .start();
    } catch (IOException e) {
      throw new UserError(
          "cannot start "
              + Words.quoted(settings.nmap())
              + "; install Nmap, or give its path as scan.nmap",
          e);
    }
    Thread waiter = Thread.currentThread();
    Thread stopper =
        new Thread(() -> {
          waiter.interrupt();
          process.destroy();
        });
    Runtime.getRuntime().addShutdownHook(stopper);
    try {
      process.getOutputStream().close();
      if (process.waitFor() != 0) {
        throw new UserError(explain(new String(Files.readAllBytes(errors), UTF_8).strip()));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UserError("the scan was interrupted", e);
    } finally {
      process.destroy();
      forget(stopper);
    }
  }

  private static void forget(Thread stopper) {
    try {
      Runtime.getRuntime().removeShutdownHook(stopper);
    } catch (IllegalStateException expected) {
      // The process is ending, and the hook has stopped Nmap.
    }
  }

  private static String explain(String errors) {
    if (errors.contains("root privileges")
        || errors.contains("not permitted")
        || errors.contains("Failed to open device")) {
      return "Nmap needs raw sockets for these probes: run as root, or give nmap the capability"
          + " cap_net_raw and set NMAP_PRIVILEGED=1";
    }
    return "Nmap failed: "
        + errors
            .lines()
            .filter(line -> !line.equals("QUITTING!"))
            .reduce((first, second) -> second)
            .orElse("it gave no reason");
  }
}
