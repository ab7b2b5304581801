package org.netverdict.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.app.Cli;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class ReportTest {
  private static final Subject HOST = Subject.of("10.0.0.5");

  @TempDir Path folder;

  @Test
  void aFullPageKeepsTheWorstAndCountsTheRest() throws IOException {
    Report report = new Report("Verdicts");
    for (int i = 0; i < Report.MAX_VERDICTS + 2; i++) {
      report.add(Verdicts.of(i, HOST, Severity.LOW, ""));
    }
    report.add(Verdicts.of(0, HOST, Severity.CRITICAL, "the last and worst"));
    report.write(folder.resolve("page.html"));
    assertThat(Files.readString(folder.resolve("page.html")))
        .contains("\"leftOut\":3,", "the last and worst");
  }

  @Test
  void aLongCurveIsThinnedAndKeepsItsPeak() throws IOException {
    Curves curves = new Curves();
    curves.want(HOST);
    for (int i = 0; i < Curves.MAX_POINTS + 10; i++) {
      curves.add(
          new SeriesPoint(
              "ddos", HOST, Verdicts.START.plusSeconds(i), Map.of("rate", i == 777 ? 9000.0 : 1)));
    }
    JsonNode points =
        new ObjectMapper().readTree(curves.document().toBytes()).at("/subjects/10.0.0.5/ddos");
    assertThat(points.size()).isLessThan(Curves.MAX_POINTS);
    assertThat(points.findValuesAsString("rate")).contains("9000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"analyze", "rules diff"})
  void theReportNeverOverwritesAnInput(String command) throws IOException {
    Path input =
        Files.copy(Cli.ROOT.resolve("sample-events/alert_fast.txt"), folder.resolve("alerts"));
    Cli run =
        Cli.run(
            Stream.concat(Stream.of(command.split(" ", -1)), Stream.of(input, "--report", input))
                .toArray());
    assertThat(run.err()).contains("is also an input");
    assertThat(input).hasSameBinaryContentAs(Cli.ROOT.resolve("sample-events/alert_fast.txt"));
  }
}
