package org.netverdict.core.facts;

import org.jspecify.annotations.Nullable;
import org.netverdict.core.ModelId;

/** What the traffic analysis measured. It uses no model, and only changes are announced. */
public interface TrafficFinding extends Finding {
  String ANALYSIS = "traffic";

  @Override
  default String analysis() {
    return ANALYSIS;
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
