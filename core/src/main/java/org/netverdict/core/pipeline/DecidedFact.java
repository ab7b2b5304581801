package org.netverdict.core.pipeline;

import org.jspecify.annotations.Nullable;
import org.netverdict.core.facts.Fact;

/**
 * A fact on its way to the correlation rules.
 *
 * @param ruling what its analysis's pack decided on it, or null for the bare fact
 * @param changed whether that is another outcome than the subject had
 */
record DecidedFact(Fact fact, @Nullable Ruling ruling, boolean changed) {
  long second() {
    return fact.time().getEpochSecond();
  }
}
