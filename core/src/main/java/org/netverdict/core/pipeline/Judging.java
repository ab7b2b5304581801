package org.netverdict.core.pipeline;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.netverdict.core.Address;
import org.netverdict.core.ClusterStatus;
import org.netverdict.core.Results;
import org.netverdict.core.event.Event;
import org.netverdict.core.rule.RuleSet;

/**
 * Where the merged events go: to the pipeline in this process, or to workers elsewhere. One thread
 * calls it. What it returns is committed together with the inputs' places.
 */
public interface Judging {
  /** Takes events and ticks in time order, and returns the results that are ready. */
  Results accept(List<? extends Event> events);

  /** Judges the open second, because the inputs have paused. */
  Results settle();

  /** Closes the open windows, because the inputs have ended. */
  default Results finish() {
    return settle();
  }

  /** Returns results that have come in since the last call. Called often; never waits. */
  default Results poll() {
    return Results.empty();
  }

  /** Tells whether something that was accepted cannot go on before the next checkpoint. */
  default boolean awaitsCheckpoint() {
    return false;
  }

  /**
   * Puts all that was accepted into the state, before a checkpoint.
   *
   * @param drained whether the inputs have nothing more to give at the moment
   */
  default void flush(boolean drained) {}

  /** Says that what was flushed has been committed. */
  default void committed() {}

  /** Tells whether so much is waiting to go on that reading has to pause. */
  default boolean isFull() {
    return false;
  }

  /** Returns, by analysis, how many verdicts were reached that no call here has returned. */
  default Map<String, Long> totals() {
    return Map.of();
  }

  /** Returns the evictions, by store, from state other than the service's own. */
  default Map<String, Long> evictions() {
    return Map.of();
  }

  /** Returns the cluster in which the events are judged, if they are. */
  default Optional<ClusterStatus> cluster() {
    return Optional.empty();
  }

  /** Tells whether a host may have a situation to clear. A no is certain. */
  default boolean mayHaveSituation(Address host) {
    return true;
  }

  void use(RuleSet rules);

  /** Returns the event time reached, if any event has set it. */
  Optional<Instant> time();

  /** Returns how many records came after their own second had closed. */
  long late();
}
