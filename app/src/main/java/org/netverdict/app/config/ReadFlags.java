package org.netverdict.app.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.netverdict.app.Terminal;
import org.netverdict.connectors.input.FileInputs;
import org.netverdict.core.config.Node;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.state.State;
import picocli.CommandLine.Option;

/**
 * The options that say how to read input. Each has a key of the same meaning in a configured input.
 */
public final class ReadFlags {
  private final Map<String, Node> settings = new LinkedHashMap<>();

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description =
          "Only where the content does not settle it: snort, suricata, unified2, nmap, netflow,"
              + " packets, counts and others.")
  void format(String name) {
    set("format", name);
  }

  @Option(
      names = "--year",
      paramLabel = "N",
      description = "For times that lack one. Default: from the file's date.")
  void year(String year) {
    set("year", year);
  }

  @Option(
      names = "--timezone",
      paramLabel = "ZONE",
      description = "For times that lack one, such as Europe/Paris or +02:00. Default: UTC.")
  void timezone(String zone) {
    set("timezone", zone);
  }

  @Option(
      names = "--interval",
      paramLabel = "TIME",
      description =
          "What one row of a count table covers, such as 10s. Default: the table's usual step.")
  void interval(String length) {
    set("interval", length);
  }

  @Option(
      names = "--column",
      paramLabel = "FIELD=HEADER",
      description = "The table column that holds a field, such as host=dst.")
  Map<String, String> columns = new LinkedHashMap<>();

  @Option(
      names = "--sampling",
      paramLabel = "[EXPORTER=]N",
      description = "Override the flow sampling rate, for one exporter or all.")
  List<String> sampling = new ArrayList<>();

  @Option(
      names = "--date-order",
      paramLabel = "ORDER",
      description = "For dates such as 01/02/03 that the input does not settle: dmy, mdy or ymd.")
  void dateOrder(String order) {
    set("date_order", order);
  }

  @Option(
      names = "--decimal",
      paramLabel = "MARK",
      description = "For numbers such as 1,234 that a table does not settle: point or comma.")
  void decimal(String mark) {
    set("decimal", mark);
  }

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Of logs and tables, such as windows-1252. Default: UTF-8.")
  void encoding(String name) {
    set("encoding", name);
  }

  @Option(
      names = "--csv-fields",
      paramLabel = "NAMES",
      description =
          "The columns of a Snort CSV that is not in a default layout, such as"
              + " timestamp,msg,src_ap,dst_ap.")
  void csvFields(String names) {
    set("csv_fields", names);
  }

  @Option(
      names = "--rule-map",
      paramLabel = "PATH",
      description = "Snort's sid-msg.map, gen-msg.map or classification.config, or their folder.")
  List<String> ruleMaps = new ArrayList<>();

  public ReadOptions options() {
    settings.put(
        "rule_maps",
        new Node.Items("", ruleMaps.stream().<Node>map(path -> new Node.Text("", path)).toList()));
    Map<String, Node> headers = new LinkedHashMap<>();
    columns.forEach((field, header) -> headers.put(field, new Node.Text("", header)));
    settings.put("columns", new Node.Entries("", headers));
    Map<String, Node> rates = new LinkedHashMap<>();
    for (String rate : sampling) {
      int equals = rate.indexOf('=');
      rates.put(
          equals < 0 ? "all" : rate.substring(0, equals),
          new Node.Text("", rate.substring(equals + 1)));
    }
    settings.put("sampling", new Node.Entries("", rates));
    return ReadOptions.of(new Node.Entries("", settings), Path.of(""));
  }

  /** Lists the inputs. Their rejections go to the terminal as they are met. */
  public FileInputs inputs(List<String> arguments, State state, Terminal terminal) {
    return new FileInputs(arguments, options(), state.scope("files"), new RejectionLog(terminal));
  }

  private void set(String key, String value) {
    settings.put(key, new Node.Text("", value));
  }
}
