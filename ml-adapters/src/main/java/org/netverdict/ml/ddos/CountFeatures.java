package org.netverdict.ml.ddos;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.CountSample;
import org.netverdict.ml.model.Schema;

/**
 * One row of a count table beside its host's baselines, and what the model sees of it. Training and
 * scoring share it. A feature whose column the table lacks is {@link #ABSENT}.
 */
final class CountFeatures {
  static final Schema SCHEMA =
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

  final CountSample row;
  final Column total;
  private final Profile profile;
  private final double[] expected = new double[Column.ALL.size()];
  private final double[] floors = new double[Column.ALL.size()];

  /**
   * Sets a row beside the baselines.
   *
   * @param wasSilent whether a new host is known to have had no traffic until now
   */
  CountFeatures(CountSample row, Profile profile, boolean wasSilent, Limits limits) {
    this.row = row;
    this.profile = profile;
    total = Column.total(row);
    for (Column column : Column.ALL) {
      if (column.isIn(row)) {
        int i = column.slot();
        floors[i] = limits.of(row.host(), column.unit(row).floorKey());
        expected[i] =
            profile
                .baseline(i, () -> wasSilent ? Baseline.settledAt(0) : new Baseline())
                .expected(row.time().getEpochSecond(), floors[i], limits);
      }
    }
  }

  /** Tells whether a flood can show in this column by itself. */
  boolean isScored(Column column) {
    return column.isIn(row)
        && (column == total
            || column == Column.FLOWS
            || column == Column.SYN
            || column == Column.ICMP);
  }

  double expected(Column column) {
    return expected[column.slot()];
  }

  double floor(Column column) {
    return floors[column.slot()];
  }

  Baseline baseline(Column column) {
    return profile.baseline(column.slot(), Baseline::new);
  }

  double[] of(Column column) {
    Baseline baseline = baseline(column);
    double over = overBaseline(column);
    boolean sized = total == Column.PACKETS && Column.BYTES.isIn(row) && rise(total) > 0;
    Column spread = Column.SOURCES.isIn(row) ? Column.SOURCES : Column.FLOWS;
    return new double[] {
      FlowFeatures.flag(column == Column.SYN),
      FlowFeatures.flag(column == Column.ICMP),
      FlowFeatures.flag(total == Column.FLOWS),
      column == Column.ICMP ? Math.log10(column.rate(row) / floor(column)) : ABSENT,
      Math.log10(over),
      Math.log10(over / baseline.burst()),
      Math.log(over) / baseline.spread(),
      Math.log10(1 + Math.min(baseline.samples(), Baseline.SETTLED)),
      Math.log10(overBaseline(total)),
      Math.log10(1.0 + profile.raisedSeconds),
      sized ? Math.max(0, rise(Column.BYTES)) / rise(total) : ABSENT,
      shareOfRise(Column.TCP),
      shareOfRise(Column.UDP),
      shareOfRise(Column.SYN),
      spread != total && spread.isIn(row)
          ? Math.log10(Math.max(1, spread.rate(row) / (expected(spread) + 1 / Column.seconds(row))))
          : ABSENT
    };
  }

  /** Returns the kind that makes up most of a column's rise, if the table tells. */
  @Nullable Kind kind(Column column) {
    for (Column part : List.of(Column.SYN, Column.ICMP, Column.UDP, Column.TCP)) {
      if (part == column || shareOfRise(part) >= MOST_OF_THE_RISE) {
        return Kind.valueOf(part.name());
      }
    }
    return null;
  }

  void learn(Limits limits) {
    for (Column column : Column.ALL) {
      if (column.isIn(row)) {
        baseline(column)
            .learn(
                row.time().getEpochSecond(),
                Column.seconds(row),
                column.rate(row),
                floor(column),
                limits);
      }
    }
  }

  private double overBaseline(Column column) {
    return baseline(column).samples() == 0
        ? 1
        : Baseline.ratio(column.rate(row), expected(column), floor(column));
  }

  private double rise(Column column) {
    return column.rate(row) - expected(column);
  }

  private double shareOfRise(Column part) {
    if (!part.isIn(row) || total == Column.BYTES) {
      return ABSENT;
    }
    return Math.max(0, rise(part)) / Math.max(1e-9, Math.max(rise(total), rise(part)));
  }
}
