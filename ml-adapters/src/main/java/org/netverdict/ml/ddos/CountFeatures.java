package org.netverdict.ml.ddos;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.CountSample;
import org.netverdict.ml.model.Schema;

/**
 * One row of a count table beside its host's baselines, and what the model sees of it. Training and
 * scoring share it. A feature whose column the table lacks is {@link #ABSENT}.
 */
public final class CountFeatures {
  public static final Schema SCHEMA =
      new Schema(
          List.of(
              "is_syn",
              "is_icmp",
              "counts_flows",
              "log_icmp_over_floor",
              "log_over_baseline",
              "log_over_bursts",
              "deviations",
              "log_history",
              "log_total_over_baseline",
              "log_raised_seconds",
              "bytes_per_added_packet",
              "tcp_share_of_rise",
              "udp_share_of_rise",
              "syn_share_of_rise",
              "log_sources_over_baseline"),
          List.of("normal", "attack"));

  private static final double ABSENT = -1;
  private static final double MOST_OF_THE_RISE = 0.5;

  public final CountSample row;
  final CountColumn total;
  private final TrafficProfile profile;
  private final double[] expected = new double[CountColumn.ALL.size()];
  private final double[] floors = new double[CountColumn.ALL.size()];

  /**
   * Sets a row beside the baselines.
   *
   * @param wasSilent whether a new host is known to have had no traffic until now
   */
  CountFeatures(
      CountSample row, TrafficProfile profile, boolean wasSilent, FloodThresholds thresholds) {
    this.row = row;
    this.profile = profile;
    total = CountColumn.total(row);
    for (CountColumn column : CountColumn.ALL) {
      if (column.isIn(row)) {
        int i = column.slot();
        floors[i] = thresholds.of(row.host(), column.unit(row).floorKey());
        expected[i] =
            profile
                .baseline(i, () -> wasSilent ? Baseline.settledAt(0) : new Baseline())
                .expected(row.time().getEpochSecond(), floors[i], thresholds);
      }
    }
  }

  /** Tells whether a flood can show in this column by itself. */
  boolean isScored(CountColumn column) {
    return column.isIn(row)
        && (column == total
            || column == CountColumn.FLOWS
            || column == CountColumn.SYN
            || column == CountColumn.ICMP);
  }

  double expected(CountColumn column) {
    return expected[column.slot()];
  }

  double floor(CountColumn column) {
    return floors[column.slot()];
  }

  Baseline baseline(CountColumn column) {
    return profile.baseline(column.slot(), Baseline::new);
  }

  public double[] of(CountColumn column) {
    Baseline baseline = baseline(column);
    double over = overBaseline(column);
    boolean sized = total == CountColumn.PACKETS && CountColumn.BYTES.isIn(row) && rise(total) > 0;
    CountColumn spread = CountColumn.SOURCES.isIn(row) ? CountColumn.SOURCES : CountColumn.FLOWS;
    return new double[] {
      CountFeatures.flag(column == CountColumn.SYN),
      CountFeatures.flag(column == CountColumn.ICMP),
      CountFeatures.flag(total == CountColumn.FLOWS),
      column == CountColumn.ICMP ? Math.log10(column.rate(row) / floor(column)) : ABSENT,
      Math.log10(over),
      Math.log10(over / baseline.burst()),
      Math.log(over) / baseline.spread(),
      Math.log10(1 + Math.min(baseline.samples(), Baseline.SETTLED)),
      Math.log10(overBaseline(total)),
      Math.log10(1.0 + profile.raisedSeconds),
      sized ? Math.max(0, rise(CountColumn.BYTES)) / rise(total) : ABSENT,
      shareOfRise(CountColumn.TCP),
      shareOfRise(CountColumn.UDP),
      shareOfRise(CountColumn.SYN),
      spread != total && spread.isIn(row)
          ? Math.log10(
              Math.max(1, spread.rate(row) / (expected(spread) + 1 / CountColumn.seconds(row))))
          : ABSENT
    };
  }

  /** Returns the kind that makes up most of a column's rise, if the table tells. */
  @Nullable FloodKind kind(CountColumn column) {
    for (CountColumn part :
        List.of(CountColumn.SYN, CountColumn.ICMP, CountColumn.UDP, CountColumn.TCP)) {
      if (part == column || shareOfRise(part) >= MOST_OF_THE_RISE) {
        return FloodKind.valueOf(part.name());
      }
    }
    return null;
  }

  void learn(FloodThresholds thresholds) {
    for (CountColumn column : CountColumn.ALL) {
      if (column.isIn(row)) {
        baseline(column)
            .learn(
                row.time().getEpochSecond(),
                CountColumn.seconds(row),
                column.rate(row),
                floor(column),
                thresholds);
      }
    }
  }

  public static double flag(boolean value) {
    return value ? 1 : 0;
  }

  private double overBaseline(CountColumn column) {
    return baseline(column).samples() == 0
        ? 1
        : Baseline.ratio(column.rate(row), expected(column), floor(column));
  }

  private double rise(CountColumn column) {
    return column.rate(row) - expected(column);
  }

  private double shareOfRise(CountColumn part) {
    if (!part.isIn(row) || total == CountColumn.BYTES) {
      return ABSENT;
    }
    return Math.max(0, rise(part)) / Math.max(1e-9, Math.max(rise(total), rise(part)));
  }
}
