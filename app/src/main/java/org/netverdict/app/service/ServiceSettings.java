package org.netverdict.app.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import org.netverdict.app.cluster.Role;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.app.console.ConsoleSettings;
import org.netverdict.app.incident.Responders;
import org.netverdict.app.incident.WorkflowWiring;
import org.netverdict.connectors.json.VerdictDocument;
import org.netverdict.core.UserError;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;
import org.netverdict.core.incident.IncidentIndex;
import org.netverdict.core.output.OutputType;
import org.netverdict.routes.ListenAddress;
import org.netverdict.routes.delivery.OutputSettings;
import org.netverdict.routes.delivery.SiteRoutes;
import org.netverdict.routes.input.InputSettings;
import org.netverdict.routes.workflow.ResponderSettings;

/**
 * The whole configuration, as the service reads it. Nothing has been opened.
 *
 * @param inputs those that this process reads
 * @param monitor where the console, /health and /metrics are served
 */
public record ServiceSettings(
    Configuration configuration,
    List<InputSettings> inputs,
    List<OutputSettings> outputs,
    List<ResponderSettings> responders,
    Map<String, IncidentIndex> incidentIndices,
    Optional<ListenAddress> monitor,
    ConsoleSettings console,
    Duration mergeWait,
    Optional<Role> cluster) {
  private static final Duration MERGE_WAIT = Duration.ofMillis(400);

  /** Reads the file. Mistakes are in the configuration's problems, for the caller to raise. */
  static ServiceSettings read(SiteFlags flags) {
    Configuration configuration = Configuration.forService(file(flags));
    Section settings = configuration.settings();
    Clashes.report(settings);
    List<OutputType> types = new ArrayList<>();
    ServiceLoader.load(OutputType.class).forEach(types::add);
    types.add(new SiteRoutes(verdict -> new String(VerdictDocument.of(verdict).toBytes(), UTF_8)));
    Optional<Role> cluster = Role.from(configuration);
    return new ServiceSettings(
        configuration,
        InputSettings.all(settings.section("inputs")).stream()
            .filter(input -> cluster.stream().allMatch(role -> role.reads(input.name())))
            .toList(),
        OutputSettings.all(settings.section("outputs"), types),
        Responders.all(configuration),
        WorkflowWiring.indices(settings.section("outputs")),
        settings.get("http", ListenAddress::parse),
        ConsoleSettings.from(settings),
        settings.get("merge_wait", Values::duration).orElse(MERGE_WAIT),
        cluster);
  }

  /** Returns the state folder without reading the service's keys, whose secrets may not be set. */
  public static Path stateFolder(SiteFlags flags) {
    return stateFolder(Configuration.forFiles(file(flags)));
  }

  Path stateFolder() {
    return stateFolder(configuration);
  }

  public static Path stateFolder(Configuration configuration) {
    return configuration.state().orElse(configuration.settings().folder().resolve("state"));
  }

  static Path file(SiteFlags flags) {
    Path file = flags.configFile();
    if (file == null) {
      throw new UserError(
          "there is no netverdict.yaml here; name one with --config, or write one with \"netverdict"
              + " init .\"");
    }
    return file;
  }
}
