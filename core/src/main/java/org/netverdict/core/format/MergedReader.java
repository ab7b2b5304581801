package org.netverdict.core.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.netverdict.core.event.Event;

/**
 * Merges inputs by time, then by input, then by position. Each input is sorted within a window of
 * its own, which absorbs the small disorder of real logs and keeps one line with a wild date from
 * moving time for the lines after it.
 */
public final class MergedReader implements EventReader {
  private static final int WINDOW_RECORDS = 16_384;
  private static final int ALL_WINDOWS_RECORDS = 262_144;
  private static final Comparator<Event> BY_TIME = Comparator.comparing(Event::time);

  private final class Input implements Comparable<Input> {
    final EventReader reader;
    final int index;
    final List<Event> sorted = new ArrayList<>();
    int next;
    int ready;
    boolean more = true;

    Input(EventReader reader, int index) {
      this.reader = reader;
      this.index = index;
    }

    /** Makes an event ready, reading on if need be. Returns false at the end. */
    boolean hasNext() throws IOException {
      if (next == ready) {
        refill();
      }
      return next < ready;
    }

    private void refill() throws IOException {
      sorted.subList(0, next).clear();
      next = 0;
      long records = 0;
      for (int counted = 0; more && records < 3L * window; ) {
        more = reader.read(sorted);
        for (; counted < sorted.size(); counted++) {
          records += Math.max(1, sorted.get(counted).size());
        }
      }
      sorted.sort(BY_TIME);
      ready = sorted.size();
      for (long kept = 0; more && kept < window && ready > 1; ) {
        kept += Math.max(1, sorted.get(--ready).size());
      }
    }

    @Override
    public int compareTo(Input other) {
      int order = BY_TIME.compare(sorted.get(next), other.sorted.get(other.next));
      return order != 0 ? order : Integer.compare(index, other.index);
    }
  }

  private final List<? extends EventReader> readers;
  private final PriorityQueue<Input> inputs = new PriorityQueue<>();
  private final int window;
  private final int batchSize;
  private int opened;

  /** Merges into batches of about the given number of records. */
  public MergedReader(List<? extends EventReader> readers, int batchSize) {
    this.readers = readers;
    this.batchSize = batchSize;
    this.window = Math.min(WINDOW_RECORDS, 1 + ALL_WINDOWS_RECORDS / Math.max(1, readers.size()));
  }

  @Override
  public boolean read(List<Event> into) throws IOException {
    for (; opened < readers.size(); opened++) {
      Input input = new Input(readers.get(opened), opened);
      if (input.hasNext()) {
        inputs.add(input);
      }
    }
    for (int records = 0; records < batchSize && !inputs.isEmpty(); ) {
      Input first = inputs.remove();
      Event event = first.sorted.get(first.next++);
      into.add(event);
      records += event.size();
      if (first.hasNext()) {
        inputs.add(first);
      }
    }
    return !inputs.isEmpty();
  }
}
