package org.netverdict.core.format;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.netverdict.core.event.Event;

/**
 * Turns the bytes of one input into events as they arrive. One thread calls it, in input order.
 * What it must remember over a restart, such as templates or a header, goes in its source's state.
 */
public interface Decoder {
  /**
   * Decodes every whole record and leaves the buffer's position at the first byte not yet used; the
   * caller presents those bytes again with what follows. A damaged record is reported to the source
   * and passed over. The decoder bounds a record's length, so that what it leaves is bounded too.
   *
   * @param bytes backed by an array, which the caller reuses afterwards
   * @throws UserError if nothing more of this input can be read
   */
  void decode(ByteBuffer bytes, Chunk chunk, Consumer<Event> events);

  /** Says that the input has ended for good, so that anything held back is given up or reported. */
  default void finish(Consumer<Event> events) {}

  /**
   * Returns the first line of the record that is being decoded, or 0 for a format without lines.
   */
  default long lineNumber() {
    return 0;
  }
}
