package org.netverdict.core.merge;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.EventReader;

/** The {@link Merge} of inputs that end, read in batches. */
public final class FiniteMerge implements EventReader {
  private static final Duration NO_TIME_ZONE_EXPLAINS = Duration.ofDays(1);
  private static final Duration LONGEST_GAP = Duration.ofDays(365);

  private record Input(EventReader reader, Instant notBefore) implements Feed {
    @Override
    public String name() {
      return "";
    }

    @Override
    public Origin origin() {
      return Origin.STORED;
    }

    @Override
    public Supply read(List<Event> into) {
      try {
        return reader.read(into) ? Supply.MORE : Supply.ENDED;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private final Merge merge = new Merge(Duration.ZERO);
  private final int batchSize;
  private final Instant now;
  private final Instant future;
  private int inputs;
  private @Nullable Instant reached;
  private Duration shift = Duration.ZERO;
  private long strays;

  /**
   * Merges into batches of about the given number of records.
   *
   * @param now the wall clock's time, by which only a stray stamp is told
   */
  public FiniteMerge(int batchSize, Instant now) {
    this.batchSize = batchSize;
    this.now = now;
    this.future = now.plus(NO_TIME_ZONE_EXPLAINS);
  }

  public FiniteMerge add(EventReader input) {
    return add(input, Instant.MIN);
  }

  /** Adds an input that is opened only when the merge has reached its start. */
  public FiniteMerge add(EventReader input, Instant start) {
    merge.add(new Input(input, start), inputs++, Lane.Watcher.NONE, now);
    return this;
  }

  @Override
  public boolean read(List<Event> into) throws IOException {
    int first = into.size();
    try {
      while (into.size() == first && !merge.hasEnded()) {
        merge.gather(now);
        merge.take(into, Long.MAX_VALUE, batchSize, now);
      }
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
    if (into.size() > first && into.getLast().time().isAfter(future)) {
      into.subList(first, into.size()).replaceAll(this::moveBackIfStray);
    } else if (into.size() > first) {
      reached = into.getLast().time();
    }
    return !merge.hasEnded();
  }

  /** Returns how many events lay in the future and over a year after all others, and were moved. */
  public long strays() {
    return strays;
  }

  /** Left where it is, a stray would end every incident, and take the state years ahead. */
  private Event moveBackIfStray(Event event) {
    Instant last = reached;
    if (last != null
        && event.time().isAfter(future)
        && event.time().isAfter(last.plus(LONGEST_GAP))) {
      if (event.time().plus(shift).isAfter(last.plus(NO_TIME_ZONE_EXPLAINS))) {
        shift = Duration.between(event.time(), last);
      }
      strays++;
      reached = event.time().plus(shift);
      return event.shifted(shift);
    }
    reached = event.time();
    return event;
  }
}
