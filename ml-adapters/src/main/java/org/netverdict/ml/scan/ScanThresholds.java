package org.netverdict.ml.scan;

import org.netverdict.core.event.HostScan;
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
    double lastingScansAlone) {

  public static ScanThresholds of(Thresholds thresholds) {
    return new ScanThresholds(
        thresholds.of("scan.noise_ms"),
        thresholds.of("scan.noise_share"),
        thresholds.of("scan.noise_spreads"),
        thresholds.of("scan.unknown_scatter"),
        thresholds.of("scan.stray_loss"),
        thresholds.of("scan.unloaded_rtt_ms"),
        thresholds.of("scan.lossy_terminals"),
        thresholds.of("scan.lossy_share"),
        thresholds.of("scan.baseline_scans"),
        thresholds.of("scan.lasting_scans"),
        thresholds.of("scan.lasting_hours"),
        thresholds.of("scan.lasting_scans_alone"));
  }

  /** The share of probes that a healthy link may lose. Nmap retries, so its reports show none. */
  double strayLoss(HostScan.Timing timing) {
    return timing.sent() > 0 ? strayLoss : 0;
  }

  /** How far a healthy round-trip time strays, given its usual value and its {@link RttScatter}. */
  double noise(double usualMs, double scatterMs) {
    return Math.max(noiseMs, Math.max(noiseShare * usualMs, noiseSpreads * scatterMs));
  }
}
