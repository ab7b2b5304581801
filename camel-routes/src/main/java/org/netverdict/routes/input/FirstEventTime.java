package org.netverdict.routes.input;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Reading;
import org.netverdict.core.format.Source;
import org.netverdict.core.state.State;

/** Finds from a file's first bytes when its events start, so that a backlog is opened in turn. */
final class FirstEventTime {
  private FirstEventTime() {}

  /**
   * Returns the earliest time in the head, or {@link Instant#MIN} if it has none. No event is taken
   * to be younger than its file, so a stray stamp cannot put a file off.
   */
  static Instant of(byte[] head, Format format, FoundFile file, ReadOptions options) {
    Source trial =
        new Source(
            file.path().toString(),
            file.modified(),
            false,
            options,
            State.inMemory(),
            new Reading(_ -> {}));
    List<Event> events = new ArrayList<>();
    try {
      EventReader reader = format.reader(new ByteArrayInputStream(head), trial);
      for (boolean more = true; more; ) {
        more = reader.read(events);
      }
    } catch (IOException | RuntimeException _) {
      // The head may end anywhere. Real damage is reported when the file is read.
    }
    Instant first =
        events.stream().map(Event::time).min(Comparator.naturalOrder()).orElse(Instant.MIN);
    return Collections.min(List.of(first, file.modified(), Instant.now()));
  }
}
