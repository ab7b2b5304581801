package org.netverdict.ml.ddos;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;

/**
 * A forecaster's errors over a series, each forecast made from the attacks that had ended by then.
 */
public final class ForecastBacktest {
  /** One moment of the replay: what was known, and what came. */
  @SuppressWarnings("ArrayRecordComponent") // Passed on at once, and never compared.
  public record BacktestCase(
      double[] features, boolean attackNow, double baseRate, boolean attacked, long target) {}

  /** Three attacks are the fewest that can show the same gap twice. */
  public static final int LEAST_ATTACKS = 3;

  private static final int MOST_TRIALS = 4 * 7 * 96;

  private final Set<PastAttack> foreseen = new HashSet<>();
  private int trials;
  private int right;
  private double error;
  private double sameAsNowError;
  private double baseRateError;

  /** Replays a series up to a time, a span at a time, looking the given seconds ahead. */
  public static void replay(
      List<PastAttack> episodes, long until, long lead, Consumer<BacktestCase> trials) {
    if (episodes.size() < LEAST_ATTACKS) {
      return;
    }
    int known = 0;
    AttackSchedule outlook = null;
    long first =
        Math.max(
            episodes.get(LEAST_ATTACKS - 1).end(),
            until - (long) MOST_TRIALS * AttackSchedule.SPAN_SECONDS);
    for (long now = first; now + lead < until; now += AttackSchedule.SPAN_SECONDS) {
      while (known < episodes.size()
          && (known < LEAST_ATTACKS || episodes.get(known).end() <= now)) {
        known++;
        outlook = null;
      }
      outlook =
          outlook != null
              ? outlook
              : new AttackSchedule(episodes.subList(Math.max(0, known - Attacks.MOST_PAST), known));
      boolean attackNow = known < episodes.size() && episodes.get(known).start() <= now;
      trials.accept(
          new BacktestCase(
              outlook.features(now, now + lead, attackNow),
              attackNow,
              outlook.baseRate(now),
              AttackSchedule.isAttacked(episodes, now + lead),
              now + lead));
    }
  }

  /** Adds a series to the record. */
  public ForecastBacktest add(
      List<PastAttack> episodes, long until, long lead, ToDoubleFunction<double[]> forecaster) {
    replay(
        episodes,
        until,
        lead,
        trial -> {
          double truth = CountFeatures.flag(trial.attacked());
          double forecast = forecaster.applyAsDouble(trial.features());
          trials++;
          right += (forecast >= 0.5) == trial.attacked() ? 1 : 0;
          error += Math.pow(forecast - truth, 2);
          sameAsNowError += trial.attackNow() == trial.attacked() ? 0 : 1;
          baseRateError += Math.pow(trial.baseRate() - truth, 2);
          if (forecast >= 0.5) {
            episodes.stream()
                .filter(episode ->
                    episode.overlaps(trial.target(), trial.target() + AttackSchedule.SPAN_SECONDS))
                .forEach(foreseen::add);
          }
        });
    return this;
  }

  int foreseen() {
    return foreseen.size();
  }

  public double accuracy() {
    return (double) right / trials;
  }

  public double brier() {
    return error / trials;
  }

  public double brierOfSameAsNow() {
    return sameAsNowError / trials;
  }

  public double brierOfBaseRate() {
    return baseRateError / trials;
  }
}
