package org.netverdict.app.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.netverdict.app.Cli;

/** Scatter in healthy round-trip times is no fault, and does not hide one. */
class UnsteadyLinksTest {
  private static final int SIZE = 12;

  private final Random random = new Random(6);
  private final StringBuilder rows = new StringBuilder();
  private Instant time = Instant.parse("2027-01-02T00:00:00Z");
  @TempDir Path folder;

  private void scan(String cell, int size, IntToDoubleFunction rtt, IntUnaryOperator lost) {
    time = time.plus(Duration.ofHours(1));
    for (int i = 0; i < size; i++) {
      rows.append(
          "%s,%s,t%s,100,%s,%s\n"
              .formatted(time, cell, i, 100 - lost.applyAsInt(i), rtt.applyAsDouble(i)));
    }
  }

  private void scans(int count, int size, IntToDoubleFunction rtt) {
    for (int i = 0; i < count; i++) {
      scan("plant", size, rtt, terminal -> 0);
    }
  }

  private double unsteady(int terminal) {
    return random.nextGaussian(63, 10);
  }

  /** The verdicts of slowness on the scans since the last call, which become the history. */
  private List<String> slow() throws IOException {
    Path table = Files.createTempFile(folder, "scans", ".csv");
    Files.writeString(table, "time,cell,terminal,sent,answered,mean_rtt_ms\n" + rows);
    rows.setLength(0);
    Cli run = Cli.run("analyze", table, "--state", folder.resolve("state"), "--out", "-");
    assertThat(run.status()).isZero();
    return run.verdicts().stream().filter(verdict -> !verdict.contains("port_blocking")).toList();
  }

  @ParameterizedTest
  @CsvSource({"63,3", "63,5", "63,10", "200,30"})
  void healthyCellsAreHardlyEverSlow(double mean, double deviation) throws IOException {
    for (int i = 0; i < 50 * 8; i++) {
      scan("cell" + i / 8, SIZE, terminal -> random.nextGaussian(mean, deviation), terminal -> 0);
    }
    assertThat(slow()).hasSizeLessThan(50 * 8 * SIZE / 200);
  }

  @Test
  void faultsOnUnsteadyLinksAreFoundAndTeachNothing() throws IOException {
    scans(6, SIZE, this::unsteady);
    assertThat(slow()).isEmpty();
    for (int i = 0; i < 2; i++) {
      scans(10, SIZE, terminal -> unsteady(terminal) + random.nextDouble(80, 300));
      assertThat(slow()).hasSize(10 * SIZE).allMatch(verdict -> verdict.contains("congestion"));
      scans(1, SIZE, terminal -> unsteady(terminal) + (terminal == 3 ? 100 : 0));
      assertThat(slow()).containsExactly("scan low_snr t3");
    }
  }

  @Test
  void aDelayWithinTheScatterIsAFaultOnlyWithLoss() throws IOException {
    scans(6, SIZE, this::unsteady);
    scan("plant", SIZE, terminal -> terminal < 2 ? 90 : 63, terminal -> terminal == 0 ? 8 : 1);
    assertThat(slow()).containsExactly("scan low_snr t0");
  }

  @Test
  void terminalsThatDifferButAreSteadyAreEachHeldToTheirOwn() throws IOException {
    scans(3, SIZE, terminal -> 40 + 4 * terminal + random.nextDouble());
    scans(1, SIZE, terminal -> terminal == 0 ? 60 : 40 + 4 * terminal);
    assertThat(slow()).containsExactly("scan low_snr t0");
  }

  @Test
  void aTerminalRescannedAloneHasItsCellsScatter() throws IOException {
    scans(6, SIZE, terminal -> terminal == 0 ? 63 : unsteady(terminal));
    scans(1, 1, terminal -> 85);
    assertThat(slow()).isEmpty();
    scans(1, 1, terminal -> 180);
    assertThat(slow()).containsExactly("scan degraded t0");
  }

  @Test
  void aLoneTerminalGetsTheBenefitOfTheDoubtUntilItProvesSteady() throws IOException {
    scans(1, 1, terminal -> 63);
    scans(1, 1, terminal -> 83);
    scans(20, 1, terminal -> 63);
    assertThat(slow()).isEmpty();
    scans(1, 1, terminal -> 83);
    assertThat(slow()).containsExactly("scan degraded t0");
  }

  @Test
  void aGrowingQueueIsNotTakenForScatter() throws IOException {
    for (int step = 0; step < 8; step++) {
      double rtt = 12 + 4 * step;
      scans(1, SIZE, terminal -> rtt + random.nextDouble());
    }
    assertThat(slow()).hasSizeGreaterThanOrEqualTo(4 * SIZE);
  }

  @Test
  void aFirstScanThatWasCongestedHidesNoLaterCongestion() throws IOException {
    scans(1, SIZE, terminal -> 100 + 5 * terminal);
    scans(1, SIZE, terminal -> 12 + random.nextDouble());
    assertThat(slow()).isEmpty();
    scans(1, SIZE, terminal -> 40 + 5 * terminal);
    assertThat(slow()).hasSize(SIZE).allMatch(verdict -> verdict.contains("congestion"));
  }

  @ParameterizedTest
  @CsvSource({"1,1,degraded", "5,4,congestion"})
  void withNoBaselineOnlyHeavyLossIsCongestion(int lost, int slowScans, String outcome)
      throws IOException {
    IntStream.range(0, 4).forEach(i -> scan("plant", SIZE, t -> 63, t -> t % 2 * lost));
    assertThat(slow()).hasSize(slowScans * SIZE).allMatch(verdict -> verdict.contains(outcome));
  }

  @ParameterizedTest
  @CsvSource({"2,true", "0,false"})
  void aSteadyDelayOfDaysIsCongestionUnlessItsLossIsStray(int lost, boolean congested)
      throws IOException {
    scans(3, SIZE, terminal -> 12);
    for (int i = 0; i < 40; i++) {
      int turn = i;
      scan("plant", SIZE, t -> 40, t -> lost + ((t + turn) % 4 == 0 ? 1 : 0));
    }
    assertThat(slow())
        .hasSize((congested ? 40 : 25) * SIZE)
        .allMatch(verdict -> verdict.contains("congestion"));
  }

  @Test
  void aTerminalThatWasAlwaysSlowAndUnsteadyIsUsualAfterADay() throws IOException {
    IntToDoubleFunction rtt = terminal -> terminal == 0 ? random.nextDouble(100, 125) : 1;
    scans(25, SIZE, rtt);
    assertThat(slow()).hasSize(25).containsOnly("scan low_snr t0");
    scans(1, SIZE, terminal -> terminal == 0 ? 100 : 1);
    assertThat(slow()).isEmpty();
  }

  @Test
  void aLongerRouteOnUnsteadyLinksBecomesTheBaseline() throws IOException {
    scans(6, SIZE, this::unsteady);
    scans(30, SIZE, terminal -> unsteady(terminal) + 100);
    assertThat(slow()).hasSizeGreaterThanOrEqualTo(24 * SIZE);
    scans(5, SIZE, terminal -> unsteady(terminal) + 100);
    assertThat(slow()).isEmpty();
  }
}
