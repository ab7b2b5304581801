package org.netverdict.ml.spot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.state.Agenda;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Gives each path its samples one second at a time, in order of time. A late sample takes its path
 * back, and what came after it is given again.
 */
final class SampleQueue {
  /** What a path has yet to be given. */
  static final class Waiting {
    /** Arrived since the last step. */
    List<PathSample> arrived = new ArrayList<>();

    /** In order of time. */
    List<PathSample> ordered = new ArrayList<>();
  }

  private final Store<DirectedPath, PathState> paths;
  private final Store<DirectedPath, Waiting> waiting;
  private final Agenda<DirectedPath> sampled;
  private final SampleJournal journal;

  /** The paths of the running step, by the second of their next sample. */
  private final NavigableMap<Long, Set<DirectedPath>> due = new TreeMap<>();

  /** How many of a path's ordered samples the running step has given. */
  private final Map<DirectedPath, Integer> given = new HashMap<>();

  private long latestArrival = Long.MIN_VALUE;
  private long until;

  SampleQueue(State state, Store<DirectedPath, PathState> paths, int capacity) {
    this.paths = paths;
    waiting =
        state.store(
            new StoreSpec<>("waiting-samples", 1, DirectedPath.class, Waiting.class),
            capacity,
            (_, _) -> false);
    sampled = new Agenda<>(state, "sampled", DirectedPath.class, capacity);
    journal = new SampleJournal(state);
  }

  void add(DirectedPath path, PathSample sample, Step step) {
    if (sample.isActive() || paths.get(path) != null || waiting.get(path) != null) {
      waiting.edit(path, _ -> new Waiting()).arrived.add(sample);
      sampled.schedule(path, step.second());
      latestArrival = Math.max(latestArrival, sample.second());
    }
  }

  /**
   * Starts a step. Samples ahead of it wait for their time, and so do those after a late backlog
   * that has not ended.
   */
  void start(Step step) {
    until = step.moreLateFollows() ? Math.min(latestArrival, step.second()) : step.second();
    latestArrival = Long.MIN_VALUE;
    for (DirectedPath path : sampled.takeDue(step.second())) {
      Waiting own = waiting.edit(path, _ -> new Waiting());
      long earliest =
          own.arrived.stream().mapToLong(PathSample::millis).min().orElse(Long.MAX_VALUE);
      if (journal.hasAfter(path, earliest)) {
        takeBack(path, own, earliest);
      }
      merge(own);
      schedule(path, own, 0);
    }
  }

  /** Gives a path again what it had from that second on. No path may be due. */
  void repeatFrom(DirectedPath path, long second) {
    Waiting own = waiting.edit(path, _ -> new Waiting());
    sampled.cancel(path);
    takeBack(path, own, second * 1000);
    schedule(path, own, 0);
  }

  boolean isEmpty() {
    return due.isEmpty();
  }

  long nextSecond() {
    return due.firstKey();
  }

  /** Gives the next second's samples to their paths, and returns those. */
  Set<DirectedPath> giveNext() {
    long second = nextSecond();
    Set<DirectedPath> chosen = due.pollFirstEntry().getValue();
    for (DirectedPath path : chosen) {
      Waiting own = waiting.edit(path, _ -> new Waiting());
      int from = Math.min(own.ordered.size(), Objects.requireNonNullElse(given.remove(path), 0));
      int to = from;
      while (to < own.ordered.size() && own.ordered.get(to).second() == second) {
        to++;
      }
      if (to > from) {
        give(path, own.ordered.subList(from, to));
      }
      schedule(path, own, to);
    }
    return chosen;
  }

  private void give(DirectedPath path, List<PathSample> samples) {
    PathState state = paths.edit(path, _ -> new PathState());
    journal.add(path, state, samples);
    for (PathSample sample : samples) {
      if (sample.isActive() || !state.transfer.readings.isEmpty()) {
        state.transfer.add(sample, state.history);
      }
    }
  }

  private void takeBack(DirectedPath path, Waiting own, long millis) {
    List<SampleJournal.Page> pages = journal.takeFrom(path, millis);
    if (!pages.isEmpty()) {
      paths.put(path, pages.getFirst().before());
      own.ordered.addAll(0, pages.stream().flatMap(page -> page.samples().stream()).toList());
    }
  }

  /** A sample that is sent again would count as a parallel connection, so it replaces its twin. */
  private static void merge(Waiting own) {
    if (!own.ordered.isEmpty() && !own.arrived.isEmpty()) {
      long latest = own.arrived.stream().mapToLong(PathSample::millis).max().orElseThrow();
      Set<PathSample> arrived = new HashSet<>(own.arrived);
      own.ordered.removeIf(sample -> sample.millis() <= latest && arrived.contains(sample));
    }
    if (own.ordered.addAll(own.arrived)) {
      own.arrived.clear();
      own.ordered.sort(Comparator.comparingLong(PathSample::millis));
    }
  }

  private void schedule(DirectedPath path, Waiting own, int next) {
    if (next == own.ordered.size()) {
      waiting.remove(path);
    } else if (own.ordered.get(next).second() <= until) {
      given.put(path, next);
      due.computeIfAbsent(own.ordered.get(next).second(), _ -> new TreeSet<>()).add(path);
    } else {
      own.ordered =
          new ArrayList<>(
              own.ordered.subList(
                  next, Math.min(own.ordered.size(), next + SampleJournal.CAPACITY)));
      sampled.schedule(path, own.ordered.getFirst().second());
    }
  }
}
