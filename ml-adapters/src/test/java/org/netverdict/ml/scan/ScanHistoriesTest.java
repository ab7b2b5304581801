package org.netverdict.ml.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.LIST;
import static org.netverdict.ml.scan.Scans.THRESHOLDS;
import static org.netverdict.ml.scan.Scans.cell;
import static org.netverdict.ml.scan.Scans.row;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.netverdict.core.Severity;
import org.netverdict.core.Site;
import org.netverdict.core.state.State;

class ScanHistoriesTest {
  private final ScanHistories histories = new ScanHistories(Site.DEFAULT, State.inMemory());

  /** Returns every scan that this one makes due, each terminal of which gets the outcome. */
  private List<List<ScanObservation>> add(CellScan scan, String outcome) {
    histories.add(scan);
    List<List<ScanObservation>> judged = new ArrayList<>();
    while (histories.isDue(scan.name())) {
      judged.add(histories.observeNext(scan.name(), THRESHOLDS));
      judged.getLast().forEach(seen -> histories.learn(seen, outcome, Severity.LOW));
    }
    return judged;
  }

  private List<Double> usual(CellScan scan) {
    return add(scan, "normal").stream()
        .map(cell -> cell.getFirst().baseline().usual().mean())
        .toList();
  }

  private ChanceDelays chance(CellScan scan, double slowFrom) {
    return new ChanceDelays(
        add(scan, "low_snr").getFirst(), seen -> seen.sample().mean() >= slowFrom);
  }

  @Test
  void aFaultyScanStaysOutOfTheBaselineUntilItLasts() {
    add(cell(0, 20), "normal");
    IntStream.rangeClosed(1, 7).forEach(n -> add(cell(4 * n, 80), "degraded"));
    assertThat(add(cell(32, 80), "degraded").getFirst().getFirst().baseline().usual().mean())
        .isEqualTo(20);
    assertThat(usual(cell(36, 81))).containsExactly(80.0);
  }

  @Test
  void aLateScanIsHeldAgainstWhatCameBeforeItAndTheLaterOnesAgainstIt() {
    usual(cell(0, 30));
    usual(cell(20, 24));
    usual(cell(23, 24));
    assertThat(usual(cell(1, 26))).containsExactly(30.0, 26.0, 26.0);
  }

  @Test
  void aStampFarAheadIsNoBaselineAndKeepsNoLateScanOut() {
    usual(cell(0, 30));
    usual(cell(2, 28));
    usual(cell(90_000, 1));
    assertThat(usual(cell(3, 28))).containsExactly(28.0);
    assertThat(usual(cell(1, 26))).containsExactly(30.0, 26.0, 28.0);
  }

  @Test
  void aScanThatComesInPartsOrTwiceIsOneScan() {
    usual(cell(0, 30, 30));
    add(new CellScan("plant", List.of(row(0, 2, 30, 0))), "normal");
    assertThat(add(cell(0, 30, 30), "normal")).singleElement().asInstanceOf(LIST).hasSize(3);
    assertThat(add(cell(1, 30), "normal").getFirst().getFirst().healthyMs()).containsExactly(30);
  }

  @Test
  void aTerminalHasItsOwnThresholds() {
    add(cell(0, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9), "normal");
    assertThat(add(cell(1, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9), "normal").getFirst().subList(8, 10))
        .map(seen -> seen.baseline().noiseMs())
        .containsExactly(10.0, 50.0);
  }

  @Test
  void theSameDelayIsChanceOnlyBesideNeighboursThatStrayToo() {
    add(cell(0, 60, 60, 60, 60, 60, 60, 60, 60), "normal");
    List<ScanObservation> steady =
        add(cell(1, 80, 61, 59, 60, 61, 59, 60, 60), "low_snr").getFirst();
    List<ScanObservation> unsteady =
        add(cell(2, 80, 61, 42, 60, 61, 59, 60, 60), "low_snr").getFirst();

    assertThat(new ChanceDelays(steady, seen -> seen.place() == 0).of(steady.getFirst()))
        .isLessThan(1);
    assertThat(new ChanceDelays(unsteady, seen -> seen.place() == 0).of(unsteady.getFirst()))
        .isGreaterThan(1);
  }

  @Test
  void aCellWithNoBaselineIsInDoubtUnlessItLosesMoreThanStrayProbes() {
    ChanceDelays stray =
        chance(
            new CellScan(
                "far", IntStream.range(0, 12).mapToObj(i -> row(0, i, 63, i % 3)).toList()),
            0);
    ChanceDelays heavy =
        chance(
            new CellScan(
                "busy", IntStream.range(0, 12).mapToObj(i -> row(0, i, 63, i % 5)).toList()),
            0);

    assertThat(stray.ofCell()).isGreaterThan(1);
    assertThat(stray.isCellLossy()).isFalse();
    assertThat(heavy.isCellLossy()).isTrue();
  }
}
