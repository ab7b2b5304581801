package org.netverdict.ml.ddos;

import org.jspecify.annotations.Nullable;
import org.netverdict.core.ModelId;
import org.netverdict.core.Subject;

/** Turns features into probabilities. One thread calls it; a failure costs the step. */
public interface FloodScorer {
  /** A probability of attack, and the model that gave it. */
  record Score(double probability, @Nullable ModelId model) {}

  /** Loads what the first flood in flows would have to wait for. */
  default void warmUp() {}

  /** Scores the features of an {@link AttackSchedule}. */
  Score forecast(double[] features);

  /** Scores {@link FlowFeatures}. */
  Score flows(Subject subject, double[] features);

  /**
   * Scores a column of a count table's row.
   *
   * @param recent the host's last rates, this row's last
   */
  Score counts(CountFeatures row, CountColumn column, double[] recent);
}
