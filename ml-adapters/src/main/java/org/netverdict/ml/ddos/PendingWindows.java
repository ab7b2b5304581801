package org.netverdict.ml.ddos;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** The partial windows that wait for a step. */
final class PendingWindows {
  static final class Totals {
    int windows;
    long newestFlowMillis;

    /** The earliest step for which a target's windows are held back, or 0. */
    long heldUntil;
  }

  private static final int MOST_WINDOWS = 20_000;
  private static final int MOST_TARGETS = 10_000;

  /** The two directions of a long flow time out apart, and may be exported this far apart. */
  private static final int ANSWER_WAIT_SECONDS = 2;

  private static final int LONG_FLOW_MILLIS = 5000;

  final Totals totals;

  private final Store<FloodTarget, PartialWindows> partials;

  PendingWindows(State state) {
    totals = state.single("pending", 2, Totals.class, Totals::new);
    partials =
        state.store(
            new StoreSpec<>("partials", 2, FloodTarget.class, PartialWindows.class),
            10 * MOST_TARGETS,
            (_, _) -> false);
  }

  PartialWindows of(FloodTarget target) {
    return partials.edit(target, _ -> new PartialWindows());
  }

  void add(CollectedWindows collected) {
    PartialWindows partial = of(collected.target());
    totals.windows -= partial.windows.size();
    partial.merge(collected.windows(), collected.collector());
    totals.windows += partial.windows.size();
  }

  /** Tells whether so much is waiting that it must be taken before the second is over. */
  boolean isFull() {
    return totals.windows >= MOST_WINDOWS || partials.size() >= MOST_TARGETS;
  }

  long nextDue() {
    return totals.heldUntil == 0 ? Long.MAX_VALUE : totals.heldUntil;
  }

  /**
   * Removes and returns what is ready, networks first.
   *
   * @param complete adds to a target's windows what is known by now. It is given only those that
   *     were folded here, and not those of a collector.
   */
  NavigableMap<FloodTarget, PartialWindows> take(
      Step step, BiConsumer<FloodTarget, PartialWindows> complete) {
    if (partials.size() == 0) {
      return new TreeMap<>();
    }
    boolean mayHold = !step.isLast() && !isFull();
    NavigableMap<FloodTarget, PartialWindows> taken = new TreeMap<>();
    partials.forEach(taken::put);
    totals.windows = 0;
    totals.heldUntil = 0;
    for (FloodTarget target : List.copyOf(taken.keySet())) {
      PartialWindows partial = of(target);
      if (!partial.isCollected()) {
        complete.accept(target, partial);
        if (mayHold && isHeld(partial, step.second())) {
          taken.remove(target);
          totals.windows += partial.windows.size();
          totals.heldUntil = Math.min(nextDue(), partial.heldUntil);
          continue;
        }
      }
      partials.remove(target);
    }
    return taken;
  }

  private static boolean isHeld(PartialWindows partial, long second) {
    if (partial.heldUntil != 0) {
      boolean waits =
          partial.heldUntil > second && partial.heldUntil <= second + ANSWER_WAIT_SECONDS;
      if (!waits) {
        partial.windows.values().forEach(window -> window.exported += ANSWER_WAIT_SECONDS);
      }
      return waits;
    }
    double unanswered = 0;
    double all = 0;
    for (FlowWindow window : partial.windows.values()) {
      all += window.packets(kind -> kind != FloodKind.ANSWERED);
      unanswered +=
          window.packets(kind ->
              kind != FloodKind.ANSWERED && kind != FloodKind.SYN && kind != FloodKind.CONNECTION);
    }
    if (partial.longestFlowMillis >= LONG_FLOW_MILLIS && 2 * unanswered > all) {
      partial.heldUntil = second + ANSWER_WAIT_SECONDS;
    }
    return partial.heldUntil != 0;
  }
}
