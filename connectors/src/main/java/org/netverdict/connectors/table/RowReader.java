package org.netverdict.connectors.table;

import java.time.Instant;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.core.event.Event;

/**
 * Turns the rows of one table into events, for one thread. Any method may throw {@link BadRecord},
 * which costs only that row.
 */
public interface RowReader {
  /** Returns the row's time. Rows come in the order written. */
  default Instant time(Row row) {
    return row.time(Column.TIME);
  }

  /** Tells whether a row that is no event, such as a footer, should be passed over. */
  default boolean passesOver(Row row) {
    return false;
  }

  /**
   * Looks at rows in time order before they are read, to learn what the table does not state.
   *
   * @return whether it wants to see more
   */
  default boolean preview(Row row, Instant time) {
    return false;
  }

  /** Returns the row's event. Rows come in time order. */
  Event read(Row row, Instant time);
}
