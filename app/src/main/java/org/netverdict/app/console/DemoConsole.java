package org.netverdict.app.console;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.app.service.RunCommand;
import org.netverdict.connectors.state.StateFolder;
import org.netverdict.core.UserError;
import picocli.CommandLine;

/** A service on the sample incident, whose one playbook blocks into a file that nothing reads. */
public final class DemoConsole {
  private static final int USUAL_PORT = 8650;
  private static final String CONFIGURATION =
      """
      # "netverdict demo --console" writes this anew at each start, and forgets the state.
      http: 127.0.0.1:%d
      state: state
      rules: rules
      assets:
        - {address: 10.0.0.5, name: shop, mission_ports: [443], criticality: high}
      inputs:
        samples: {directory: events, timezone: UTC}
      outputs:
        local: {file: state/verdicts.ndjson}
      responders:
        edge: {blocklist: state/blocked.txt}
      workflow: {oldest_verdict: 36500d}
      """;
  private static final Map<String, String> RULES =
      Map.of(
          "playbooks.yaml",
          """
          - name: Cut off the attacker
            when: {analysis: situation, outcome: compromised}
            steps: [{block: attackers, with: edge, for: 24h}]
          """,
          "services.csv",
          """
          rule,when destinationPort,when countLastMinute,outcome,severity,message
          Database is hammered,3306|5432,>= 10,db_burst,critical,{count_last_minute} alerts on database {subject}
          Web server is hammered,80|443,>= 100,web_burst,medium,{count_last_minute} alerts on web server {subject}
          """,
          "ssh.drl",
          """
          rule "Burst of SSH alerts on one host"
          when
              $alerts : AlertGroup(destinationPort == 22, countLastMinute >= 20)
          then
              verdicts.raise("ssh_burst", $alerts).severity(HIGH).message("Many SSH alerts in one minute");
          end
          """);

  private DemoConsole() {}

  /** Serves until it is stopped, and returns the exit status. The folder's rules are kept. */
  public static int run(Terminal terminal, Path folder, List<String> samples, SiteFlags given)
      throws IOException, InterruptedException {
    if (Files.exists(folder.resolve("state")) && StateFolder.isInUse(folder.resolve("state"))) {
      throw new UserError("a demo is running in " + folder + "; stop it first");
    }
    delete(folder.resolve("state"));
    delete(folder.resolve("events"));
    Path events = Files.createDirectories(folder.resolve("events"));
    for (String sample : samples) {
      Files.copy(
          Path.of(sample),
          events.resolve(Path.of(sample).getFileName()),
          StandardCopyOption.COPY_ATTRIBUTES);
    }
    if (!Files.exists(folder.resolve("rules"))) {
      Path rules = Files.createDirectory(folder.resolve("rules"));
      for (Map.Entry<String, String> file : RULES.entrySet()) {
        Files.writeString(rules.resolve(file.getKey()), file.getValue());
      }
    }
    Path file =
        Files.writeString(
            folder.resolve("netverdict.yaml"),
            CONFIGURATION.replace("%d", Integer.toString(freePort())));
    SiteFlags site = CommandLine.populateCommand(new SiteFlags(), "--config", file.toString());
    site.overrides().putAll(given.overrides());
    return RunCommand.serve(
        terminal,
        site,
        () -> {
          terminal
              .out()
              .println("Open this link; Ctrl-C ends the demo.\n" + ConsoleCommand.link(site));
          terminal.out().flush();
        });
  }

  private static int freePort() throws IOException {
    try (ServerSocket usual = new ServerSocket(USUAL_PORT, 1, InetAddress.getLoopbackAddress())) {
      return usual.getLocalPort();
    } catch (IOException _) {
      try (ServerSocket any = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        return any.getLocalPort();
      }
    }
  }

  private static void delete(Path tree) throws IOException {
    if (Files.exists(tree)) {
      try (Stream<Path> paths = Files.walk(tree)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }
}
