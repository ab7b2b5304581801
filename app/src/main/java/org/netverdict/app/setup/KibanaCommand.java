package org.netverdict.app.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.ServerSettings;
import org.netverdict.connectors.kibana.Kibana;
import org.netverdict.core.UserError;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** Imports the files of {@code deploy/kibana}. */
@Command(
    name = "kibana",
    description = "Import the data views and dashboards, replacing earlier imports of them.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict setup kibana --kibana http://127.0.0.1:5601",
      "  netverdict setup kibana --kibana https://kibana:5601 --space soc --detection-rule"
    })
final class KibanaCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Option(
      names = "--kibana",
      paramLabel = "URL",
      description =
          "The login is read from NETVERDICT_KIBANA_API_KEY, or _USERNAME and _PASSWORD; the CA"
              + " from NETVERDICT_KIBANA_CA_FILE or _CA_FINGERPRINT.")
  @Nullable String url;

  @Option(names = "--space", paramLabel = "ID", description = "The space to import into.")
  String space = "";

  @Option(
      names = "--detection-rule",
      description = "Also import the rule that turns verdicts into Elastic Security alerts.")
  boolean detectionRule;

  @Option(names = "--dry-run", description = "List what would be imported, and send nothing.")
  boolean dryRun;

  KibanaCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Kibana kibana =
        url == null
            ? null
            : ServerSettings.read(
                Map.of("kibana", url, "space", space), "NETVERDICT_KIBANA_", Kibana::new);
    String objects = resource("dashboards.ndjson");
    PrintWriter out = terminal.out();
    if (dryRun) {
      out.println("Would import into " + (kibana == null ? "Kibana" : kibana) + ":");
      for (JsonNode object :
          new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(objects).readAll()) {
        out.println(
            "  "
                + object.path("type").asString("")
                + " "
                + object.at("/attributes/title").asString(""));
      }
      if (detectionRule) {
        out.println("  the detection rule");
      }
      return Exit.DONE;
    }
    if (kibana == null) {
      throw new UserError("name the server, as in --kibana https://kibana.example.org:5601");
    }
    out.println(
        "Imported "
            + kibana.importObjects(objects)
            + " data views and dashboards: "
            + kibana.dashboards());
    if (detectionRule) {
      out.println(
          kibana.importRule(resource("detection-rule.ndjson"))
              ? "Imported the detection rule, enabled."
              : "The detection rule is there already, and was left as it is.");
    }
    return Exit.DONE;
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = KibanaCommand.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
