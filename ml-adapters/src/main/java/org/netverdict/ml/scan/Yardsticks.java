package org.netverdict.ml.scan;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.HostScan;
import org.netverdict.ml.scan.Yardstick.Source;

/** Works out what is usual, and how far from it is still healthy, in one scan of a cell. */
final class Yardsticks {
  /** With fewer drops than this, they alone do not show how unsteady a cell is. */
  private static final int ENOUGH_DROPS = 6;

  /** With fewer terminals than this, their differences show nothing. */
  private static final int ENOUGH_TERMINALS = 3;

  /**
   * A terminal in this scan.
   *
   * @param usual null until it has had a healthy scan
   */
  record Member(HostScan.Timing timing, Sample now, History history, @Nullable Sample usual) {
    static Member of(HostScan.Timing timing, Sample now, History history) {
      return new Member(
          timing,
          now,
          history,
          history.healthy().isEmpty() ? null : Sample.quantile(history.healthy(), 0.5));
    }

    private double addedLoss() {
      return now.loss() - (usual == null ? 0 : usual.loss());
    }

    private boolean isTimed() {
      return !Double.isNaN(now.mean());
    }
  }

  private final Tuning tuning;
  private final Yardstick ofNewcomers;

  /** Whether the cell as a whole loses no more than its usual and stray probes. */
  private final boolean losesLightly;

  /** How far the cell's terminals stray from their own baselines. */
  private final double scatter;

  Yardsticks(List<Member> members, History cell, Tuning tuning) {
    this.tuning = tuning;
    List<Member> timed = members.stream().filter(Member::isTimed).toList();
    losesLightly =
        timed.stream().mapToDouble(one -> one.addedLoss() - tuning.strayLoss(one.timing())).sum()
            <= 0;
    List<Sample> present = members.stream().map(Member::usual).filter(Objects::nonNull).toList();
    // A terminal that is rescanned alone is still held against the neighbours it had.
    List<Sample> baselines = present.isEmpty() ? cell.healthy() : present;
    if (baselines.isEmpty()) {
      scatter = 0;
      ofNewcomers = atFirstSight(timed);
    } else {
      Sample usual = Sample.quantile(baselines, 0.5);
      double between = Scatter.ofCrowd(means(baselines), usual.mean(), tuning);
      scatter = overTime(members, cell, usual.mean(), between, tuning);
      ofNewcomers =
          new Yardstick(Source.CELL, usual, tuning.noise(usual.mean(), Math.max(between, scatter)));
    }
  }

  Yardstick of(Member member) {
    Sample usual = member.usual();
    double own = Scatter.ofDrops(member.history().drops());
    Yardstick yardstick =
        usual == null
            ? ofNewcomers
            : new Yardstick(Source.OWN, usual, tuning.noise(usual.mean(), Math.max(own, scatter)));
    // Chance explains a delay on an unsteady link, but not a delay that comes with loss.
    return yardstick.findsLossy(member.now(), member.timing(), tuning)
        ? steady(yardstick.source(), yardstick.usual(), tuning)
        : yardstick;
  }

  /** Whether a terminal's loss shows a fault. In a cell that loses more than usual, any does. */
  boolean isLossy(Member member, Yardstick yardstick) {
    return losesLightly
        ? yardstick.findsLossy(member.now(), member.timing(), tuning)
        : member.now().loss() > yardstick.usual().loss();
  }

  private static double overTime(
      List<Member> members, History cell, double usualMs, double between, Tuning tuning) {
    double[] drops =
        DoubleStream.concat(
                Arrays.stream(cell.drops()),
                members.stream()
                    .flatMapToDouble(one -> one.history().dropTo(one.now(), tuning).stream()))
            .toArray();
    double scatter = Scatter.widened(Scatter.ofDrops(drops), drops.length);
    if (drops.length >= ENOUGH_DROPS) {
      return scatter;
    }
    double[] changes =
        members.stream()
            .mapToDouble(
                one -> one.usual() == null ? Double.NaN : one.now().mean() - one.usual().mean())
            .filter(change -> !Double.isNaN(change))
            .toArray();
    // Unsteady terminals differ both in their baselines and in how they have changed since.
    double guess =
        changes.length >= ENOUGH_TERMINALS
            ? Math.min(between, Scatter.ofCrowd(changes, usualMs, tuning) / Math.sqrt(2))
            : tuning.unknownScatter() * usualMs / Math.sqrt(1 + drops.length);
    return Math.max(scatter, guess);
  }

  private Yardstick atFirstSight(List<Member> timed) {
    List<Sample> now = timed.stream().map(Member::now).toList();
    Sample quick = Sample.quantile(now, 0.25);
    // Light loss is suspect once. When the next scan is no worse, it is the link's nature.
    boolean excused = losesLightly && timed.stream().anyMatch(one -> one.history().wasSlow());
    if (!excused && losesEverywhere(now, tuning)) {
      // The delay of even the quick terminals may then be a queue, and not distance.
      double unloaded = Math.min(quick.mean(), tuning.unloadedRttMs());
      return steady(
          Source.NONE, new Sample(unloaded, Double.NaN, Double.NaN, Double.NaN, 0), tuning);
    }
    double between = Scatter.ofCrowd(means(now), quick.mean(), tuning);
    return new Yardstick(Source.NONE, quick, tuning.noise(quick.mean(), between));
  }

  private static boolean losesEverywhere(List<Sample> now, Tuning tuning) {
    double typical = Sample.quantile(now, Sample::mean, 0.5);
    List<Sample> ordinary =
        now.stream().filter(sample -> sample.mean() <= typical + tuning.noise(typical, 0)).toList();
    long lossy = ordinary.stream().filter(sample -> sample.loss() > 0).count();
    return lossy >= tuning.lossyTerminals() && lossy >= tuning.lossyShare() * ordinary.size();
  }

  private static Yardstick steady(Source source, Sample usual, Tuning tuning) {
    return new Yardstick(source, usual, tuning.noise(usual.mean(), 0));
  }

  private static double[] means(List<Sample> samples) {
    return samples.stream().mapToDouble(Sample::mean).toArray();
  }
}
