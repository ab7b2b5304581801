package org.netverdict.core.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.netverdict.core.event.Event;

/** Gives the events of one finite input, a batch at a time, to one thread. */
public interface EventReader {
  /**
   * Adds the next events, possibly none. Damaged records are reported to the source and skipped.
   *
   * @return false once the input has ended; that call may still have added events
   * @throws UserError if nothing more of this input can be read
   */
  boolean read(List<Event> into) throws IOException;

  /** Reads to the end. */
  default void forEachBatch(Consumer<List<Event>> batches) throws IOException {
    for (boolean more = true; more; ) {
      List<Event> batch = new ArrayList<>();
      more = read(batch);
      batches.accept(batch);
    }
  }
}
