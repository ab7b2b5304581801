package org.netverdict.core.analysis;

import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;
import org.netverdict.core.Address;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.Event;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.state.State;

/**
 * Measures; it never decides. One thread calls it, with no I/O and no wall clock.
 *
 * <p>Everything it remembers lives in its {@link State}, also within a step, because the state may
 * be saved and reopened between any two events. Its findings depend only on the events it uses: not
 * on batch sizes, on the steps that other events cause, or on the order of a store's entries.
 */
public interface Analysis {
  /**
   * Takes the next event of any kind, ignoring those it has no use for. A late event is older than
   * the step, and in a later run on saved state the step itself may be older than what is stored.
   */
  void observe(Event event, Step step);

  /**
   * Ends a step and gives its facts in a repeatable order. A second may have several steps. Cheap
   * when idle.
   */
  void measure(Step step, Consumer<Fact> facts);

  /**
   * Takes what was decided on this step's facts, excepted decisions too, and only now updates
   * baselines. Called after each {@link #measure} that gave facts, even if nothing was decided.
   */
  default void learn(List<Decision> decisions, Step step) {}

  /** Takes each verdict that this pipeline announces and that is not quiet, after its round. */
  default void hear(Verdict verdict, Step step) {}

  /** Returns the facts of a type that held for a host at the step's time, which may be past. */
  default List<Fact> recall(Address host, Class<?> factType, Step step) {
    return List.of();
  }

  /**
   * Tells whether another step is needed at once, in the same second: to judge a backlog one window
   * after the other, or because no more can be held. Asked after every event and every step.
   */
  default boolean isBacklogged() {
    return false;
  }

  /** A blank analysis, and the events to give it in the order of time. */
  record Rewound(Analysis analysis, Queue<Event> events) {}

  /**
   * Offers to give its facts from a second on again, with late events in their places. It serves an
   * analysis whose facts go to the correlation rules alone.
   */
  default Optional<Rewound> rewind(long second, Step step) {
    return Optional.empty();
  }

  /** Returns what it has had to assume or cannot see, as sentences for the summary of a run. */
  default List<String> notes() {
    return List.of();
  }

  /** Loads now what the first finding would have to wait for. It changes no result. */
  default void warmUp() {}

  /** Returns the next second that needs a step even without events, or {@link Long#MAX_VALUE}. */
  default long nextDue() {
    return Long.MAX_VALUE;
  }
}
