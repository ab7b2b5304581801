package org.netverdict.routes.input;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.netverdict.core.merge.Feed;

/**
 * A way for bytes to arrive; it knows no format. Its constructor reads the settings and opens
 * nothing. The service's thread calls it. Trouble after opening goes to the input's account.
 */
public interface Transport extends Closeable {
  /** Says where it reads, with no secret. */
  String describe();

  /** Returns text by which the input is known after a renaming. */
  default String identity() {
    return describe();
  }

  /** Starts to listen, or takes up its saved place. */
  void open(InputContext context) throws IOException;

  /** Returns the feeds that have appeared since the last call. Called often; never waits. */
  List<Feed> newFeeds();

  /** Tells whether it has yet to learn if a backlog is waiting. */
  default boolean isStarting() {
    return false;
  }

  /** Tells whether a peer is waiting for the next checkpoint. */
  default boolean awaitsCheckpoint() {
    return false;
  }

  /** Says that all that was read is now durable, and may be acknowledged. */
  default void checkpointed() {}

  /** Has a rejected file read again, also while closed. Returns false if it has no such file. */
  default boolean retry(String place, InputContext context) {
    return false;
  }

  /** Takes no more from peers. What has arrived can still be read and acknowledged. */
  default void stopListening() {}

  @Override
  void close();
}
