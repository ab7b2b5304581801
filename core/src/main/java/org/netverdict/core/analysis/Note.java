package org.netverdict.core.analysis;

import org.netverdict.core.Subject;
import org.netverdict.core.event.Event;

/**
 * What an analysis hands to its own next stage in a cluster. A record that a store could hold,
 * listed in its module's {@code stored-types}.
 */
public interface Note extends Event {
  /** Returns what it is about, which picks the partition of a note from the edge. */
  Subject subject();

  @Override
  default String kind() {
    return "note";
  }

  @Override
  default void describe(int record, Fields fields) {}
}
