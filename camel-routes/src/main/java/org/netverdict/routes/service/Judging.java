package org.netverdict.routes.service;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.netverdict.core.Results;
import org.netverdict.core.event.Event;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;

/**
 * Where the merged events go: to the pipeline in this process, or to workers elsewhere. The
 * service's thread calls it. What it returns is committed together with the inputs' places.
 */
public interface Judging {
  /** Takes events and ticks in time order, and returns the results that are ready. */
  Results accept(List<? extends Event> events);

  /** Judges the open second, because the inputs have paused. */
  Results settle();

  /** Returns results that have come in since the last call. Called often; never waits. */
  default Results poll() {
    return Results.empty();
  }

  /** Returns when all that was accepted is in the state, or is safe elsewhere. */
  default void flush() {}

  void use(RuleSet rules);

  /** Returns the event time reached, if any event has set it. */
  Optional<Instant> time();

  /** Returns how many records came after their own second had closed. */
  long late();

  /** Returns judging by a pipeline whose state is saved with the service's own. */
  static Judging by(Pipeline pipeline) {
    return new Judging() {
      @Override
      public Results accept(List<? extends Event> events) {
        return pipeline.accept(events);
      }

      @Override
      public Results settle() {
        return pipeline.settle();
      }

      @Override
      public void use(RuleSet rules) {
        pipeline.use(rules);
      }

      @Override
      public Optional<Instant> time() {
        return pipeline.time();
      }

      @Override
      public long late() {
        return pipeline.late();
      }
    };
  }
}
