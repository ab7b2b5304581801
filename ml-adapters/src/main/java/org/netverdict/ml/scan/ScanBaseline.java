package org.netverdict.ml.scan;

import java.util.List;
import org.netverdict.ml.model.Schema;

/**
 * What a terminal's scan is held against.
 *
 * @param noiseMs how far a healthy round-trip time strays from the usual one
 */
public record ScanBaseline(Source source, RttSample usual, double noiseMs) {
  public static final Schema SCHEMA =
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
   * The model's features: each excess over the usual, from 0 for none through 0.5 at the noise to
   * 1. Differences, unlike absolute times and ratios, mean the same on a LAN and on a distant
   * network.
   */
  double[] features(RttSample sample) {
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

  private static double saturate(double excess) {
    return excess < 0 ? 0 : 1 - 1 / (1 + excess * excess);
  }
}
