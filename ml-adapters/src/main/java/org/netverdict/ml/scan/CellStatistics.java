package org.netverdict.ml.scan;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.HostScan;
import org.netverdict.ml.scan.ScanBaseline.Source;

/** Works out what is usual, and how far from it is still healthy, in one scan of a cell. */
final class CellStatistics {
  /** With fewer drops than this, they alone do not show how unsteady a cell is. */
  private static final int ENOUGH_DROPS = 6;

  /** With fewer terminals than this, their differences show nothing. */
  private static final int ENOUGH_TERMINALS = 3;

  /** One lost probe proves nothing, however few were sent. */
  private static final double PROBES_BY_CHANCE = 1.5;

  /**
   * A terminal in this scan.
   *
   * @param usual null until it has had a healthy scan
   */
  record Member(
      HostScan scan,
      ProbeCounts answers,
      RttSample now,
      ScanHistory history,
      @Nullable RttSample usual) {
    static Member of(HostScan scan, ProbeCounts answers, RttSample now, ScanHistory history) {
      RttSample usual =
          history.healthy().isEmpty() ? null : RttSample.quantile(history.healthy(), 0.5);
      return new Member(scan, answers, now, history, usual);
    }

    private double addedLoss() {
      return now.loss() - (usual == null ? 0 : usual.loss());
    }
  }

  private final ScanThresholds tuning;
  private final ScanBaseline ofNewcomers;

  /** Whether the cell as a whole loses no more than its usual and stray probes. */
  private final boolean losesLightly;

  /** How far the cell's terminals stray from their own baselines. */
  private final double scatter;

  CellStatistics(List<Member> members, ScanHistory cell, ScanThresholds tuning) {
    this.tuning = tuning;
    List<Member> timed = members.stream().filter(one -> one.now().isTimed()).toList();
    losesLightly =
        timed.stream()
                .mapToDouble(one -> one.addedLoss() - tuning.strayLoss(one.scan().timing()))
                .sum()
            <= 0;
    List<RttSample> present = members.stream().map(Member::usual).filter(Objects::nonNull).toList();
    // A terminal that is rescanned alone is still held against the neighbours it had.
    List<RttSample> baselines = present.isEmpty() ? cell.healthy() : present;
    if (baselines.isEmpty()) {
      scatter = 0;
      ofNewcomers = atFirstSight(timed);
    } else {
      RttSample usual = RttSample.quantile(baselines, 0.5);
      double between = RttScatter.ofCrowd(means(baselines), usual.mean(), tuning);
      scatter = overTime(members, cell, usual.mean(), between);
      ofNewcomers = baseline(Source.CELL, usual, Math.max(between, scatter));
    }
  }

  ScanObservation observe(String cell, Member member) {
    RttSample own = member.usual();
    ScanBaseline baseline =
        own == null
            ? ofNewcomers
            : baseline(
                Source.OWN, own, Math.max(RttScatter.ofDrops(member.history().drops()), scatter));
    RttSample now = member.now();
    RttSample usual = baseline.usual();
    boolean clearlyLossy = isClearlyLossy(member, usual);
    return new ScanObservation(
        member.scan(),
        cell,
        member.answers(),
        now,
        // Chance explains a delay on an unsteady link, but not a delay that comes with loss.
        clearlyLossy ? baseline(baseline.source(), usual, 0) : baseline,
        // In a cell that loses more than usual, any loss shows a fault.
        losesLightly ? clearlyLossy : now.loss() > usual.loss());
  }

  /** Whether a terminal lost more probes than the usual and stray ones account for. */
  private boolean isClearlyLossy(Member member, RttSample usual) {
    HostScan.Timing timing = member.scan().timing();
    double byChance = timing.sent() > 0 ? PROBES_BY_CHANCE / timing.sent() : 0;
    return member.now().loss() > usual.loss() + tuning.strayLoss(timing) + byChance;
  }

  private double overTime(List<Member> members, ScanHistory cell, double usualMs, double between) {
    double[] drops =
        DoubleStream.concat(
                Arrays.stream(cell.drops()),
                members.stream()
                    .flatMapToDouble(one -> one.history().dropTo(one.now(), tuning).stream()))
            .toArray();
    double learnt = RttScatter.widened(RttScatter.ofDrops(drops), drops.length);
    if (drops.length >= ENOUGH_DROPS) {
      return learnt;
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
            ? Math.min(between, RttScatter.ofCrowd(changes, usualMs, tuning) / Math.sqrt(2))
            : tuning.unknownScatter() * usualMs / Math.sqrt(1 + drops.length);
    return Math.max(learnt, guess);
  }

  private ScanBaseline atFirstSight(List<Member> timed) {
    List<RttSample> now = timed.stream().map(Member::now).toList();
    RttSample quick = RttSample.quantile(now, 0.25);
    // Light loss is suspect once. When the next scan is no worse, it is the link's nature.
    boolean excused = losesLightly && timed.stream().anyMatch(one -> one.history().wasSlow());
    if (!excused && losesEverywhere(now)) {
      // The delay of even the quick terminals may then be a queue, and not distance.
      double unloaded = Math.min(quick.mean(), tuning.unloadedRttMs());
      return baseline(
          Source.NONE, new RttSample(unloaded, Double.NaN, Double.NaN, Double.NaN, 0), 0);
    }
    return baseline(Source.NONE, quick, RttScatter.ofCrowd(means(now), quick.mean(), tuning));
  }

  private boolean losesEverywhere(List<RttSample> now) {
    double typical = RttSample.quantile(now, RttSample::mean, 0.5);
    List<RttSample> ordinary =
        now.stream().filter(sample -> sample.mean() <= typical + tuning.noise(typical, 0)).toList();
    long lossy = ordinary.stream().filter(sample -> sample.loss() > 0).count();
    return lossy >= tuning.lossyTerminals() && lossy >= tuning.lossyShare() * ordinary.size();
  }

  private ScanBaseline baseline(Source source, RttSample usual, double scatterMs) {
    return new ScanBaseline(source, usual, tuning.noise(usual.mean(), scatterMs));
  }

  private static double[] means(List<RttSample> samples) {
    return samples.stream().mapToDouble(RttSample::mean).toArray();
  }
}
