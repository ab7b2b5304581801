package org.netverdict.core.playbook;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.incident.Action;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * The actions, found by incident, target and status. One thread changes it, and calls {@link
 * #committed} after each commit. Any thread may call the methods that say so.
 */
public final class ActionStore {
  private static final int CAPACITY = 50_000;

  private final Store<String, PlannedAction> actions;
  private final Map<String, PlannedAction> live = new LinkedHashMap<>();
  private final Map<String, Set<String>> byIncident = new HashMap<>();
  private final Map<String, String> latestByTarget = new HashMap<>();
  private final Set<String> changed = new LinkedHashSet<>();
  private final Set<String> changedHere = new LinkedHashSet<>();
  private final Map<String, PlannedAction> shown = new ConcurrentHashMap<>();
  private final Map<String, PlannedAction> shownToResponders = new ConcurrentHashMap<>();
  private final AtomicLong revision = new AtomicLong();
  private int activeBlocks;

  public ActionStore(State state) {
    actions =
        state.store(
            new StoreSpec<>("actions", 1, String.class, PlannedAction.class),
            2 * CAPACITY,
            (_, planned) -> !isOver(planned));
    List<PlannedAction> all = new ArrayList<>();
    actions.forEach((_, planned) -> all.add(planned));
    all.sort(
        Comparator.comparing((PlannedAction planned) -> planned.status().isLive())
            .thenComparing(planned -> planned.action().created())
            .thenComparing(PlannedAction::id));
    for (PlannedAction planned : all) {
      index(planned, null);
      show(planned);
    }
  }

  /** Returns the committed actions, the newest first. Any thread may ask. */
  public List<Action> list() {
    return shown.values().stream()
        .map(PlannedAction::action)
        .sorted(Comparator.comparing(Action::created).reversed().thenComparing(Action::id))
        .toList();
  }

  /** Returns an incident's committed actions, the oldest first. Any thread may ask. */
  public List<Action> listFor(String incident) {
    return shown.values().stream()
        .map(PlannedAction::action)
        .filter(action -> action.incidents().contains(incident))
        .sorted(Comparator.comparing(Action::created).thenComparing(Action::id))
        .toList();
  }

  /** Returns a responder's committed blocks and pending actions. Any thread may ask. */
  public List<PlannedAction> workOf(String responder) {
    return shownToResponders.values().stream()
        .filter(planned -> planned.action().responder().equals(responder))
        .sorted(
            Comparator.comparing((PlannedAction planned) -> planned.action().created())
                .thenComparingInt(planned -> planned.step().number())
                .thenComparing(PlannedAction::id))
        .toList();
  }

  /** Returns a number that rises with each commit of a change. Any thread may ask. */
  public long revision() {
    return revision.get();
  }

  public @Nullable PlannedAction get(String id) {
    return actions.get(id);
  }

  public void put(PlannedAction planned) {
    PlannedAction before = actions.get(planned.id());
    if (before == null && actions.size() >= CAPACITY) {
      dropOldest();
    }
    actions.put(planned.id(), planned);
    index(planned, before);
    changedHere.add(planned.id());
    changed.add(planned.id());
  }

  /** Takes over an action as another member of a cluster has it. */
  public void copy(PlannedAction planned) {
    put(planned);
    changedHere.remove(planned.id());
  }

  /** Returns, once, the uncommitted changes that were not copied. */
  public List<PlannedAction> takeOwnChanges() {
    List<PlannedAction> own =
        changedHere.stream().map(actions::get).filter(Objects::nonNull).toList();
    changedHere.clear();
    return own;
  }

  public boolean hasUncommitted() {
    return !changed.isEmpty();
  }

  public void committed() {
    for (String id : changed) {
      PlannedAction planned = actions.get(id);
      if (planned == null) {
        shown.remove(id);
        shownToResponders.remove(id);
      } else {
        show(planned);
      }
    }
    if (!changed.isEmpty()) {
      changed.clear();
      changedHere.clear();
      revision.incrementAndGet();
    }
  }

  /** Drops the actions that were over before then. */
  public void dropBefore(Instant time) {
    finished().filter(planned -> planned.action().until().isBefore(time)).forEach(this::drop);
  }

  List<PlannedAction> live() {
    return List.copyOf(live.values());
  }

  int liveCount() {
    return live.size();
  }

  int activeBlocks() {
    return activeBlocks;
  }

  List<PlannedAction> of(String incident) {
    return byIncident.getOrDefault(incident, Set.of()).stream()
        .map(actions::get)
        .filter(Objects::nonNull)
        .toList();
  }

  /** Returns the last action that did, or was refused, the same to the same target. */
  @Nullable PlannedAction latestLike(PlannedAction planned) {
    String id = latestByTarget.get(targetKey(planned));
    return id == null ? null : actions.get(id);
  }

  private static String targetKey(PlannedAction planned) {
    Action action = planned.action();
    boolean refused = action.status() == Action.Status.REFUSED && action.history().size() == 1;
    return action.responder()
        + " "
        + action.kind()
        + " "
        + action.target()
        + planned.filters()
        + (refused ? action.reason() : "");
  }

  private static boolean isOver(PlannedAction planned) {
    return !planned.status().isLive() && !planned.action().pending();
  }

  private static int blocks(@Nullable PlannedAction planned) {
    return planned != null
            && planned.status() == Action.Status.ACTIVE
            && planned.action().kind().blocks()
        ? 1
        : 0;
  }

  private void index(PlannedAction planned, @Nullable PlannedAction before) {
    activeBlocks += blocks(planned) - blocks(before);
    if (planned.status().isLive()) {
      live.put(planned.id(), planned);
    } else {
      live.remove(planned.id());
    }
    List<String> incidents = planned.action().incidents();
    int known = before == null ? 0 : Math.min(incidents.size(), before.action().incidents().size());
    incidents
        .subList(known, incidents.size())
        .forEach(incident ->
            byIncident.computeIfAbsent(incident, _ -> new LinkedHashSet<>()).add(planned.id()));
    if (before == null) {
      latestByTarget.put(targetKey(planned), planned.id());
    }
  }

  private void show(PlannedAction planned) {
    shown.put(planned.id(), planned);
    if (planned.action().pending() || blocks(planned) > 0) {
      shownToResponders.put(planned.id(), planned);
    } else {
      shownToResponders.remove(planned.id());
    }
  }

  private Stream<PlannedAction> finished() {
    List<PlannedAction> all = new ArrayList<>();
    actions.forEach((_, planned) -> all.add(planned));
    return all.stream().filter(ActionStore::isOver);
  }

  private void dropOldest() {
    finished()
        .sorted(
            Comparator.comparing(
                    (PlannedAction planned) -> planned.status() != Action.Status.REFUSED)
                .thenComparing(planned -> planned.action().until()))
        .limit(CAPACITY / 20)
        .forEach(this::drop);
  }

  private void drop(PlannedAction planned) {
    actions.remove(planned.id());
    latestByTarget.remove(targetKey(planned), planned.id());
    for (String incident : planned.action().incidents()) {
      byIncident.computeIfPresent(
          incident, (_, ids) -> ids.remove(planned.id()) && ids.isEmpty() ? null : ids);
    }
    changed.add(planned.id());
  }
}
