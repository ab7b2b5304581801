package org.netverdict.core.facts;

import org.jspecify.annotations.Nullable;
import org.netverdict.core.ModelId;

/** What the service measures about its own inputs and parts. Its time is the wall clock's. */
public interface HealthFinding extends Finding {
  @Override
  default String analysis() {
    return "health";
  }

  @Override
  default @Nullable ModelId model() {
    return null;
  }

  @Override
  default Cadence cadence() {
    return Cadence.CHANGE;
  }
}
