package org.netverdict.ml.ddos;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Step;

/** One target's open windows and baselines, with the flows that one step has added to them. */
final class TargetWindows {
  /** A window is learnt once flows this much later, beyond the longest flow, have come. */
  private static final int COMPLETE_SECONDS = 20;

  /** Flows that are this much later may be on another clock, and do not show a window complete. */
  private static final int ANOTHER_CLOCK_SECONDS = 900;

  private static final int MOST_OPEN = 2 * PartialWindows.MOST_WINDOWS_OF_A_FLOW;
  private static final int QUIET_SECONDS = 600;

  final FloodTarget target;
  final Subject subject;
  final boolean atHome;

  /** Its windows are removed as they are scored. */
  final PartialWindows added;

  private final OpenWindows open;
  private final TrafficProfile profile;
  private final ClosedWindows closed;

  TargetWindows(
      FloodTarget target,
      boolean atHome,
      PartialWindows added,
      OpenWindows open,
      TrafficProfile profile,
      ClosedWindows closed) {
    this.target = target;
    this.subject = target.subject();
    this.atHome = atHome;
    this.added = added;
    this.open = open;
    this.profile = profile;
    this.closed = closed;
  }

  void merge(Step step) {
    FloodKind.ALL.forEach(this::baseline);
    open.addLongestFlow(added.longestFlowMillis, step.second());
    added.windows.forEach((index, part) -> {
      FlowWindow window = open.windows.computeIfAbsent(index, _ -> closed.reopen(target, index));
      window.merge(part);
      window.touched = step.second();
    });
  }

  FlowWindow window(long index) {
    return requireNonNull(open.windows.get(index));
  }

  long longestFlowSeconds() {
    return open.longestFlowSeconds;
  }

  Baseline baseline(FloodKind kind) {
    // The mean of connections is not kept for targets that are not watched.
    boolean known = added.usualIsKnown && kind != FloodKind.CONNECTION;
    return profile.baseline(
        kind.slot(), () -> known ? Baseline.settledAt(usual(kind)) : new Baseline());
  }

  /** Learns and closes the windows that no flow is likely to add to any more. */
  void closeBefore(long index, PortRoles ports, FloodThresholds thresholds, Step step) {
    long wait = open.longestFlowSeconds + COMPLETE_SECONDS;
    long until = index - wait / FlowWindow.SECONDS;
    for (long earlier : List.copyOf(open.windows.headMap(until).keySet())) {
      FlowWindow window = window(earlier);
      if ((index - earlier) * FlowWindow.SECONDS < ANOTHER_CLOCK_SECONDS
          || Math.abs(step.second() - window.touched) > wait) {
        learn(earlier, window, ports, thresholds, step);
        close(earlier);
      }
    }
    long now = until * FlowWindow.SECONDS;
    if (added.usualIsKnown
        && profile.learntUntil != Long.MIN_VALUE
        && now - profile.learntUntil > QUIET_SECONDS
        && now - profile.learntUntil < Baseline.REMEMBERED_SECONDS) {
      FloodKind.ALL.forEach(
          kind -> baseline(kind).learnQuiet(profile.learntUntil, now, usual(kind)));
      profile.learntUntil = now;
    }
  }

  /** Closes, unlearnt, the windows that have waited longest, if there are too many. */
  void trim() {
    while (open.windows.size() > MOST_OPEN) {
      long index =
          Collections.min(
                  open.windows.entrySet(),
                  Comparator.comparingLong(entry -> entry.getValue().touched))
              .getKey();
      close(index);
    }
  }

  /** Returns the rate of suspect traffic up to a window. Unwatched windows show the usual rate. */
  List<Double> recent(long index, double rate) {
    RecentRates recent = profile.recent.copy();
    if (added.usualIsKnown && profile.learntUntil == Long.MIN_VALUE) {
      recent.put(index - RecentRates.LENGTH / 4, usualRate(), 0);
    }
    open.windows
        .subMap(index - RecentRates.LENGTH + 1, index)
        .forEach((earlier, window) -> recent.put(earlier, meanRate(window), usualRate()));
    recent.put(index, rate, usualRate());
    return Arrays.stream(recent.upTo(index)).boxed().toList();
  }

  private void close(long index) {
    closed.close(target, index, requireNonNull(open.windows.remove(index)));
  }

  private void learn(
      long index, FlowWindow window, PortRoles ports, FloodThresholds thresholds, Step step) {
    if (window.learnt) {
      return;
    }
    window.learnt = true;
    long second = index * FlowWindow.SECONDS;
    if (!window.attacked) {
      Map<FloodKind, FlowGroup> groups = FlowGroups.of(window, atHome, 1, ports, step);
      for (FloodKind kind : FloodKind.ALL) {
        FlowGroup group = groups.get(kind);
        double rate = group == null ? 0 : group.packets / FlowWindow.SECONDS;
        baseline(kind)
            .learn(second, FlowWindow.SECONDS, rate, thresholds.floor(subject, kind), thresholds);
      }
    }
    if (second >= profile.learntUntil || profile.learntUntil - second > Step.HORIZON_SECONDS) {
      profile.recent.put(index, meanRate(window), usualRate());
      profile.learntUntil = second + FlowWindow.SECONDS;
    }
  }

  /** Of unwatched UDP, little can have been reflection, or its lower floor would have shown it. */
  private double usual(FloodKind kind) {
    return added.usual[kind.slot()] / (kind == FloodKind.REFLECTION ? 4 : 1);
  }

  private double usualRate() {
    return FloodKind.ALL.stream()
        .filter(kind -> kind != FloodKind.ANSWERED && kind != FloodKind.REFLECTION)
        .mapToDouble(this::usual)
        .sum();
  }

  private static double meanRate(FlowWindow window) {
    double packets = 0;
    for (FloodKind kind : FloodKind.ALL) {
      FlowCounts seen = kind == FloodKind.ANSWERED ? null : window.seen(kind);
      packets += seen == null ? 0 : seen.packets;
    }
    return packets / FlowWindow.SECONDS;
  }
}
