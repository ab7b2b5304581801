package org.netverdict.ml.ddos;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;

/**
 * A forecaster's errors over a series, each forecast made from the attacks that had ended by then.
 */
final class Backtest {
  /** One moment of the replay: what was known, and what came. */
  @SuppressWarnings("ArrayRecordComponent") // Passed on at once, and never compared.
  record Trial(
      double[] features, boolean attackNow, double baseRate, boolean attacked, long target) {}

  /** Three attacks are the fewest that can show the same gap twice. */
  static final int LEAST_ATTACKS = 3;

  private static final int MOST_TRIALS = 4 * 7 * 96;

  private final Set<Episode> foreseen = new HashSet<>();
  private int trials;
  private int right;
  private double error;
  private double sameAsNowError;
  private double baseRateError;

  /** Replays a series up to a time, a span at a time, looking the given seconds ahead. */
  static void replay(List<Episode> episodes, long until, long lead, Consumer<Trial> trials) {
    if (episodes.size() < LEAST_ATTACKS) {
      return;
    }
    int known = 0;
    Outlook outlook = null;
    long first =
        Math.max(
            episodes.get(LEAST_ATTACKS - 1).end(),
            until - (long) MOST_TRIALS * Outlook.SPAN_SECONDS);
    for (long now = first; now + lead < until; now += Outlook.SPAN_SECONDS) {
      while (known < episodes.size()
          && (known < LEAST_ATTACKS || episodes.get(known).end() <= now)) {
        known++;
        outlook = null;
      }
      outlook =
          outlook != null
              ? outlook
              : new Outlook(episodes.subList(Math.max(0, known - Attacks.MOST_EPISODES), known));
      boolean attackNow = known < episodes.size() && episodes.get(known).start() <= now;
      trials.accept(
          new Trial(
              outlook.features(now, now + lead, attackNow),
              attackNow,
              outlook.baseRate(now),
              Outlook.isAttacked(episodes, now + lead),
              now + lead));
    }
  }

  /** Adds a series to the record. */
  Backtest add(
      List<Episode> episodes, long until, long lead, ToDoubleFunction<double[]> forecaster) {
    replay(
        episodes,
        until,
        lead,
        trial -> {
          double truth = FlowFeatures.flag(trial.attacked());
          double forecast = forecaster.applyAsDouble(trial.features());
          trials++;
          right += (forecast >= 0.5) == trial.attacked() ? 1 : 0;
          error += Math.pow(forecast - truth, 2);
          sameAsNowError += trial.attackNow() == trial.attacked() ? 0 : 1;
          baseRateError += Math.pow(trial.baseRate() - truth, 2);
          if (forecast >= 0.5) {
            episodes.stream()
                .filter(episode ->
                    episode.overlaps(trial.target(), trial.target() + Outlook.SPAN_SECONDS))
                .forEach(foreseen::add);
          }
        });
    return this;
  }

  int foreseen() {
    return foreseen.size();
  }

  double accuracy() {
    return (double) right / trials;
  }

  double brier() {
    return error / trials;
  }

  double brierOfSameAsNow() {
    return sameAsNowError / trials;
  }

  double brierOfBaseRate() {
    return baseRateError / trials;
  }
}
