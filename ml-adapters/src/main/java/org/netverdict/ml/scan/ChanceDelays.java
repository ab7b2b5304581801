package org.netverdict.ml.scan;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.netverdict.ml.model.Median;
import weka.core.Utils;

/**
 * Measures the delays of one scan against what chance could explain. The noise that makes a
 * terminal slow is a robust figure, which overlooks rare large strays and is a guess in a small
 * sample. Here the largest strays count, and the fewer values there are, the more is allowed.
 */
final class ChanceDelays {
  /** One stray in so many may be larger than the one that counts. */
  private static final int STRAYS_FOR_EACH_LEFT_OUT = 50;

  /** From so many healthy scans, a terminal's own scatter says more than its neighbours'. */
  private static final int LONG_HISTORY = 5;

  private static final double MOST_DOUBT = 1000;
  private static final int SHORT_HISTORY = 3;
  private static final double OWN_SPREADS = 4;
  private static final double MOST_OWN_SPREADS = 14;
  private static final double LEAST_NOISES = 1.35;
  private static final double WHOLE_CELL_SPREADS = 3;
  private static final double DOUBTED_BASELINE = 1.5;
  private static final double LOSS_SPREADS = 1.5;
  private static final double EVEN_STRAYS = 1.6;
  private static final double MOST_FOR_SKEW = 1.6;
  private static final double FIRST_SIGHT = 2.2;

  private final List<ScanObservation> timed;
  private final List<ScanObservation> withHistory;
  private final List<ScanObservation> slowWithHistory;
  private final List<ScanObservation> quick;
  private final double middleUsual;
  private final double largestStray;
  private final double middleQuick;
  private final double largestOfQuick;

  /** How many independent differences the histories hold. */
  private final int differences;

  ChanceDelays(List<ScanObservation> cell, Predicate<ScanObservation> slow) {
    timed = cell.stream().filter(ScanObservation::isTimed).toList();
    withHistory = timed.stream().filter(one -> one.healthyMs().length > 0).toList();
    slowWithHistory = withHistory.stream().filter(slow).toList();
    quick = timed.stream().filter(slow.negate()).toList();
    double[] quickMs = values(quick, one -> one.sample().mean());
    double middle = Median.of(quickMs);
    middleQuick = middle;
    largestOfQuick = largest(Arrays.stream(quickMs).map(ms -> ms - middle));
    middleUsual = Median.of(values(withHistory, ChanceDelays::usual));
    differences = withHistory.stream().mapToInt(one -> one.healthyMs().length - 1).sum();
    double overTime =
        largest(
            DoubleStream.concat(
                withHistory.stream().flatMapToDouble(ChanceDelays::strays),
                withHistory.stream()
                    .filter(slow.negate())
                    .mapToDouble(
                        one -> excess(one) / Math.sqrt(1 + 1.0 / one.healthyMs().length))));
    double middleOfAll = middleUsual;
    // Until their histories show otherwise, terminals may differ from each other only by chance.
    double between =
        largest(
            withHistory.stream()
                .filter(one -> one.healthyMs().length < SHORT_HISTORY)
                .mapToDouble(one -> usual(one) - middleOfAll));
    largestStray = Math.clamp(between, overTime, 2 * overTime) * skew();
  }

  /** Returns how much to allow for times that stray up much further than down, as waits do. */
  private double skew() {
    double[] times =
        DoubleStream.concat(
                quick.stream().mapToDouble(one -> one.sample().mean()),
                withHistory.stream().flatMapToDouble(one -> Arrays.stream(one.healthyMs())))
            .sorted()
            .toArray();
    double middle = Median.of(times);
    if (times.length == 0 || middle == times[0]) {
      return 1;
    }
    return Math.clamp(
        (times[times.length - 1] - middle) / (middle - times[0]) / EVEN_STRAYS, 1, MOST_FOR_SKEW);
  }

  /** Returns the delay that chance could explain, as a multiple of the terminal's own. */
  double of(ScanObservation seen) {
    ScanThresholds limits = seen.thresholds();
    double[] own = seen.healthyMs();
    if (own.length == 0) {
      return atFirstSight(seen);
    }
    double spread = deviation(own);
    double ofNeighbours = limits.chanceStrays() * largestStray * allowance(5, quick.size());
    if (own.length >= LONG_HISTORY) {
      ofNeighbours = Math.min(ofNeighbours, MOST_OWN_SPREADS * spread);
    } else if (own.length <= SHORT_HISTORY) {
      // So far its distance from its neighbours may be a stray of its own.
      spread = Math.max(spread, Math.abs(usual(seen) - middleUsual) / own.length / 2);
    }
    double chance =
        Math.max(
            Math.max(ofNeighbours, OWN_SPREADS * spread),
            LEAST_NOISES * limits.noise(usual(seen), 0));
    return doubt(
        excess(seen),
        chance * allowance(10, quick.size() + differences) / confirmation(seen),
        usual(seen),
        limits);
  }

  /**
   * Returns the same for the cell's slow terminals together, given that a whole cell strays
   * together too.
   */
  double ofCell() {
    if (slowWithHistory.isEmpty()) {
      boolean compared =
          !timed.isEmpty() && timed.getFirst().baseline().source() == ScanBaseline.Source.CELL;
      return compared ? Median.of(values(timed, this::atFirstSight)) : MOST_DOUBT;
    }
    ScanThresholds limits = withHistory.getFirst().thresholds();
    double spread =
        differences == 0
            ? deviation(values(withHistory, ChanceDelays::usual))
            : Math.sqrt(
                withHistory.stream().flatMapToDouble(ChanceDelays::strays).map(ms -> ms * ms).sum()
                    / differences);
    double chance =
        limits.noise(middleUsual, 0)
            + limits.chanceSpreads() * spread
            + WHOLE_CELL_SPREADS * deviation(levels());
    chance *= allowance(8, differences == 0 ? withHistory.size() - 1 : differences);
    return doubt(
        Utils.mean(values(slowWithHistory, ChanceDelays::excess)),
        chance / Median.of(values(withHistory, ChanceDelays::confirmation)),
        middleUsual,
        limits);
  }

  /** Tells whether the cell lost more probes than its usual and stray ones, beyond chance. */
  boolean isCellLossy() {
    double lost = 0;
    double expected = 0;
    for (ScanObservation one : timed) {
      int probes = one.result().counts().probes();
      lost += probes * one.sample().loss();
      expected +=
          probes * (one.baseline().usual().loss() + one.thresholds().strayLoss(one.result()));
    }
    return lost > expected + LOSS_SPREADS * Math.sqrt(expected);
  }

  private double atFirstSight(ScanObservation seen) {
    double usual = quick.isEmpty() ? seen.baseline().usual().mean() : middleQuick;
    double chance =
        Math.max(
            FIRST_SIGHT * seen.thresholds().chanceStrays() * largestOfQuick,
            LEAST_NOISES * seen.thresholds().noise(usual, 0));
    return doubt(
        seen.sample().mean() - usual,
        chance * allowance(20, quick.size() - 1),
        usual,
        seen.thresholds());
  }

  /** Returns how far the whole cell was from its usual in each of its latest healthy scans. */
  private double[] levels() {
    int scans = withHistory.stream().mapToInt(one -> one.healthyMs().length).max().orElse(0);
    return IntStream.rangeClosed(1, scans)
        .mapToDouble(back ->
            withHistory.stream()
                .filter(one -> one.healthyMs().length >= back)
                .mapToDouble(one -> one.healthyMs()[one.healthyMs().length - back] - usual(one))
                .average()
                .orElse(0))
        .toArray();
  }

  private static double doubt(double excess, double chance, double usual, ScanThresholds limits) {
    double explained = Math.min(chance, Math.max(limits.noiseMs(), limits.chanceShare() * usual));
    return explained / Math.max(excess, explained / MOST_DOUBT);
  }

  /**
   * A delay that the next scan shows again is less likely chance. After one or two healthy scans it
   * rather suggests that those were quick by chance.
   */
  private static double confirmation(ScanObservation seen) {
    if (seen.healthyMs().length < SHORT_HISTORY) {
      return seen.doubted() ? 1 / DOUBTED_BASELINE : 1;
    }
    return Math.sqrt(1.0 + seen.slowScans());
  }

  /** Widens an estimate that rests on few values. */
  private static double allowance(double weight, int values) {
    return 1 + weight / Math.pow(Math.max(1, values), 2);
  }

  private static double largest(DoubleStream strays) {
    double[] sorted = strays.map(Math::abs).sorted().toArray();
    return sorted.length == 0
        ? 0
        : sorted[sorted.length - 1 - sorted.length / STRAYS_FOR_EACH_LEFT_OUT];
  }

  private static DoubleStream strays(ScanObservation seen) {
    double usual = usual(seen);
    return Arrays.stream(seen.healthyMs()).map(ms -> ms - usual);
  }

  private static double usual(ScanObservation seen) {
    return Utils.mean(seen.healthyMs());
  }

  private static double excess(ScanObservation seen) {
    return seen.sample().mean() - usual(seen);
  }

  private static double deviation(double[] values) {
    return values.length < 2 ? 0 : Math.sqrt(Math.max(0, Utils.variance(values)));
  }

  private static double[] values(
      List<ScanObservation> terminals, ToDoubleFunction<ScanObservation> value) {
    return terminals.stream().mapToDouble(value).toArray();
  }
}
