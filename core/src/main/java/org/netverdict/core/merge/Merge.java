package org.netverdict.core.merge;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import org.netverdict.core.event.Event;

/**
 * Merges feeds by time, rank and position, waiting a bounded time for one that lags. A file is a
 * feed that never lags, and ends. For one thread, which tells it the wall clock's time.
 */
public final class Merge {
  private static final int WINDOW_RECORDS = 16_384;
  private static final int ALL_WINDOWS_RECORDS = 262_144;
  private static final Duration RECENT = Duration.ofSeconds(5);

  private record Unopened(Instant start, long number, Lane lane) {}

  private final Duration wait;
  private final List<Lane> lanes = new ArrayList<>();

  /** A year of hourly logs would not fit in memory side by side, so each waits for its turn. */
  private final PriorityQueue<Unopened> unopened =
      new PriorityQueue<>(
          Comparator.comparing(Unopened::start).thenComparingLong(Unopened::number));

  private long added;
  private long front = Long.MIN_VALUE;
  private boolean held;

  /** Takes how long an event waits for those of a lagging feed. */
  public Merge(Duration wait) {
    this.wait = wait;
  }

  public Lane add(Feed feed, int rank, Lane.Watcher watcher, Instant now) {
    Lane lane = new Lane(added++, rank, feed.name(), feed, List.of(), watcher, now);
    if (lane.notBefore().equals(Instant.MIN)) {
      lanes.add(lane);
    } else {
      unopened.add(new Unopened(lane.notBefore(), added, lane));
    }
    return lane;
  }

  /** Adds events, in the order of time, that no feed will follow. */
  public Lane add(List<Event> events, int rank, String name, Lane.Watcher watcher) {
    lanes.add(new Lane(added++, rank, name, null, events, watcher, Instant.EPOCH));
    return lanes.getLast();
  }

  /** Reads from every feed that has room, and tells whether any made progress. */
  public boolean gather(Instant now) {
    boolean progressed = false;
    for (Lane lane : lanes) {
      progressed |= refill(lane, now);
    }
    return progressed;
  }

  /** Reads on from the listeners' queues alone, and tells whether they held any more. */
  public boolean gatherFromListeners(Instant now) {
    boolean more = false;
    for (Lane lane : lanes) {
      more |= lane.isListening() && (refill(lane, now) || lane.isReady());
    }
    return more;
  }

  /**
   * Adds the next events that may be judged.
   *
   * @param last the latest second to give
   * @param most about how many records
   */
  public void take(List<Event> batch, long last, int most, Instant now) {
    PriorityQueue<Lane> queue = new PriorityQueue<>();
    List<Lane> dry = new ArrayList<>();
    lanes.forEach(lane -> sort(lane, queue, dry));
    long cleared = Long.MIN_VALUE;
    held = false;
    for (int records = 0; !held; ) {
      if (isTimeToOpen(queue, dry)) {
        Lane opened = unopened.remove().lane();
        lanes.add(opened);
        refill(opened, now);
        sort(opened, queue, dry);
        cleared = Long.MIN_VALUE;
        held = ++records >= most;
        continue;
      }
      long second = queue.isEmpty() ? Long.MAX_VALUE : queue.element().nextTime().getEpochSecond();
      if (queue.isEmpty() || second > last) {
        break;
      }
      held = records >= most || (second > cleared && isHeldBack(second, dry, now));
      if (!held) {
        cleared = second;
        front = Math.max(front, second);
        Lane lane = queue.remove();
        batch.add(lane.take());
        records += batch.getLast().size();
        if (!lane.isReady() && lane.hasMore() && !lane.isListening()) {
          refill(lane, now);
        }
        cleared = lane.isReady() ? cleared : Long.MIN_VALUE;
        sort(lane, queue, dry);
      }
    }
    held |= dry.stream().anyMatch(lane -> lane.hasMore() || lane.isAwaited(now));
    lanes.removeIf(Lane::isDone);
  }

  /** Tells whether the last {@link #take} left nothing but events after its last second. */
  public boolean isDrained() {
    return !held;
  }

  /** Tells whether a feed can go on at once. */
  public boolean isReading() {
    return lanes.stream().anyMatch(lane -> lane.hasMore() && !lane.isReady());
  }

  /** Tells whether every feed has ended, and every event has been taken. */
  public boolean hasEnded() {
    return lanes.isEmpty() && unopened.isEmpty();
  }

  /** Returns the time of the earliest event that is ready. */
  public Optional<Instant> next() {
    return lanes.stream().filter(Lane::isReady).map(Lane::nextTime).min(Comparator.naturalOrder());
  }

  private boolean refill(Lane lane, Instant now) {
    return lane.refill(
        Math.min(WINDOW_RECORDS, 1 + ALL_WINDOWS_RECORDS / lanes.size()), front, now);
  }

  private boolean isTimeToOpen(PriorityQueue<Lane> queue, List<Lane> dry) {
    return !unopened.isEmpty()
        && (queue.isEmpty()
            ? dry.stream().noneMatch(lane -> lane.hasMore() && !lane.isListening())
            : !unopened.element().start().isAfter(queue.element().nextTime()));
  }

  private boolean isHeldBack(long second, List<Lane> dry, Instant now) {
    for (Lane lane : dry) {
      // An event of the last moments has had its wait already, by the wall clock.
      if (lane.holdsBack(
          second, now, second >= now.minus(RECENT).getEpochSecond() ? Duration.ZERO : wait)) {
        return true;
      }
    }
    return false;
  }

  private static void sort(Lane lane, PriorityQueue<Lane> queue, List<Lane> dry) {
    if (lane.isReady()) {
      queue.add(lane);
    } else if (!lane.hasEnded()) {
      dry.add(lane);
    }
  }
}
