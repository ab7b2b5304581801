package org.netverdict.core.groups;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.facts.AlertCounts;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.state.Agenda;
import org.netverdict.core.state.State;

/** Decides when the groups of one grouping are given to the rules. */
final class Groups {
  private static final int MOST_RECALLED = 1000;
  private static final int SWEEP_SECONDS = 1800;

  static final class Open {
    List<GroupKey> grown = new ArrayList<>();
    long sweptAt;
  }

  final Grouping grouping;
  final GroupWindows windows;
  private final Site site;
  private final Agenda<GroupKey> quieting;
  private final Open open;

  Groups(Grouping grouping, RecentAlerts recent, Site site, State state) {
    this.grouping = grouping;
    this.site = site;
    this.windows = new GroupWindows(grouping, recent, site, state);
    this.quieting = new Agenda<>(state, "quieting", GroupKey.class, GroupWindows.CAPACITY);
    this.open = state.single("open", 1, Open.class, Open::new);
  }

  /**
   * Counts an alert for the step's second and those after it, and tells whether a rule could match
   * its group. The seconds that a late one has missed are for a replay.
   */
  boolean observe(IdsAlert alert, long number, long now) {
    GroupKey key = windows.keyOf(alert);
    long second = alert.time().getEpochSecond();
    GroupWindow window =
        key == null || second <= now - SpanCounts.HOUR_SECONDS
            ? null
            : windows.add(key, alert, number);
    if (window != null
        && second >= now
        && !window.grown
        && (window.offered || windows.reachesAFloor(window))) {
      window.grown = true;
      open.grown.add(key);
    }
    return key != null;
  }

  /**
   * Gives the groups that grew, if a rule may match them. One that has ceased to is given once
   * more, so that its incident is seen to be over.
   */
  void measure(Step step, Consumer<Fact> facts) {
    for (GroupKey key : open.grown) {
      GroupWindow window = windows.edit(key);
      if (window != null) {
        window.grown = false;
        Fact fact = fact(key, window, window.lastSeen());
        boolean matches = step.rules().wants(fact);
        if (matches || window.offered) {
          facts.accept(fact);
          offer(key, window, matches, step);
        }
      }
    }
    open.grown.clear();
    if (quieting.nextDue() <= step.second()) {
      quieting.takeDue(step.second()).forEach(key -> lookAgain(key, step, facts));
    }
    if (Math.abs(step.second() - open.sweptAt) >= SWEEP_SECONDS) {
      open.sweptAt = step.second();
      windows.removeIf((key, window) ->
          !window.offered && window.lastSecond() < step.second() - 2 * SpanCounts.HOUR_SECONDS);
    }
  }

  long nextDue() {
    return quieting.nextDue();
  }

  /** Returns a host's groups with an alert in the last hour, the latest first. */
  List<Fact> recall(Address host, Step step) {
    List<Fact> facts = new ArrayList<>();
    for (GroupKey key : windows.keysOf(host)) {
      GroupWindow window = windows.edit(key);
      if (window != null && window.reaches(step.second())) {
        window.advanceTo(step.second());
        facts.add(fact(key, window, step.time()));
      }
    }
    facts.sort(Comparator.comparing((Fact fact) -> ((AlertCounts) fact).lastSeen()).reversed());
    return facts.subList(0, Math.min(facts.size(), MOST_RECALLED));
  }

  private void lookAgain(GroupKey key, Step step, Consumer<Fact> facts) {
    GroupWindow window = windows.edit(key);
    if (window != null) {
      window.advanceTo(step.second());
      Fact fact = fact(key, window, step.time());
      boolean matches = step.rules().wants(fact);
      if (!matches) {
        facts.accept(fact);
      }
      offer(key, window, matches, step);
    }
  }

  /** Plans the next look at a matching group, for when one more of its spans will have emptied. */
  private void offer(GroupKey key, GroupWindow window, boolean matches, Step step) {
    for (int span = SpanCounts.MINUTE; matches && span <= SpanCounts.HOUR; span++) {
      long empty = window.lastSecond() + SpanCounts.seconds(span);
      if (empty > step.second()) {
        window.offered = quieting.schedule(key, empty);
        return;
      }
    }
    window.offered = false;
    quieting.cancel(key);
  }

  private Fact fact(GroupKey key, GroupWindow window, Instant time) {
    return grouping.fact(key, window, time, site.isHome(key.host()));
  }
}
