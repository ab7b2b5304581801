package org.netverdict.connectors.table;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.netverdict.connectors.text.Line;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.Chunk;
import org.netverdict.core.format.Source;

/** A table that arrives bit by bit, whose rows are therefore taken in the order they come. */
final class ArrivingTable extends TableDecoder {
  private record Held(Part part, Line line, Instant time) {}

  private final List<Held> held = new ArrayList<>();

  ArrivingTable(TableFormat format, Source source) {
    super(format, source);
  }

  @Override
  public void decode(ByteBuffer buffer, Chunk chunk, Consumer<Event> events) {
    try {
      super.decode(buffer, chunk, events);
    } finally {
      release(events);
    }
  }

  @Override
  public void finish(Consumer<Event> events) {
    super.finish(events);
    release(events);
  }

  // Rows wait for the end of their chunk, so that the first can gain from what the others show.
  @Override
  void row(Part part, Line line) {
    Instant time = part.reader().time(part.row());
    part.reader().preview(part.row(), time);
    held.add(new Held(part, line, time));
  }

  private void release(Consumer<Event> events) {
    for (Held next : held) {
      Row row = next.part().row();
      row.load(next.line());
      attempt(next.line(), () -> events.accept(next.part().reader().read(row, next.time())));
    }
    held.clear();
  }
}
