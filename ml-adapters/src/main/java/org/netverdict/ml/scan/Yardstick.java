package org.netverdict.ml.scan;

import java.util.List;
import org.netverdict.ml.model.Schema;

/**
 * What a terminal's scan is held against.
 *
 * @param noiseMs how far a healthy round-trip time strays from the usual one
 */
record Yardstick(Source source, Sample usual, double noiseMs) {
  static final Schema SCHEMA =
      new Schema(
          List.of("mean_rtt", "jitter", "max_rtt", "min_rtt", "loss"),
          List.of("normal", "low_snr", "congestion"));

  /** The loss that counts as half of all there can be: one probe in a hundred. */
  private static final double LOSS_SCALE = 0.01;

  /** Where the usual values come from. */
  enum Source {
    /** The terminal's earlier healthy scans. */
    OWN,
    /** The earlier healthy scans of its neighbours. */
    CELL,
    /** The quicker terminals of this same scan: there is no baseline yet. */
    NONE
  }

  /**
   * The yardstick for terminals seen for the first time, from their cell's baselines or this scan.
   */
  static Yardstick ofCell(List<Sample> baselines, List<Sample> now, Tuning tuning) {
    if (!baselines.isEmpty()) {
      return of(Source.CELL, Sample.quantile(baselines, 0.5), tuning);
    }
    Sample quick = Sample.quantile(now, 0.25);
    double typical = Sample.quantile(now, Sample::mean, 0.5);
    List<Sample> ordinary =
        now.stream().filter(sample -> sample.mean() <= typical + tuning.noise(typical, 0)).toList();
    long lossy = ordinary.stream().filter(sample -> sample.loss() > 0).count();
    if (lossy >= tuning.lossyTerminals() && lossy >= tuning.lossyShare() * ordinary.size()) {
      // Even the ordinary terminals lose probes, so their delay may be a queue and not distance.
      return of(
          Source.NONE,
          new Sample(
              Math.min(quick.mean(), tuning.unloadedRttMs()),
              Double.NaN,
              Double.NaN,
              Double.NaN,
              0),
          tuning);
    }
    return of(Source.NONE, quick, tuning);
  }

  /**
   * The model's features: each excess over the usual, from 0 for none through 0.5 at the noise to
   * 1. Differences, unlike absolute times and ratios, mean the same on a LAN and on a distant
   * network.
   */
  double[] features(Sample sample) {
    double delay = saturate((sample.mean() - usual.mean()) / noiseMs);
    return new double[] {
      delay,
      saturate((sample.deviation() - usual.deviation()) / noiseMs),
      saturate((sample.max() - usual.max()) / noiseMs),
      saturate((sample.min() - usual.min()) / noiseMs),
      // Silence at the usual speed is a firewall's doing, so loss counts only as far as it is slow.
      delay * saturate((sample.loss() - usual.loss()) / LOSS_SCALE)
    };
  }

  private static Yardstick of(Source source, Sample usual, Tuning tuning) {
    return new Yardstick(source, usual, tuning.noise(usual.mean(), 0));
  }

  private static double saturate(double excess) {
    return excess < 0 ? 0 : 1 - 1 / (1 + excess * excess);
  }
}
