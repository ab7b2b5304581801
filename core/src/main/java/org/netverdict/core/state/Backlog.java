package org.netverdict.core.state;

import java.io.IOException;
import java.util.NavigableMap;

/** One reader's view of a durable queue, whose items have rising numbers. One thread reads it. */
public interface Backlog<V> extends AutoCloseable {
  /** Returns a number that no item still to be handled is below. */
  long place();

  /** Returns about how many items are still to be handled. Any thread may ask. */
  long waiting();

  /** Returns some of the items from a number on, or none if there are none at the moment. */
  NavigableMap<Long, V> peek(long from, int most) throws IOException;

  /** Says that all items below the number are handled, and returns when that is durable. */
  void moveTo(long number) throws IOException;

  @Override
  default void close() {}
}
