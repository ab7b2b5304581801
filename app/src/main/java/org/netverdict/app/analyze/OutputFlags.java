package org.netverdict.app.analyze;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.ServerSettings;
import org.netverdict.app.report.Report;
import org.netverdict.connectors.elasticsearch.ElasticsearchOutput;
import org.netverdict.connectors.input.FileInputs;
import org.netverdict.core.UserError;
import org.netverdict.core.output.Output;
import org.netverdict.routes.delivery.OutputSettings;
import org.netverdict.routes.delivery.VerdictFilter;
import picocli.CommandLine.Option;

/** The options that say where a finite run's verdicts go. */
public final class OutputFlags {
  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write verdicts as JSON lines. With -, nothing else goes to standard output.")
  @Nullable String out;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write one HTML page with the incidents and their charts.")
  @Nullable Path report;

  @Option(names = "--all", description = "Also write quiet outcomes, such as normal scans.")
  boolean all;

  @Option(
      names = "--elasticsearch",
      paramLabel = "URL",
      description = {"Index the verdicts.", ServerSettings.ELASTICSEARCH_HELP})
  @Nullable String elasticsearch;

  /** Opens what the options name. What can refuse is tried before any file is overwritten. */
  List<OutputSettings> open(FileInputs inputs, Terminal terminal) {
    List<OutputSettings> outputs = new ArrayList<>();
    if (elasticsearch != null) {
      Output index = new ElasticsearchOutput(ServerSettings.elasticsearch(elasticsearch));
      try {
        index.check();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      outputs.add(OutputSettings.of("index", "elasticsearch", index, VerdictFilter.ALL));
    }
    if (report != null) {
      inputs.refuseAsOutput(report);
      if (out != null
          && Path.of(out)
              .toAbsolutePath()
              .normalize()
              .equals(report.toAbsolutePath().normalize())) {
        throw new UserError("--out and --report both name " + out + "; give each its own file");
      }
      Report.requireWritable(report);
    }
    if (out != null) {
      inputs.refuseAsOutput(Path.of(out));
      outputs.add(
          OutputSettings.of("lines", "file", new LinesOutput(out, terminal), VerdictFilter.ALL));
    }
    return outputs;
  }

  /** Returns a line for each place that was written to. */
  List<String> written() {
    List<String> lines = new ArrayList<>();
    if (out != null && !takesStandardOutput()) {
      lines.add("verdicts: " + out);
    }
    if (report != null) {
      lines.add("report: " + report);
    }
    if (elasticsearch != null) {
      lines.add(
          "indices netverdict-verdicts-* and netverdict-incidents in "
              + ServerSettings.elasticsearch(elasticsearch));
    }
    return lines;
  }

  boolean takesStandardOutput() {
    return "-".equals(out);
  }
}
