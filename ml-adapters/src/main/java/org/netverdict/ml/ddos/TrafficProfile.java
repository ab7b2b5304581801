package org.netverdict.ml.ddos;

import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The history of one subject: a baseline for each kind of flow, or for each column of a table. */
final class TrafficProfile {
  private static final int CHANNELS = 8;

  final @Nullable Baseline[] baselines = new Baseline[CHANNELS];
  final RecentRates recent = new RecentRates();

  /** The second up to which intervals have been learnt or passed over. */
  long learntUntil = Long.MIN_VALUE;

  /** For how many seconds in a row the traffic has been worth scoring. */
  long raisedSeconds;

  /** Returns a channel's baseline, made if missing. */
  Baseline baseline(int channel, Supplier<Baseline> blank) {
    Baseline baseline = baselines[channel];
    if (baseline == null) {
      baseline = blank.get();
      baselines[channel] = baseline;
    }
    return baseline;
  }

  /** Tells whether more than a passing interval has been learnt. */
  boolean hasHistory() {
    return Stream.of(baselines)
        .anyMatch(baseline -> baseline != null && baseline.samples() > Baseline.SETTLED + 1);
  }
}
