package org.netverdict.core.facts;

import org.jspecify.annotations.Nullable;
import org.netverdict.core.ModelId;
import org.netverdict.core.Severity;

/** What an analysis measured about one subject. The rule pack of the same name decides on it. */
public interface Finding extends Fact {
  String analysis();

  @Nullable ModelId model();

  Cadence cadence();

  /**
   * Tells whether a late finding of this kind comes with all later changes of its subject, in the
   * same step, and so replaces what was decided after it.
   */
  default boolean revisesLater() {
    return false;
  }

  /**
   * Tells whether this finding is given again, and has had that verdict. For {@link Cadence#EACH}.
   */
  default boolean wasGiven(String outcome, Severity level) {
    return false;
  }

  /** How often the outcomes of an analysis are announced. */
  enum Cadence {
    /** Every finding gets its verdict, as every terminal does in every scan. */
    EACH,
    /** Only another outcome or a higher severity than last announced for this subject and key. */
    CHANGE
  }
}
