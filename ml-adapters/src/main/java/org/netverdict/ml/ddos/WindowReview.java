package org.netverdict.ml.ddos;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.FloodLull;

/**
 * One step's walk through the changed windows of one target: judging them, and learning the rest.
 */
final class WindowReview {
  /** A window is learnt once flows this much later, beyond the longest flow, have come. */
  private static final int COMPLETE_SECONDS = 20;

  private static final int KEPT_SECONDS = 90;
  private static final int MOST_KEPT = 2 * PartialWindows.MOST_WINDOWS_OF_A_FLOW;
  private static final int QUIET_SECONDS = 600;
  private static final int LONGEST_AWAITED_FLOW = 300;
  private static final int EXPORT_SLACK_SECONDS = 30;

  /** This step's flows alone are judged if they are this much denser than their whole window. */
  private static final double ONSET = 1.5;

  private final Target target;
  private final Subject subject;
  private final PartialWindows partial;
  private final Watch watch;
  private final Profile profile;
  private long lullAskedBefore = Long.MIN_VALUE;

  WindowReview(Target target, PartialWindows partial, Watch watch, Profile profile) {
    this.target = target;
    this.subject = target.subject();
    this.partial = partial;
    this.watch = watch;
    this.profile = profile;
  }

  boolean isOfNetwork() {
    return target.network();
  }

  /** Puts the next question on the docket, or finishes and returns false. */
  boolean askNext(Scorer scorer, Attacks attacks, Docket docket, Limits limits, Step step) {
    while (!partial.windows.isEmpty()) {
      long index = partial.windows.firstKey();
      learnBefore(index, limits);
      Surge surge = strongest(index, scorer, attacks, limits, step);
      if (surge != null && lullAskedBefore != index) {
        // Two attacks in one backlog are two incidents.
        lullAskedBefore = index;
        FloodLull lull =
            attacks.lullBefore(new Attacks.Party(subject, false), surge.start(), limits, step);
        if (lull != null) {
          docket.ask(lull, step);
          return true;
        }
      }
      partial.windows.remove(index);
      Window window = requireNonNull(watch.windows.get(index));
      if (surge != null && attacks.wasOver(subject, surge.start(), surge.end())) {
        window.attacked = true;
      } else if (surge != null) {
        docket.ask(surge, limits, step, attack -> answered(window, surge, attack, attacks, limits));
        return true;
      }
    }
    forgetOldWindows(step.second());
    return false;
  }

  private void answered(
      Window window, Surge surge, boolean attack, Attacks attacks, Limits limits) {
    // A flood stays out of the baseline also where it is reported for its network or its host.
    window.attacked |=
        attack || surge.score().probability() >= limits.of(subject, "ddos.probability");
    Attack open = attacks.open(subject);
    if (open != null
        && surge.kind() == Kind.UDP
        && open.end - open.start >= limits.of(subject, "ddos.lasting_rise_s")
        && Baseline.ratio(open.peakRate, surge.size().baseline(), surge.size().floor())
            < limits.of(subject, "ddos.lasting_rise_ratio")) {
      baseline(Kind.UDP).expectDaily(new Baseline.LastingRise(open.start, open.end, open.peakRate));
    }
  }

  /** Returns the kind that the model is surest of, weighted by size; null if none could matter. */
  private @Nullable Surge strongest(
      long index, Scorer scorer, Attacks attacks, Limits limits, Step step) {
    Window window = requireNonNull(watch.windows.get(index));
    Surge strongest = null;
    for (Kind kind : Kind.SUSPECT) {
      Tally added = requireNonNull(partial.windows.get(index)).seen(kind);
      if (added == null) {
        continue;
      }
      Tally whole = requireNonNull(window.seen(kind));
      boolean onset =
          added.rate() > ONSET * whole.rate()
              && added.samples >= limits.of(subject, "ddos.min_samples")
              && added.packets >= limits.of(subject, "ddos.min_packets");
      Tally seen = onset ? added : whole;
      double floor = limits.floor(subject, kind);
      double expected = baseline(kind).expected(index * Window.SECONDS, floor, limits);
      if (!limits.couldMatter(seen.rate(), expected, floor, attacks.open(subject) != null)) {
        continue;
      }
      double over = Baseline.ratio(seen.rate(), expected, floor);
      Window around = onset ? requireNonNull(partial.windows.get(index)) : window;
      Scorer.Score score =
          scorer.flows(
              subject,
              FlowFeatures.of(target, seen, around.records(Kind.CONNECTED), baseline(kind), over));
      if (strongest == null || outweighs(score, seen.rate(), strongest, limits)) {
        Surge.Size size =
            new Surge.Size(
                seen.rate(),
                expected,
                floor,
                seen.packets,
                seen.samples,
                seen.sources(),
                seen.bytes / seen.packets);
        strongest =
            new Surge(
                subject,
                step.time(),
                kind,
                "packets",
                score,
                size,
                Math.floorDiv(seen.firstMillis, 1000),
                Math.floorDiv(seen.lastMillis + 999, 1000),
                Math.min(LONGEST_AWAITED_FLOW, watch.longestFlowSeconds) + EXPORT_SLACK_SECONDS,
                recent(index, seen.rate()),
                Window.SECONDS,
                watch.parties(kind));
      }
    }
    return strongest;
  }

  private boolean outweighs(Scorer.Score score, double rate, Surge other, Limits limits) {
    double least = Math.min(score.probability(), other.score().probability());
    return least >= limits.of(subject, "ddos.probability")
        ? rate > other.size().rate()
        : score.probability() > other.score().probability();
  }

  private Baseline baseline(Kind kind) {
    return profile.baseline(
        kind.slot(),
        () ->
            partial.usualIsKnown ? Baseline.settledAt(partial.usual[kind.slot()]) : new Baseline());
  }

  /** Learns the windows that no flow is likely to add to any more, and the quiet between them. */
  private void learnBefore(long index, Limits limits) {
    long from = Math.floorDiv(profile.learntUntil, Window.SECONDS);
    long until = index - (watch.longestFlowSeconds + COMPLETE_SECONDS) / Window.SECONDS;
    if (until <= from) {
      return;
    }
    for (Map.Entry<Long, Window> entry : watch.windows.subMap(from, until).entrySet()) {
      long second = entry.getKey() * Window.SECONDS;
      Window window = entry.getValue();
      for (int i = 0; i < Kind.SUSPECT.size() && !window.attacked; i++) {
        Kind kind = Kind.SUSPECT.get(i);
        baseline(kind)
            .learn(
                second, Window.SECONDS, window.meanRate(kind), limits.floor(subject, kind), limits);
      }
      profile.recent.put(entry.getKey(), suspectRate(window), usualSuspectRate());
      profile.learntUntil = second + Window.SECONDS;
    }
    long now = until * Window.SECONDS;
    if (partial.usualIsKnown
        && profile.learntUntil != Long.MIN_VALUE
        && now - profile.learntUntil > QUIET_SECONDS) {
      Kind.SUSPECT.forEach(
          kind -> baseline(kind).learnQuiet(profile.learntUntil, now, partial.usual[kind.slot()]));
      profile.learntUntil = now;
    }
  }

  private void forgetOldWindows(long second) {
    watch
        .windows
        .headMap(Math.floorDiv(profile.learntUntil, Window.SECONDS))
        .values()
        .removeIf(window -> Math.abs(second - window.touched) > KEPT_SECONDS);
    while (watch.windows.size() > MOST_KEPT) {
      watch.windows.pollFirstEntry();
    }
  }

  /** Returns the rate of suspect traffic up to a window. Unwatched windows show the usual rate. */
  private List<Double> recent(long index, double rate) {
    Recent recent = profile.recent.copy();
    if (partial.usualIsKnown && profile.learntUntil == Long.MIN_VALUE) {
      recent.put(index - Recent.LENGTH / 4, usualSuspectRate(), 0);
    }
    watch
        .windows
        .subMap(index - Recent.LENGTH + 1, index)
        .forEach((earlier, window) -> recent.put(earlier, suspectRate(window), usualSuspectRate()));
    recent.put(index, rate, usualSuspectRate());
    return Arrays.stream(recent.upTo(index)).boxed().toList();
  }

  private static double suspectRate(Window window) {
    double rate = 0;
    for (Kind kind : Kind.SUSPECT) {
      rate += window.meanRate(kind);
    }
    return rate;
  }

  private double usualSuspectRate() {
    double rate = 0;
    for (Kind kind : Kind.SUSPECT) {
      rate += partial.usual[kind.slot()];
    }
    return rate;
  }
}
