package org.netverdict.ml.scan;

import org.netverdict.core.rule.Thresholds;

/** The numbers of {@code thresholds.yaml} that shape baselines and features; it explains each. */
record Tuning(
    double noiseMs,
    double noiseShare,
    double noiseSpreads,
    double unloadedRttMs,
    double lossyTerminals,
    double lossyShare,
    double baselineScans,
    double lastingScans,
    double lastingHours,
    double lastingScansAlone) {

  static Tuning of(Thresholds thresholds) {
    return new Tuning(
        thresholds.of("scan.noise_ms"),
        thresholds.of("scan.noise_share"),
        thresholds.of("scan.noise_spreads"),
        thresholds.of("scan.unloaded_rtt_ms"),
        thresholds.of("scan.lossy_terminals"),
        thresholds.of("scan.lossy_share"),
        thresholds.of("scan.baseline_scans"),
        thresholds.of("scan.lasting_scans"),
        thresholds.of("scan.lasting_hours"),
        thresholds.of("scan.lasting_scans_alone"));
  }

  /** How far a healthy round-trip time strays, given its usual value and its spread over scans. */
  double noise(double usualMs, double spreadMs) {
    return Math.max(noiseMs, Math.max(noiseShare * usualMs, noiseSpreads * spreadMs));
  }
}
