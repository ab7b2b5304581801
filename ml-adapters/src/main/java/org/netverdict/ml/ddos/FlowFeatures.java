package org.netverdict.ml.ddos;

import java.util.List;
import org.netverdict.ml.model.Schema;

/** What the model sees of one kind of flows in one window. Training and scoring share it. */
final class FlowFeatures {
  static final Schema SCHEMA =
      new Schema(
          List.of(
              "is_syn",
              "is_tcp",
              "is_reflection",
              "is_icmp",
              "is_network",
              "log_rate",
              "log_over_baseline",
              "log_over_bursts",
              "has_history",
              "large_packets",
              "log_sources",
              "share_beside_connections",
              "service_share",
              "stream_share",
              "endpoints_per_packet",
              "sampled"),
          CountFeatures.SCHEMA.classes());

  private static final int LARGE_PACKET_BYTES = 700;

  private FlowFeatures() {}

  /**
   * Describes a tally.
   *
   * @param connected the records of completed connections in the same window
   */
  static double[] of(
      Target target, Tally seen, double connected, Baseline baseline, double overBaseline) {
    boolean tcp = seen.kind == Kind.SYN || seen.kind == Kind.TCP;
    return new double[] {
      flag(seen.kind == Kind.SYN),
      flag(seen.kind == Kind.TCP),
      flag(seen.kind == Kind.REFLECTION),
      flag(seen.kind == Kind.ICMP),
      flag(target.network()),
      Math.log10(seen.rate()),
      Math.log10(overBaseline),
      Math.log10(overBaseline / baseline.burst()),
      flag(baseline.samples() > 0),
      // An exact size would let the model learn its examples by heart.
      flag(seen.bytes >= LARGE_PACKET_BYTES * seen.packets),
      Math.log10(seen.sources()),
      tcp ? seen.samples / (seen.samples + connected) : 1,
      tenths(seen.servicePackets / seen.packets),
      tenths(seen.streamPackets / seen.packets),
      seen.kind == Kind.SYN ? seen.endpoints() / seen.samples : 0,
      flag(seen.packets > 1.5 * seen.samples)
    };
  }

  private static double tenths(double share) {
    return Math.rint(10 * share) / 10;
  }

  static double flag(boolean value) {
    return value ? 1 : 0;
  }
}
