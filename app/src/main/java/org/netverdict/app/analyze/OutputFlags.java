package org.netverdict.app.analyze;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.ServerSettings;
import org.netverdict.connectors.input.FileInputs;
import org.netverdict.core.Results;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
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
  List<Sink> open(FileInputs inputs, Terminal terminal) {
    List<Sink> sinks = new ArrayList<>();
    if (elasticsearch != null) {
      sinks.add(new IndexSink(ServerSettings.elasticsearch(elasticsearch), terminal));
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
      sinks.add(new ReportSink(report));
    }
    if (out != null) {
      inputs.refuseAsOutput(Path.of(out));
      sinks.add(new LinesSink(out, terminal));
    }
    return sinks;
  }

  /** Takes the quiet verdicts out of the results, unless the user asked for them. */
  void withholdQuiet(Results results, List<Sink> sinks) {
    if (!all) {
      List<Verdict> quiet = results.verdicts().stream().filter(Verdict::quiet).toList();
      results.verdicts().removeIf(Verdict::quiet);
      sinks.forEach(sink -> sink.withheld(quiet, results));
    }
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
      lines.add("indices netverdict-verdicts-* in " + ServerSettings.elasticsearch(elasticsearch));
    }
    return lines;
  }

  boolean takesStandardOutput() {
    return "-".equals(out);
  }
}
