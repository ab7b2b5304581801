package org.netverdict.core.format;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.netverdict.core.event.Event;

/**
 * Merges inputs by time, then by input, then by position. Each input is sorted within a window of
 * its own, which absorbs the small disorder of real logs and keeps one line with a wild date from
 * moving time for the lines after it.
 */
public final class MergedReader implements EventReader {
  private static final int WINDOW_RECORDS = 16_384;
  private static final int ORDERED_WINDOW_RECORDS = 512;
  private static final int ALL_WINDOWS_RECORDS = 262_144;
  private static final Comparator<Event> BY_TIME = Comparator.comparing(Event::time);

  private final class Input implements Comparable<Input> {
    final EventReader reader;
    final int index;
    final Instant start;
    final List<Event> sorted = new ArrayList<>();
    int next;
    int ready;
    boolean more = true;
    boolean disordered;

    Input(EventReader reader, int index, Instant start) {
      this.start = start;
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

    Instant time() {
      return sorted.get(next).time();
    }

    private void refill() throws IOException {
      int widest = Math.min(WINDOW_RECORDS, 1 + ALL_WINDOWS_RECORDS / (1 + inputs.size()));
      // While an input proves to be in order, a narrow window keeps its events in the CPU's cache.
      int window = ready > 0 && !disordered ? Math.min(widest, ORDERED_WINDOW_RECORDS) : widest;
      sorted.subList(0, next).clear();
      next = 0;
      readUpTo(3L * window);
      if (disordered) {
        window = widest;
        readUpTo(3L * window);
        sorted.sort(BY_TIME);
      }
      ready = sorted.size();
      for (long kept = 0; more && kept < window && ready > 1; ) {
        kept += Math.max(1, sorted.get(--ready).size());
      }
    }

    private void readUpTo(long wanted) throws IOException {
      Instant before = Instant.MIN;
      long records = 0;
      for (int seen = 0; seen < sorted.size() || (more && records < wanted); ) {
        if (seen == sorted.size()) {
          more = reader.read(sorted);
        } else {
          Event event = sorted.get(seen++);
          records += Math.max(1, event.size());
          disordered |= event.time().isBefore(before);
          before = event.time();
        }
      }
    }

    @Override
    public int compareTo(Input other) {
      int order = time().compareTo(other.time());
      return order != 0 ? order : Integer.compare(index, other.index);
    }
  }

  private final Deque<Input> unopened = new ArrayDeque<>();
  private final PriorityQueue<Input> inputs = new PriorityQueue<>();
  private final int batchSize;

  /** Merges into batches of about the given number of records. */
  public MergedReader(List<? extends EventReader> readers, int batchSize) {
    this(readers, Collections.nCopies(readers.size(), Instant.MIN), batchSize);
  }

  /** Merges inputs of which each is opened only when the merge has reached its start. */
  public MergedReader(List<? extends EventReader> readers, List<Instant> starts, int batchSize) {
    this.batchSize = batchSize;
    IntStream.range(0, readers.size())
        .mapToObj(index -> new Input(readers.get(index), index, starts.get(index)))
        .sorted(Comparator.comparing(input -> input.start))
        .forEach(unopened::add);
  }

  @Override
  public boolean read(List<Event> into) throws IOException {
    openDue();
    for (int records = 0; records < batchSize && !inputs.isEmpty(); ) {
      Input first = inputs.remove();
      Event event = first.sorted.get(first.next++);
      into.add(event);
      records += event.size();
      if (first.hasNext()) {
        inputs.add(first);
      }
      openDue();
    }
    return !inputs.isEmpty();
  }

  private void openDue() throws IOException {
    while (!unopened.isEmpty()
        && (inputs.isEmpty() || !unopened.element().start.isAfter(inputs.element().time()))) {
      Input input = unopened.remove();
      if (input.hasNext()) {
        inputs.add(input);
      }
    }
  }
}
