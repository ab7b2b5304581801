package org.netverdict.app.setup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.ServerSettings;
import org.netverdict.connectors.elasticsearch.ElasticsearchClient;
import org.netverdict.connectors.elasticsearch.IndexTemplate;
import org.netverdict.connectors.elasticsearch.Retention;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.config.Section;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** Installs the index templates and their retention. */
@Command(
    name = "elasticsearch",
    description =
        "Install the index templates, and retention where the cluster has lifecycle management.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict setup elasticsearch --elasticsearch http://127.0.0.1:9200",
      "  netverdict setup elasticsearch --config netverdict.yaml --keep-verdicts 730"
    })
final class ElasticsearchCommand implements Callable<Integer> {
  private static final int VERDICT_DAYS = 365;
  private static final int SERIES_DAYS = 90;
  private static final int MOST_DAYS = 36_500;

  private final Terminal terminal;

  @Option(
      names = "--elasticsearch",
      paramLabel = "URL",
      description = {
        "Default: the clusters among the configuration's outputs.",
        ServerSettings.ELASTICSEARCH_HELP
      })
  @Nullable String url;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "Default: netverdict.yaml in the working folder, if there.")
  @Nullable Path config;

  @Option(
      names = "--keep-verdicts",
      paramLabel = "DAYS",
      description = "0 is for ever. Default: the installed policy, else " + VERDICT_DAYS + ".")
  @Nullable Integer verdictDays;

  @Option(
      names = "--keep-series",
      paramLabel = "DAYS",
      description =
          "The same for chart points. Default: the installed policy, else " + SERIES_DAYS + ".")
  @Nullable Integer seriesDays;

  @Option(names = "--dry-run", description = "Print the requests, and send nothing.")
  boolean dryRun;

  ElasticsearchCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    List<Retention> families =
        List.of(
            retention(IndexTemplate.VERDICTS, verdictDays, VERDICT_DAYS),
            retention(IndexTemplate.SERIES, seriesDays, SERIES_DAYS));
    List<ElasticsearchClient> clusters =
        url == null ? configured() : List.of(ServerSettings.elasticsearch(url));
    if (dryRun) {
      clusters.forEach(cluster -> terminal.out().println("# Would send to " + cluster));
      for (Retention family : families) {
        show(family.path(), family.policy());
        show(family.template().mappingPath(), family.template().mapping());
        show(family.template().path(), family.template().definition(true));
      }
      show(IndexTemplate.INCIDENTS.path(), IndexTemplate.INCIDENTS.definition(false));
      return Exit.DONE;
    }
    if (clusters.isEmpty()) {
      throw new UserError(
          "name the cluster with --elasticsearch URL, or as an output in netverdict.yaml");
    }
    int status = Exit.DONE;
    for (ElasticsearchClient cluster : clusters) {
      try (cluster) {
        for (Retention family : families) {
          status = Math.max(status, install(family, cluster));
        }
        IndexTemplate.INCIDENTS.install(cluster, false);
        terminal
            .out()
            .println(
                "Installed the template "
                    + IndexTemplate.INCIDENTS.family()
                    + " in "
                    + cluster
                    + ".");
      }
    }
    return status;
  }

  private void show(String path, JsonNode body) {
    terminal.out().println("PUT " + path + "\n" + body.toPrettyString());
  }

  private int install(Retention family, ElasticsearchClient cluster) throws IOException {
    Retention.PolicyResult result = family.install(cluster);
    String retention =
        switch (result) {
          case INSTALLED ->
              "New indices are kept for "
                  + (family.days() == 0 ? "ever." : Words.count(family.days(), "day") + ".");
          case KEPT -> "Its lifecycle policy was left as it is.";
          case UNSUPPORTED -> "No retention: the cluster has no index lifecycle management.";
          case FORBIDDEN -> "Retention was not set: this user lacks the manage_ilm privilege.";
        };
    terminal
        .out()
        .println(
            "Installed the template "
                + family.template().family()
                + " in "
                + cluster
                + ". "
                + retention);
    boolean missed =
        result == Retention.PolicyResult.FORBIDDEN
            || (result == Retention.PolicyResult.UNSUPPORTED && family.replacing());
    return missed ? Exit.PARTLY : Exit.DONE;
  }

  private static Retention retention(IndexTemplate template, @Nullable Integer days, int usual) {
    if (days != null && (days < 0 || days > MOST_DAYS)) {
      throw new UserError(
          "cannot keep indices for " + days + " days; give 1 to " + MOST_DAYS + ", or 0 for ever");
    }
    return new Retention(template, days == null ? usual : days, days != null);
  }

  private List<ElasticsearchClient> configured() {
    if (config == null && !Files.exists(Configuration.DEFAULT_FILE)) {
      return List.of();
    }
    Configuration configuration =
        Configuration.forService(config == null ? Configuration.DEFAULT_FILE : config);
    Section outputs = configuration.settings().section("outputs");
    List<ElasticsearchClient> clusters = new ArrayList<>();
    for (String name : outputs.keys()) {
      Section output = outputs.section(name);
      Stream.of("elasticsearch", "opensearch")
          .filter(output::has)
          .forEach(key -> clusters.add(new ElasticsearchClient(key, output)));
    }
    configuration.problems().throwIfAny();
    return List.copyOf(clusters);
  }
}
