package org.netverdict.ml.scan;

import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Subject;
import org.netverdict.core.rule.Thresholds;

/** The numbers of {@code thresholds.yaml} that shape baselines and features; it explains each. */
public record ScanThresholds(
    double noiseMs,
    double noiseShare,
    double noiseSpreads,
    double unknownScatter,
    double strayLoss,
    double unloadedRttMs,
    double lossyTerminals,
    double lossyShare,
    double baselineScans,
    double lastingScans,
    double lastingHours,
    double lastingScansAlone,
    double chanceStrays,
    double chanceSpreads,
    double chanceShare) {

  /** The thresholds of one cell, and of each terminal in it. */
  static final class OfCell {
    private final Thresholds thresholds;
    private final String cell;
    private final ScanThresholds ofAll;
    private final Map<Subject, ScanThresholds> ofTerminals = new HashMap<>();

    OfCell(Thresholds thresholds, RecentScan scan) {
      this.thresholds = thresholds;
      this.cell = scan.cell;
      Address first = scan.results.getFirst().subject().address();
      this.ofAll = at(first == null ? Subject.of(cell) : Subject.of(Network.around(first)));
    }

    ScanThresholds ofAll() {
      return ofAll;
    }

    ScanThresholds ofTerminal(Subject terminal) {
      return terminal.address() == null ? ofAll : ofTerminals.computeIfAbsent(terminal, this::at);
    }

    private ScanThresholds at(Subject subject) {
      return of(key -> thresholds.at(subject, cell, key));
    }
  }

  private static ScanThresholds of(ToDoubleFunction<String> value) {
    return new ScanThresholds(
        value.applyAsDouble("scan.noise_ms"),
        value.applyAsDouble("scan.noise_share"),
        value.applyAsDouble("scan.noise_spreads"),
        value.applyAsDouble("scan.unknown_scatter"),
        value.applyAsDouble("scan.stray_loss"),
        value.applyAsDouble("scan.unloaded_rtt_ms"),
        value.applyAsDouble("scan.lossy_terminals"),
        value.applyAsDouble("scan.lossy_share"),
        value.applyAsDouble("scan.baseline_scans"),
        value.applyAsDouble("scan.lasting_scans"),
        value.applyAsDouble("scan.lasting_hours"),
        value.applyAsDouble("scan.lasting_scans_alone"),
        value.applyAsDouble("scan.chance_strays"),
        value.applyAsDouble("scan.chance_spreads"),
        value.applyAsDouble("scan.chance_share"));
  }

  /** The share of probes that a healthy link may lose. Nmap retries, so its reports show none. */
  double strayLoss(TerminalResult result) {
    return result.fromTable() ? strayLoss : 0;
  }

  /** How far a healthy round-trip time strays, given its usual value and its {@link RttScatter}. */
  double noise(double usualMs, double scatterMs) {
    return Math.max(noiseMs, Math.max(noiseShare * usualMs, noiseSpreads * scatterMs));
  }
}
