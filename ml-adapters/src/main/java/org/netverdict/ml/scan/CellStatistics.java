package org.netverdict.ml.scan;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Subject;
import org.netverdict.ml.scan.ScanBaseline.Source;

/** Works out what is usual, and how far from it is still healthy, in one scan of a cell. */
final class CellStatistics {
  /** With fewer drops than this, they alone do not show how unsteady a cell is. */
  private static final int ENOUGH_DROPS = 6;

  /** With fewer terminals than this, their differences show nothing. */
  private static final int ENOUGH_TERMINALS = 3;

  /** One lost probe proves nothing, however few were sent. */
  private static final double PROBES_BY_CHANCE = 1.5;

  private static final ScanHistory NO_HISTORY = new ScanHistory();

  /**
   * A terminal in this scan.
   *
   * @param usual null until it has had a healthy scan
   */
  record Member(
      TerminalResult result, boolean known, ScanHistory history, @Nullable RttSample usual) {
    static Member of(TerminalResult result, @Nullable ScanHistory history) {
      return history == null
          ? new Member(result, false, NO_HISTORY, null)
          : new Member(
              result,
              true,
              history,
              history.healthy().isEmpty() ? null : RttSample.quantile(history.healthy(), 0.5));
    }

    RttSample now() {
      return result.sample();
    }

    private double addedLoss() {
      return now().loss() - (usual == null ? 0 : usual.loss());
    }
  }

  private record Usual(Source source, RttSample usual, double scatterMs) {}

  private final RecentScan scan;
  private final List<Member> members;
  private final ScanThresholds.OfCell limits;
  private final ScanThresholds thresholds;
  private final Usual ofNewcomers;

  /** Whether the cell as a whole loses no more than its usual and stray probes. */
  private final boolean losesLightly;

  /** How far the cell's terminals stray from their own baselines. */
  private final double scatter;

  CellStatistics(
      RecentScan scan,
      ScanThresholds.OfCell limits,
      ScanHistory cell,
      Function<Subject, @Nullable ScanHistory> histories) {
    this.scan = scan;
    this.limits = limits;
    this.thresholds = limits.ofAll();
    this.members =
        scan.results.stream()
            .map(result -> Member.of(result, histories.apply(result.subject())))
            .toList();
    List<Member> timed = members.stream().filter(one -> one.now().isTimed()).toList();
    losesLightly =
        timed.stream()
                .mapToDouble(one -> one.addedLoss() - thresholds.strayLoss(one.result()))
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
      double between = RttScatter.ofCrowd(means(baselines), usual.mean(), thresholds);
      scatter = overTime(cell, usual.mean(), between);
      ofNewcomers = new Usual(Source.CELL, usual, Math.max(between, scatter));
    }
  }

  List<ScanObservation> observations(Set<Subject> doubted) {
    return IntStream.range(0, members.size()).mapToObj(place -> observe(place, doubted)).toList();
  }

  private ScanObservation observe(int place, Set<Subject> doubted) {
    Member member = members.get(place);
    ScanThresholds own = limits.ofTerminal(member.result().subject());
    RttSample usual = Objects.requireNonNullElse(member.usual(), ofNewcomers.usual());
    Source source = member.usual() == null ? ofNewcomers.source() : Source.OWN;
    double scatterMs =
        member.usual() == null
            ? ofNewcomers.scatterMs()
            : Math.max(RttScatter.ofDrops(member.history().drops()), scatter);
    boolean clearlyLossy = isClearlyLossy(member.result(), usual, own);
    return new ScanObservation(
        scan,
        place,
        own,
        // Chance explains a delay on an unsteady link, but not a delay that comes with loss.
        new ScanBaseline(source, usual, own.noise(usual.mean(), clearlyLossy ? 0 : scatterMs)),
        member.known(),
        // In a cell that loses more than usual, any loss shows a fault.
        losesLightly ? clearlyLossy : member.now().loss() > usual.loss(),
        clearlyLossy,
        // A time of twice the usual was a fault that there was no baseline to show.
        Arrays.stream(means(member.history().healthy()))
            .filter(ms -> ms < 2 * usual.mean() + own.noiseMs())
            .toArray(),
        member.history().slowScans(),
        doubted.contains(member.result().subject()));
  }

  /** Whether a terminal lost more probes than the usual and stray ones account for. */
  private static boolean isClearlyLossy(
      TerminalResult result, RttSample usual, ScanThresholds own) {
    double byChance =
        result.fromTable() ? PROBES_BY_CHANCE / Math.max(1, result.counts().probes()) : 0;
    return result.sample().loss() > usual.loss() + own.strayLoss(result) + byChance;
  }

  private double overTime(ScanHistory cell, double usualMs, double between) {
    double[] drops =
        DoubleStream.concat(
                Arrays.stream(cell.drops()),
                members.stream()
                    .flatMapToDouble(one -> one.history().dropTo(one.now(), thresholds).stream()))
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
            ? Math.min(between, RttScatter.ofCrowd(changes, usualMs, thresholds) / Math.sqrt(2))
            : thresholds.unknownScatter() * usualMs / Math.sqrt(1 + drops.length);
    return Math.max(learnt, guess);
  }

  private Usual atFirstSight(List<Member> timed) {
    List<RttSample> now = timed.stream().map(Member::now).toList();
    RttSample quick = RttSample.quantile(now, 0.25);
    // Light loss is suspect once. When the next scan is no worse, it is the link's nature.
    boolean excused = losesLightly && timed.stream().anyMatch(one -> one.history().slowScans() > 0);
    if (!excused && losesEverywhere(now)) {
      // The delay of even the quick terminals may then be a queue, and not distance.
      double unloaded = Math.min(quick.mean(), thresholds.unloadedRttMs());
      return new Usual(
          Source.NONE, new RttSample(unloaded, Double.NaN, Double.NaN, Double.NaN, 0), 0);
    }
    return new Usual(Source.NONE, quick, RttScatter.ofCrowd(means(now), quick.mean(), thresholds));
  }

  private boolean losesEverywhere(List<RttSample> now) {
    double typical = RttSample.quantile(now, RttSample::mean, 0.5);
    List<RttSample> ordinary =
        now.stream()
            .filter(sample -> sample.mean() <= typical + thresholds.noise(typical, 0))
            .toList();
    long lossy = ordinary.stream().filter(sample -> sample.loss() > 0).count();
    return lossy >= thresholds.lossyTerminals()
        && lossy >= thresholds.lossyShare() * ordinary.size();
  }

  private static double[] means(List<RttSample> samples) {
    return samples.stream().mapToDouble(RttSample::mean).toArray();
  }
}
