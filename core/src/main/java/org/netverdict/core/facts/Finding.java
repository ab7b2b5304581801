package org.netverdict.core.facts;

import org.jspecify.annotations.Nullable;
import org.netverdict.core.ModelId;

/** What an analysis measured about one subject. The rule pack of the same name decides on it. */
public interface Finding extends Fact {
  String analysis();

  @Nullable ModelId model();

  Cadence cadence();

  /** How often the outcomes of an analysis are announced. */
  enum Cadence {
    /** Every finding gets its verdict, as every terminal does in every scan. */
    EACH,
    /** Only another outcome or a higher severity than last announced for this subject and key. */
    CHANGE
  }
}
