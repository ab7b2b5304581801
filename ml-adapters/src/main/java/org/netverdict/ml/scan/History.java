package org.netverdict.ml.scan;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One terminal's latest healthy scans, and the run of slow ones that may be a new route. */
final class History {
  private List<Sample> healthy = new ArrayList<>();
  private int slowScans;
  private long slowSince;
  private double slowMs;

  /** What is usual for the terminal, if it has had a healthy scan. */
  @Nullable Yardstick yardstick(Tuning tuning) {
    if (healthy.isEmpty()) {
      return null;
    }
    Sample usual = Sample.quantile(healthy, 0.5);
    double spread = Sample.quantile(healthy, sample -> Math.abs(sample.mean() - usual.mean()), 0.5);
    return new Yardstick(Yardstick.Source.OWN, usual, tuning.noise(usual.mean(), spread));
  }

  void addHealthy(Sample sample, Tuning tuning) {
    slowScans = 0;
    healthy.add(sample);
    while (healthy.size() > tuning.baselineScans()) {
      healthy.remove(0);
    }
  }

  /** A steady delay without loss that lasts is a longer route, and becomes the baseline. */
  void addFaulty(Sample sample, boolean lossy, Instant time, Tuning tuning) {
    if (lossy) {
      slowScans = 0;
      return;
    }
    if (slowScans == 0 || Math.abs(sample.mean() - slowMs) > tuning.noise(slowMs, 0)) {
      slowScans = 0;
      slowSince = time.getEpochSecond();
      slowMs = sample.mean();
    }
    slowScans++;
    double hours = (time.getEpochSecond() - slowSince) / 3600.0;
    if (slowScans >= tuning.lastingScansAlone()
        || (slowScans >= tuning.lastingScans() && hours >= tuning.lastingHours())) {
      healthy = new ArrayList<>();
      addHealthy(sample, tuning);
    }
  }
}
