package org.netverdict.core.groups;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * The windows of one grouping, bounded in number and in bytes. A group gets its window when a rule
 * could match it, or when its alerts would otherwise leave the recent ones within their hour.
 */
final class GroupWindows {
  static final int CAPACITY = 100_000;

  private static final long MOST_BYTES = 72L << 20;

  /** The endings of the fields that cannot exceed the number of alerts in each span. */
  private static final List<String> SPAN_FIELDS =
      List.of("LastMinute", "LastFiveMinutes", "LastHour");

  private final Grouping grouping;
  private final RecentAlerts recent;
  private final Store<GroupKey, GroupWindow> store;
  private LongPredicate wanted = value -> false;

  /** For each span, the fewest alerts in it with which some rule can match. */
  private double[] floors = {};

  private @Nullable SmallGroups dormant;

  /** Only rises between sweeps, as the store does not say what it evicts. */
  private long bytes;

  /** Built at the first look-up after a sweep. It may name groups that are gone. */
  private @Nullable Map<Address, Set<GroupKey>> byHost;

  GroupWindows(Grouping grouping, RecentAlerts recent, Site site, State state) {
    this.grouping = grouping;
    this.recent = recent;
    this.store =
        state.store(
            new StoreSpec<>("windows", 2, GroupKey.class, GroupWindow.class),
            CAPACITY,
            (key, window) -> site.isHome(key.host()));
  }

  /** Drops the groups that no rule can match any more, and fills those that one now can. */
  void follow(RuleSet rules) {
    wanted = rules.wanted(grouping.type, grouping.selector);
    floors = rules.floors(grouping.type, SPAN_FIELDS);
    double floor = Double.POSITIVE_INFINITY;
    int longest = 0;
    for (int span = 0; span < floors.length; span++) {
      floor = Math.min(floor, floors[span]);
      longest = floors[span] < Double.POSITIVE_INFINITY ? SpanCounts.seconds(span) : longest;
    }
    dormant = floor > 1 && longest > 0 ? new SmallGroups(floor, longest) : null;
    removeIf(
        (key, window) -> !wanted.test(grouping.selected(key.number(), window.latestSignature())));
    Set<GroupKey> kept = new HashSet<>();
    store.forEach((key, window) -> kept.add(key));
    kept.forEach(this::noteWindow);
    for (long number = recent.first(); longest > 0 && number < recent.end(); number++) {
      IdsAlert alert = recent.isStale(number) ? null : recent.get(number);
      GroupKey key = alert == null ? null : keyOf(alert);
      if (alert != null && key != null && !kept.contains(key)) {
        add(key, alert, number);
      } else if (alert != null && key != null && dormant != null) {
        dormant.count(key, alert.time().getEpochSecond());
      }
    }
  }

  /** Returns the alert's group, unless no rule can match that. */
  @Nullable GroupKey keyOf(IdsAlert alert) {
    return wanted.test(grouping.selected(alert.destinationPort(), alert.signature()))
        ? grouping.keyOf(alert)
        : null;
  }

  /** Counts the recent alert of that number, and returns its group's window if it has one. */
  @Nullable GroupWindow add(GroupKey key, IdsAlert alert, long number) {
    if (dormant != null) {
      boolean large = dormant.count(key, alert.time().getEpochSecond());
      if (!dormant.mayHaveWindow(key) || store.get(key) == null) {
        dormant.add(key, number);
        return large ? wake(key, dormant) : null;
      }
    }
    return count(key, alert);
  }

  /** Saves what a page of recent alerts, about to be dropped, still means to dormant groups. */
  void leaving(long first, long now) {
    SmallGroups sleepers = dormant;
    long age = sleepers == null ? 0 : now - recent.lastSecondNear(first);
    for (long number = first;
        sleepers != null && number < first + RecentAlerts.PAGE_ALERTS;
        number++) {
      if (age <= SpanCounts.HOUR_SECONDS && sleepers.has(number)) {
        IdsAlert alert =
            store.size() < CAPACITY || age <= sleepers.span() ? recent.get(number) : null;
        if (alert == null) {
          store.countEviction();
        } else {
          wake(requireNonNull(grouping.keyOf(alert)), sleepers);
        }
      }
      sleepers.remove(number);
    }
  }

  boolean reachesAFloor(GroupWindow window) {
    for (int span = 0; span < floors.length; span++) {
      if (window.sum(span, SpanCounts.ALERTS) >= floors[span]) {
        return true;
      }
    }
    return false;
  }

  /** Returns the group's window, to be changed, if it has one. */
  @Nullable GroupWindow edit(GroupKey key) {
    GroupWindow window = store.get(key);
    return window == null ? null : store.edit(key, _ -> window);
  }

  Set<GroupKey> keysOf(Address host) {
    if (byHost == null) {
      byHost = new HashMap<>();
      store.forEach((key, window) -> noteWindow(key));
    }
    return byHost.getOrDefault(host, Set.of());
  }

  void removeIf(BiPredicate<GroupKey, GroupWindow> test) {
    List<GroupKey> gone = new ArrayList<>();
    bytes = 0;
    store.forEach((key, window) -> {
      if (test.test(key, window)) {
        gone.add(key);
      } else {
        bytes += window.bytes();
      }
    });
    gone.forEach(store::remove);
    byHost = null;
  }

  private @Nullable GroupWindow wake(GroupKey key, SmallGroups sleepers) {
    GroupWindow window = null;
    for (long number : sleepers.candidates(key, recent)) {
      IdsAlert alert = recent.get(number);
      if (alert != null && key.equals(grouping.keyOf(alert))) {
        sleepers.remove(number);
        window = count(key, alert);
      }
    }
    return window;
  }

  private GroupWindow count(GroupKey key, IdsAlert alert) {
    if (bytes > MOST_BYTES) {
      freeMemory();
    }
    GroupWindow window = store.edit(key, _ -> GroupWindow.startingAt(alert.time()));
    if (!window.reaches(alert.time().getEpochSecond())) {
      boolean grown = window.grown;
      window = GroupWindow.startingAt(alert.time());
      window.grown = grown;
      store.put(key, window);
    }
    if (window.isBlank()) {
      noteWindow(key);
    } else {
      bytes -= window.bytes();
    }
    grouping.count(alert, window);
    bytes += window.bytes();
    return window;
  }

  private void noteWindow(GroupKey key) {
    if (dormant != null) {
      dormant.noteWindow(key);
    }
    if (byHost != null) {
      byHost.computeIfAbsent(key.host(), host -> new TreeSet<>()).add(key);
    }
  }

  private void freeMemory() {
    removeIf((key, window) -> false);
    for (int seconds = SpanCounts.HOUR_SECONDS / 2;
        seconds > 0 && bytes > MOST_BYTES * 3 / 4;
        seconds /= 2) {
      List<GroupKey> keys = new ArrayList<>();
      store.forEach((key, window) -> keys.add(key));
      for (GroupKey key : keys) {
        GroupWindow window = requireNonNull(edit(key));
        int alerts = window.sum(SpanCounts.HOUR, SpanCounts.ALERTS);
        window.shorten(seconds);
        if (window.sum(SpanCounts.HOUR, SpanCounts.ALERTS) < alerts) {
          store.countEviction();
        }
      }
      removeIf((key, window) -> false);
    }
    bytes = Math.min(bytes, MOST_BYTES * 3 / 4);
  }
}
