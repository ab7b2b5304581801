package org.netverdict.ml.ddos;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Subject;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.rule.Thresholds;

/** The numbers of the pack's {@code thresholds.yaml} that say what is worth measuring. */
final class FloodThresholds {
  /** Stands in for a finding, so that a subject's own thresholds apply before there is one. */
  private record About(Subject subject, Instant time) implements Fact {
    @Override
    public Map<String, Object> evidence() {
      return Map.of();
    }
  }

  private static final List<String> FLOOR_KEYS =
      FloodKind.ALL.stream().map(kind -> "ddos.floor_" + kind.word()).toList();

  private final RuleSet rules;
  private final Thresholds thresholds;
  private final double[] floors;
  private final double floorPacketBytes;
  final double growth;
  final double doublingSeconds;
  final double minRatio;
  final double ongoingShare;

  FloodThresholds(RuleSet rules) {
    this.rules = rules;
    thresholds = rules.thresholds();
    floors = FLOOR_KEYS.stream().mapToDouble(thresholds::of).toArray();
    floorPacketBytes = thresholds.of("ddos.floor_packet_bytes");
    growth = thresholds.of("ddos.baseline_growth");
    doublingSeconds = thresholds.of("ddos.baseline_doubling_s");
    minRatio = thresholds.of("ddos.min_ratio");
    ongoingShare = thresholds.of("ddos.ongoing_floor_share");
  }

  /** Returns the limits of the rules, which are the known ones unless the rules have changed. */
  static FloodThresholds of(RuleSet rules, @Nullable FloodThresholds known) {
    return known != null && known.rules.equals(rules) ? known : new FloodThresholds(rules);
  }

  /** Returns the site-wide floor. */
  double floor(FloodKind kind) {
    return floors[kind.slot()];
  }

  double floor(Subject subject, FloodKind kind) {
    return of(subject, FLOOR_KEYS.get(kind.slot()));
  }

  /** Returns the rate at which packets of this size reach a floor, in packets or else in bytes. */
  double forSize(double floor, double packetBytes) {
    return packetBytes > floorPacketBytes ? floor * floorPacketBytes / packetBytes : floor;
  }

  double of(Subject subject, String key) {
    return thresholds.of(new About(subject, Instant.EPOCH), key);
  }

  /** Tells whether a rate could matter to the rules, so that the model is to score it. */
  boolean couldMatter(double rate, double expected, double floor, boolean underAttack) {
    return rate >= floor * (underAttack ? ongoingShare : 1) && rate >= expected * minRatio;
  }
}
