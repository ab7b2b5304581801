package org.netverdict.ml.ddos;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Merges partial windows into each target's open ones, and takes those that changed to the model,
 * the oldest first. A window is scored again whenever flows add to it, however late. A target has
 * one question in a round, so that each window is judged in the light of the last.
 */
final class FlowScoring {
  private static final int MOST_WATCHED = 10_000;
  private static final int MOST_PROFILES = 250_000;

  private final Site site;
  private final FloodScorer scorer;
  private final Attacks attacks;
  private final Store<FloodTarget, OpenWindows> watched;
  private final Store<FloodTarget, TrafficProfile> profiles;
  private final ClosedWindows closed;
  private final PortRoles ports = new PortRoles();

  /** Empty between steps, so it needs no saving. Networks come first. */
  private final List<TargetWindows> changed = new ArrayList<>();

  FlowScoring(Site site, State state, FloodScorer scorer, Attacks attacks) {
    this.site = site;
    this.scorer = scorer;
    this.attacks = attacks;
    watched =
        state.store(
            new StoreSpec<>("watches", 2, FloodTarget.class, OpenWindows.class),
            MOST_WATCHED,
            (target, _) -> attacks.isUnderAttack(target.subject()));
    profiles =
        state.store(
            new StoreSpec<>("flow-profiles", 2, FloodTarget.class, TrafficProfile.class),
            MOST_PROFILES,
            (target, profile) -> profile.hasHistory() && site.isHome(target.address()));
    closed = new ClosedWindows(state);
  }

  /** Takes a step's flows. Those of the last must all have been scored. */
  void merge(NavigableMap<FloodTarget, PartialWindows> partials, Step step) {
    partials.forEach((target, partial) -> {
      TargetWindows windows =
          new TargetWindows(
              target,
              site.isHome(target.address()),
              partial,
              watched.edit(target, _ -> new OpenWindows()),
              profiles.edit(target, _ -> new TrafficProfile()),
              closed);
      windows.merge(step);
      changed.add(windows);
    });
  }

  /** Takes each target as far as its next question. Hosts wait until no network has one. */
  void ask(FloodThresholds thresholds, Step step, List<Question> questions) {
    List<TargetWindows> current = List.copyOf(changed);
    // If a target fails, the rest of the step is lost, and is not tried for ever.
    changed.clear();
    List<TargetWindows> unfinished = new ArrayList<>();
    boolean networkAsked = false;
    for (TargetWindows target : current) {
      if (networkAsked && !target.target.network()) {
        unfinished.add(target);
        continue;
      }
      Question question = next(target, thresholds, step);
      if (question != null) {
        questions.add(question);
        networkAsked |= target.target.network();
        unfinished.add(target);
      }
    }
    changed.addAll(unfinished);
  }

  /** Acts on the rules' answer, which the attacks already know of. */
  void learn(Question.OfWindow question, @Nullable Attack attack, FloodThresholds thresholds) {
    Surge surge = question.rise().surge;
    Subject subject = surge.subject();
    // A flood stays out of the baseline also where it is reported for its network or its host.
    question.window().attacked |=
        attack != null
            || (surge.kind() != FloodKind.CONNECTION
                && surge.score().probability() >= thresholds.of(subject, "ddos.probability"));
    FloodKind kind = surge.kind();
    if (attack != null
        && (kind == FloodKind.UDP || kind == FloodKind.ANSWERED || kind == FloodKind.CONNECTION)
        && attack.end - attack.start >= thresholds.of(subject, "ddos.lasting_rise_s")
        && Baseline.ratio(attack.peakRate, surge.size().baseline(), surge.size().floor())
            < thresholds.of(subject, "ddos.lasting_rise_ratio")) {
      question
          .target()
          .baseline(kind)
          .expectDaily(new Baseline.LastingRise(attack.start, attack.end, attack.peakRate));
    }
  }

  boolean isBacklogged() {
    return !changed.isEmpty();
  }

  private @Nullable Question next(TargetWindows target, FloodThresholds thresholds, Step step) {
    while (!target.added.windows.isEmpty()) {
      long index = target.added.windows.firstKey();
      target.closeBefore(index, ports, thresholds, step);
      FlowSurge rise =
          new WindowScoring(target, index, scorer, ports, thresholds, step).surge(attacks);
      if (rise != null) {
        // Two attacks in one backlog are two incidents.
        Surge.Course course = rise.surge.course();
        Question lull =
            attacks.lullBefore(
                Attacks.Party.victim(target.subject),
                course.start(),
                course.time(),
                thresholds,
                step);
        if (lull != null) {
          return lull;
        }
      }
      target.added.windows.remove(index);
      if (rise != null
          && attacks.wasOver(
              target.subject, rise.surge.course().start(), rise.surge.course().end())) {
        target.window(index).attacked = true;
      } else if (rise != null) {
        return new Question.OfWindow(
            attacks.finding(rise.surge, thresholds, step), rise, target, target.window(index));
      }
    }
    target.trim();
    return null;
  }
}
