package org.netverdict.ml.ddos;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.analysis.Step;

/** Scores one window of one target, and describes the rise in it, if any could matter. */
final class WindowScoring {
  private static final int LONGEST_AWAITED_FLOW = 300;
  private static final int EXPORT_SLACK_SECONDS = 30;
  private static final int LEAST_PACKETS = 16;

  /** This step's flows alone are scored if they are this much denser than their whole window. */
  private static final double ONSET = 1.5;

  /** A kind under its floor is part of a flood of another kind if it is this much of it. */
  private static final double COMPANION_SHARE = 0.04;

  private final TargetWindows target;
  private final long index;
  private final FloodScorer scorer;
  private final PortRoles ports;
  private final FloodThresholds thresholds;
  private final Step step;
  private final double certain;

  WindowScoring(
      TargetWindows target,
      long index,
      FloodScorer scorer,
      PortRoles ports,
      FloodThresholds thresholds,
      Step step) {
    this.target = target;
    this.index = index;
    this.scorer = scorer;
    this.ports = ports;
    this.thresholds = thresholds;
    this.step = step;
    certain = thresholds.of(target.subject, "ddos.probability");
  }

  /**
   * Returns the kind that the model is surest of, weighted by size, with those that come with it.
   */
  @Nullable FlowSurge surge(Attacks attacks) {
    Collection<FlowGroup> raised = raisedGroups();
    if (raised.isEmpty()) {
      target.window(index).shrink();
      return null;
    }
    boolean underAttack =
        attacks.open(
                Attacks.Party.victim(target.subject),
                index * FlowWindow.SECONDS,
                thresholds,
                step,
                time())
            != null;
    ScoredGroup strongest = null;
    for (FlowGroup group : raised) {
      if (thresholds.couldMatter(
          group.sustainedRate(), expected(group.kind), floor(group), underAttack)) {
        ScoredGroup scored = score(group);
        strongest = strongest == null || outweighs(scored, strongest) ? scored : strongest;
      }
    }
    if (strongest == null) {
      return null;
    }
    List<ScoredGroup> parts = new ArrayList<>(List.of(strongest));
    for (FlowGroup group : raised) {
      if (strongest.score().probability() >= certain && accompanies(group, strongest.group())) {
        ScoredGroup scored = score(group);
        if (scored.score().probability() >= certain) {
          parts.add(scored);
        }
      }
    }
    Surge.Course course = course(strongest.group());
    long publicLow = target.added.publicLow;
    return new FlowSurge(
        target.subject,
        publicLow == 0 ? null : new Address(0, publicLow),
        course,
        parts,
        usualFlows(strongest.group().kind, course, attacks));
  }

  /** Returns the kinds that this step has added to, and that are over their baselines. */
  private Collection<FlowGroup> raisedGroups() {
    FlowWindow added = requireNonNull(target.added.windows.get(index));
    if (!mayBeRaised(added)) {
      return List.of();
    }
    Map<FloodKind, FlowGroup> latest = FlowGroups.of(added, target.atHome, 0, ports, step);
    Map<FloodKind, FlowGroup> groups =
        FlowGroups.of(target.window(index), target.atHome, LEAST_PACKETS, ports, step);
    groups.keySet().retainAll(latest.keySet());
    latest.forEach((kind, part) -> {
      FlowGroup whole = groups.get(kind);
      if (part.samples >= thresholds.of(target.subject, "ddos.min_samples")
          && part.packets >= thresholds.of(target.subject, "ddos.min_packets")
          && (whole == null || part.sustainedRate() > ONSET * whole.sustainedRate())) {
        groups.put(kind, part);
      }
    });
    groups
        .values()
        .removeIf(group -> group.sustainedRate() < expected(group.kind) * thresholds.minRatio);
    return groups.values();
  }

  /** Spares the look at samples for what most watched targets get: answered traffic, as usual. */
  private boolean mayBeRaised(FlowWindow added) {
    FlowCounts answered = added.seen(FloodKind.ANSWERED);
    if (answered == null || added.counts.size() > 1) {
      return true;
    }
    double usual =
        target.atHome
            ? expected(FloodKind.ANSWERED)
            : expected(FloodKind.ANSWERED) + expected(FloodKind.REFLECTION);
    return answered.packets * 1000 / Math.max(1000, answered.last - answered.first)
        > usual * thresholds.minRatio;
  }

  private ScoredGroup score(FlowGroup group) {
    double floor = floor(group);
    double expected = expected(group.kind);
    double rate = group.sustainedRate();
    double overBaseline =
        target.baseline(group.kind).samples() == 0 ? 0 : Baseline.ratio(rate, expected, floor);
    FlowFeatures.Setting setting =
        new FlowFeatures.Setting(
            target.target,
            target.atHome,
            target.added,
            ports,
            rate / thresholds.floor(group.kind),
            overBaseline);
    return new ScoredGroup(
        group, expected, floor, scorer.flows(target.subject, FlowFeatures.of(group, setting)));
  }

  private boolean outweighs(ScoredGroup one, ScoredGroup other) {
    return Math.min(one.score().probability(), other.score().probability()) >= certain
        ? one.group().packets > other.group().packets
        : one.score().probability() > other.score().probability();
  }

  private static boolean accompanies(FlowGroup group, FlowGroup principal) {
    // With no history yet, the victim's own clients are over their baseline too.
    boolean clients =
        group.firstMillis() < principal.firstMillis() - 1000
            || (group.share(WindowScoring::isLikeClient) > 0.5
                && (group.share(flow -> flow.is(SampledFlow.VARIED)) > 0.5
                    || principal.share(WindowScoring::isLikeClient) <= 0.5));
    return !clients
        && group.kind != principal.kind
        && group.kind != FloodKind.ANSWERED
        && group.kind.unit().equals(principal.kind.unit())
        && group.packets >= COMPANION_SHARE * principal.packets
        && group.firstMillis() < principal.lastMillis()
        && principal.firstMillis() < group.lastMillis();
  }

  private static boolean isLikeClient(SampledFlow flow) {
    return flow.is(
        SampledFlow.PACED | SampledFlow.VARIED | SampledFlow.CONTACTED | SampledFlow.KNOWN);
  }

  private double floor(FlowGroup group) {
    double floor = thresholds.floor(target.subject, group.kind);
    return group.kind == FloodKind.CONNECTION
        ? floor
        : thresholds.forSize(floor, group.packetBytes());
  }

  private double expected(FloodKind kind) {
    return target
        .baseline(kind)
        .expected(index * FlowWindow.SECONDS, thresholds.floor(target.subject, kind), thresholds);
  }

  private Instant time() {
    return Instant.ofEpochSecond(
        Math.min(step.second(), requireNonNull(target.added.windows.get(index)).exported));
  }

  private Surge.Course course(FlowGroup group) {
    long opens = index * FlowWindow.SECONDS;
    return new Surge.Course(
        time(),
        opens + group.firstMillis() / 1000,
        opens + Math.ceilDiv(group.lastMillis(), 1000),
        Math.min(LONGEST_AWAITED_FLOW, target.longestFlowSeconds()) + EXPORT_SLACK_SECONDS,
        target.recent(index, group.rate()),
        FlowWindow.SECONDS);
  }

  /** Returns the examples that are from before this attack and outside the earlier ones. */
  private List<UsualFlows.Example> usualFlows(
      FloodKind kind, Surge.Course course, Attacks attacks) {
    Attack open = attacks.open(Attacks.Party.victim(target.subject), course, thresholds, step);
    long start =
        Math.min(course.start(), open == null ? Long.MAX_VALUE : open.start) - FlowWindow.SECONDS;
    boolean settledIsUsual = kind != FloodKind.ANSWERED && kind != FloodKind.CONNECTION;
    return UsualFlows.unpack(target.added.usualFlows, step.second()).stream()
        .filter(flow ->
            (flow.settled() && settledIsUsual)
                || (flow.second() < start
                    && !attacks.wasOver(
                        target.subject, flow.second(), flow.second() + FlowWindow.SECONDS)))
        .toList();
  }
}
