package org.netverdict.ml.scan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

/**
 * The latest healthy scans of a terminal or a cell, how unsteady they were, and the run of slow
 * ones that may be a new route.
 */
final class ScanHistory {
  private List<RttSample> healthy = new ArrayList<>();
  private double[] drops = {};
  private int slowScans;
  private long slowSince;
  private double slowMs;

  ScanHistory copy() {
    ScanHistory copy = new ScanHistory();
    copy.healthy.addAll(healthy);
    copy.drops = drops;
    copy.slowScans = slowScans;
    copy.slowSince = slowSince;
    copy.slowMs = slowMs;
    return copy;
  }

  List<RttSample> healthy() {
    return healthy;
  }

  /** How many scans in a row were equally slow, but lost little or nothing. */
  int slowScans() {
    return slowScans;
  }

  /** The latest values of {@link #dropTo}. */
  double[] drops() {
    return drops;
  }

  /**
   * How much quicker a scan is than the last healthy one, unless it is slower. A fall to under half
   * is no chance: it ends a fault that there was no baseline to show.
   */
  OptionalDouble dropTo(RttSample sample, ScanThresholds thresholds) {
    double last = healthy.isEmpty() ? Double.NaN : healthy.get(healthy.size() - 1).mean();
    double drop = last - sample.mean();
    return drop >= 0 && drop < sample.mean() + thresholds.noiseMs()
        ? OptionalDouble.of(drop)
        : OptionalDouble.empty();
  }

  void addDrop(double drop, int kept) {
    drops = Arrays.copyOfRange(drops, Math.max(0, drops.length + 1 - kept), drops.length + 1);
    drops[drops.length - 1] = drop;
  }

  void addHealthy(RttSample sample, ScanThresholds thresholds) {
    slowScans = 0;
    healthy.add(sample);
    while (healthy.size() > thresholds.baselineScans()) {
      healthy.remove(0);
    }
  }

  /**
   * A steady delay without loss that lasts is a longer route, and becomes the baseline. For a
   * terminal that has only ever been slower than its neighbours, it need not be steady.
   */
  void addFaulty(
      RttSample sample, long now, RecentScan.Judgement judged, ScanThresholds thresholds) {
    if (judged.lossy()) {
      slowScans = 0;
      return;
    }

    double noise = Math.max(judged.noiseMs(), thresholds.noise(slowMs, 0));
    if (slowScans == 0 || (!healthy.isEmpty() && Math.abs(sample.mean() - slowMs) > noise)) {
      slowScans = 0;
      slowSince = now;
      slowMs = sample.mean();
    }
    slowScans++;
    double hours = (now - slowSince) / 3600.0;
    if (slowScans >= thresholds.lastingScansAlone()
        || (slowScans >= thresholds.lastingScans() && hours >= thresholds.lastingHours())) {
      healthy = new ArrayList<>();
      addHealthy(sample, thresholds);
    }
  }
}
