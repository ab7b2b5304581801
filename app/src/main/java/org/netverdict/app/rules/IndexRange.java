package org.netverdict.app.rules;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.config.ServerSettings;
import org.netverdict.connectors.elasticsearch.IndexPages;
import org.netverdict.core.UserError;
import org.netverdict.core.format.PolledSource;
import picocli.CommandLine.Option;

/** The options that name a time range of an Elasticsearch index as input. */
final class IndexRange {
  @Option(
      names = "--elasticsearch",
      paramLabel = "URL",
      description =
          "Replay events from this server. Nothing is written to it. "
              + ServerSettings.ELASTICSEARCH_HELP)
  @Nullable String url;

  @Option(
      names = "--index",
      paramLabel = "PATTERN",
      description = "The index that holds the sensors' events.")
  String index = "";

  @Option(
      names = {"--from", "--since"},
      paramLabel = "TIME",
      description = "Such as 2027-01-02 or now-7d. Default: now-1d.")
  String from = "now-1d";

  @Option(
      names = {"--to", "--until"},
      paramLabel = "TIME",
      description = "Default: now.")
  String to = "now";

  @Option(names = "--time-field", paramLabel = "FIELD", description = "Default: @timestamp.")
  String timeField = "@timestamp";

  @Option(
      names = "--query",
      paramLabel = "TEXT",
      description = "Only the documents that match this Lucene query.")
  String query = "";

  /** Copies the range to a file, one document a line, for the ordinary readers. */
  void copyTo(Path file) throws IOException {
    Map<String, String> settings =
        Map.of(
            "elasticsearch",
            requireNonNull(url),
            "index",
            index,
            "time_field",
            timeField,
            "since",
            from,
            "until",
            to,
            "query",
            query);
    try (PolledSource pages = ServerSettings.read(settings, "NETVERDICT_ES_", IndexPages::new);
        OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      PolledSource.Page page = new PolledSource.Page(List.of(), List.of(), "", true);
      while (page.more()) {
        page = pages.next(page.cursor());
        for (byte[] document : page.messages()) {
          out.write(document);
          out.write('\n');
        }
      }
    }
    if (Files.size(file) == 0) {
      throw new UserError(
          "the index "
              + index
              + " has no documents from "
              + from
              + " to "
              + to
              + "; check --index, --from and --to");
    }
  }
}
