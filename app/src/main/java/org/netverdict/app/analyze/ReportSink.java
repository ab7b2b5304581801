package org.netverdict.app.analyze;

import java.nio.file.Path;
import java.util.List;
import org.netverdict.app.report.Report;
import org.netverdict.core.Results;
import org.netverdict.core.Verdict;

/** Writes the HTML report when the run ends. */
final class ReportSink implements Sink {
  private final Report report = new Report("Verdicts");
  private final Path file;

  ReportSink(Path file) {
    this.file = file;
    Report.requireWritable(file);
  }

  @Override
  public void accept(Results results) {
    results.verdicts().forEach(report::add);
    results.points().forEach(report::chart);
  }

  @Override
  public void withheld(List<Verdict> quiet, Results rest) {
    report.addBackground(quiet, rest.verdicts());
  }

  @Override
  public void close() {
    report.write(file);
  }
}
