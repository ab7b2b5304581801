package org.netverdict.ml.ddos;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.netverdict.ml.model.Schema;

/**
 * What the attacks that had ended by some time say about later ones: their period, if they have
 * one.
 */
public final class AttackSchedule {
  public static final Schema SCHEMA =
      new Schema(
          List.of(
              "one_period_ago",
              "two_periods_ago",
              "three_periods_ago",
              "regular_echo",
              "often_echoed",
              "base_rate",
              "attack_now"),
          CountFeatures.SCHEMA.classes());

  /** A forecast says whether an attack is under way at any time in a span of this length. */
  public static final int SPAN_SECONDS = 900;

  private static final int PERIODS_TRIED = 8;
  private static final int LAGS = 3;
  private static final int LEAST_SLACK_SECONDS = 120;
  private static final double SLACK_SHARE = 0.1;

  /** How many attacks began one period after another, of those that could have. */
  private record Period(long seconds, int echoes, int chances) {
    double merit() {
      return echoes - (chances - echoes) / 2.0;
    }
  }

  private final List<PastAttack> known;
  private final Period period;
  private final long attackedSeconds;

  /** Takes at least two episodes, the earliest first. */
  AttackSchedule(List<PastAttack> known) {
    this.known = known;
    attackedSeconds =
        known.stream().mapToLong(past -> past.end() - past.start() + SPAN_SECONDS).sum();
    int last = known.size() - 1;
    Period best = null;
    for (int i = last - 1; i >= Math.max(0, last - PERIODS_TRIED); i--) {
      Period tried =
          fit(fit(Math.max(1, known.get(last).start() - known.get(i).start())).seconds());
      best = best == null || tried.merit() > best.merit() ? tried : best;
    }
    period = requireNonNull(best);
  }

  long period() {
    return period.seconds();
  }

  /**
   * Returns the first start, from a time on, that a recent attack points to; or the largest long.
   */
  long nextStart(long from) {
    long next = Long.MAX_VALUE;
    for (PastAttack past : known) {
      long periods = Math.max(1, -Math.floorDiv(past.start() - from, period.seconds()));
      boolean latestOfItsRun =
          known.stream()
              .noneMatch(
                  later -> later.start() > past.start() && isInStep(later.start() - past.start()));
      if (latestOfItsRun && periods <= LAGS) {
        next = Math.min(next, past.start() + periods * period.seconds());
      }
    }
    return next;
  }

  /** Describes the span that opens at {@code target}, from nothing later than {@code now}. */
  double[] features(long now, long target, boolean attackNow) {
    long first = Math.max(1, -Math.floorDiv(now - target - SPAN_SECONDS, period.seconds()));
    double[] lags = new double[LAGS];
    for (int lag = 0; lag < LAGS; lag++) {
      lags[lag] = CountFeatures.flag(isAttacked(known, target - (first + lag) * period.seconds()));
    }
    return new double[] {
      lags[0],
      lags[1],
      lags[2],
      lags[0] * period.echoes() / Math.max(1, period.chances()),
      lags[0] * Math.min(4, period.echoes()),
      baseRate(now),
      CountFeatures.flag(attackNow)
    };
  }

  /** Returns about what share of all spans has had an attack. */
  double baseRate(long now) {
    return Math.min(1, attackedSeconds / Math.max(1.0, (double) (now - known.get(0).start())));
  }

  static boolean isAttacked(List<PastAttack> episodes, long spanStart) {
    for (PastAttack episode : episodes) {
      if (episode.overlaps(spanStart, spanStart + SPAN_SECONDS)) {
        return true;
      }
    }
    return false;
  }

  private boolean isInStep(long gap) {
    return Math.abs(Math.IEEEremainder((double) gap, (double) period.seconds()))
        <= slack(period.seconds());
  }

  private static double slack(long seconds) {
    return Math.max(LEAST_SLACK_SECONDS, Math.min(SPAN_SECONDS, seconds * SLACK_SHARE));
  }

  private Period fit(long seconds) {
    int echoes = 0;
    int chances = 0;
    long sum = 0;
    for (PastAttack later : known) {
      chances += later.start() - seconds >= known.get(0).start() - slack(seconds) ? 1 : 0;
      for (PastAttack earlier : known) {
        long gap = later.start() - earlier.start();
        if (gap > 0 && Math.abs(gap - seconds) <= slack(seconds)) {
          echoes++;
          sum += gap;
          break;
        }
      }
    }
    return new Period(echoes == 0 ? seconds : sum / echoes, echoes, chances);
  }
}
