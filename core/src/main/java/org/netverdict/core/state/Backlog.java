package org.netverdict.core.state;

import java.util.NavigableMap;

/** One reader's view of a durable queue, whose items have rising numbers. One thread reads it. */
public interface Backlog<V> extends AutoCloseable {
  /** Returns a number that no item still to be handled is below. */
  long place();

  /** Returns about how many items are still to be handled. Any thread may ask. */
  long waiting();

  /** Returns some of the items from a number on, or none if there are none at the moment. */
  NavigableMap<Long, V> peek(long from, int most);

  /**
   * Says that all items below the number are handled.
   *
   * @return whether that is durable; if not, the items after it may be another reader's by now
   */
  boolean moveTo(long number);

  @Override
  default void close() {}
}
