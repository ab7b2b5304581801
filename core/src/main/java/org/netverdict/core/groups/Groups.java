package org.netverdict.core.groups;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.facts.AlertCounts;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.Agenda;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** The windows of one grouping, bounded in number and in bytes. */
final class Groups {
  private static final int CAPACITY = 100_000;
  private static final long MOST_BYTES = 72L << 20;
  private static final int MOST_RECALLED = 1000;
  private static final int SWEEP_SECONDS = 1800;

  /** The ages of its last alert at which a group's counts have fallen for certain. */
  private static final int[] QUIET_AFTER = {60, 300, Tally.HOUR_SECONDS};

  static final class Open {
    List<GroupKey> grown = new ArrayList<>();
    long sweptAt;
    long bytes;
  }

  private final Grouping grouping;
  private final Site site;
  private final Store<GroupKey, Window> store;
  private final Agenda<GroupKey> quieting;
  private final Open open;
  private LongPredicate wanted = value -> false;

  /** Built at the first recall after a sweep. It may name groups that are gone. */
  private @Nullable Map<Address, Set<GroupKey>> byHost;

  Groups(Grouping grouping, Site site, State state) {
    this.grouping = grouping;
    this.site = site;
    this.store =
        state.store(
            new StoreSpec<>("windows", 1, GroupKey.class, Window.class),
            CAPACITY,
            (key, window) -> site.isHome(key.host()));
    this.quieting = new Agenda<>(state, "quieting", GroupKey.class, CAPACITY);
    this.open = state.single("open", 1, Open.class, Open::new);
  }

  Class<?> type() {
    return grouping.type;
  }

  void select(RuleSet rules) {
    wanted = rules.wanted(grouping.type, grouping.selector);
  }

  /** After a change of rules, drops the groups that none can match and fills the new ones. */
  void catchUp(RecentAlerts recent) {
    removeIf(
        (key, window) ->
            !wanted.test(grouping.selected(key.number(), window.latestSignatures.get(0))));
    Set<GroupKey> kept = new HashSet<>();
    store.forEach((key, window) -> kept.add(key));
    recent.forEach(
        alert -> {
          GroupKey key = keyOf(alert);
          if (key != null && !kept.contains(key)) {
            count(key, alert);
          }
        });
  }

  void observe(IdsAlert alert) {
    GroupKey key = keyOf(alert);
    if (key != null) {
      Window window = count(key, alert);
      if (!window.grown) {
        window.grown = true;
        open.grown.add(key);
      }
    }
  }

  /**
   * Gives the groups that grew, if a rule may match them. One that has ceased to is given once
   * more, so that its incident is seen to be over.
   */
  void measure(Step step, Consumer<Fact> facts) {
    for (GroupKey key : open.grown) {
      Window window = store.get(key);
      if (window != null) {
        window = store.edit(key, Groups::absent);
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
      removeIf(
          (key, window) ->
              !window.offered && window.lastSecond() < step.second() - 2 * Tally.HOUR_SECONDS);
    }
  }

  long nextDue() {
    return quieting.nextDue();
  }

  /** Returns a host's groups with an alert in the last hour, the latest first. */
  List<Fact> recall(Address host, Step step) {
    if (byHost == null) {
      byHost = new HashMap<>();
      store.forEach((key, window) -> index(key));
    }
    List<Fact> facts = new ArrayList<>();
    for (GroupKey key : byHost.getOrDefault(host, Set.of())) {
      Window window = store.get(key);
      if (window != null && window.reaches(step.second())) {
        store.edit(key, Groups::absent).advanceTo(step.second());
        facts.add(fact(key, window, step.time()));
      }
    }
    facts.sort(Comparator.comparing((Fact fact) -> ((AlertCounts) fact).lastSeen()).reversed());
    return facts.subList(0, Math.min(facts.size(), MOST_RECALLED));
  }

  private void lookAgain(GroupKey key, Step step, Consumer<Fact> facts) {
    if (store.get(key) != null) {
      Window window = store.edit(key, Groups::absent);
      window.advanceTo(step.second());
      Fact fact = fact(key, window, step.time());
      boolean matches = step.rules().wants(fact);
      if (!matches) {
        facts.accept(fact);
      }
      offer(key, window, matches, step);
    }
  }

  private void offer(GroupKey key, Window window, boolean matches, Step step) {
    for (int age : QUIET_AFTER) {
      if (matches && window.lastSecond() + age > step.second()) {
        window.offered = quieting.schedule(key, window.lastSecond() + age);
        return;
      }
    }
    window.offered = false;
    quieting.cancel(key);
  }

  private @Nullable GroupKey keyOf(IdsAlert alert) {
    return wanted.test(grouping.selected(alert.destinationPort(), alert.signature()))
        ? grouping.keyOf(alert)
        : null;
  }

  private Window count(GroupKey key, IdsAlert alert) {
    if (open.bytes > MOST_BYTES) {
      freeMemory();
    }
    Window window = store.edit(key, unused -> Window.startingAt(alert.time()));
    if (!window.reaches(alert.time().getEpochSecond())) {
      boolean grown = window.grown;
      window = Window.startingAt(alert.time());
      window.grown = grown;
      store.put(key, window);
    }
    if (window.latestSignatures.isEmpty()) {
      index(key);
    } else {
      open.bytes -= window.bytes();
    }
    grouping.count(alert, window);
    open.bytes += window.bytes();
    return window;
  }

  /** The count of bytes only rises between sweeps, as the store does not say what it evicts. */
  private void freeMemory() {
    removeIf((key, window) -> false);
    for (int seconds = Tally.HOUR_SECONDS / 2;
        seconds > 0 && open.bytes > MOST_BYTES * 3 / 4;
        seconds /= 2) {
      List<GroupKey> keys = new ArrayList<>();
      store.forEach((key, window) -> keys.add(key));
      for (GroupKey key : keys) {
        Window window = store.edit(key, Groups::absent);
        int alerts = window.sum(Tally.HOUR, Tally.ALERTS);
        window.shorten(seconds);
        if (window.sum(Tally.HOUR, Tally.ALERTS) < alerts) {
          store.countEviction();
        }
      }
      removeIf((key, window) -> false);
    }
    open.bytes = Math.min(open.bytes, MOST_BYTES * 3 / 4);
  }

  private void removeIf(BiPredicate<GroupKey, Window> test) {
    List<GroupKey> gone = new ArrayList<>();
    open.bytes = 0;
    store.forEach(
        (key, window) -> {
          if (test.test(key, window)) {
            gone.add(key);
          } else {
            open.bytes += window.bytes();
          }
        });
    gone.forEach(store::remove);
    byHost = null;
  }

  private void index(GroupKey key) {
    if (byHost != null) {
      byHost.computeIfAbsent(key.host(), host -> new TreeSet<>()).add(key);
    }
  }

  private Fact fact(GroupKey key, Window window, Instant time) {
    return grouping.fact(key, window, time, site.isHome(key.host()));
  }

  private static Window absent(GroupKey key) {
    throw new IllegalStateException("no window for " + key);
  }
}
