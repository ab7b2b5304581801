package org.netverdict.routes.merge;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.Event;
import org.netverdict.routes.input.Feed;

/**
 * The events of one feed that have been read but not yet judged, sorted by time. As in {@code
 * analyze}, a backlog is sorted within a window, which absorbs the small disorder of real logs.
 */
final class Lane implements Comparable<Lane> {
  private static final Comparator<Event> BY_TIME = Comparator.comparing(Event::time);
  private static final int MOST_READS = 64;
  private static final Duration LONGEST_AWAITING = Duration.ofSeconds(20);

  final long number;
  final Input input;
  final String name;
  private final int rank;
  private final @Nullable Feed feed;
  private final List<Event> sorted;
  private int next;
  private int ready;
  private long records;
  private Feed.Supply supply;
  private long reached = Long.MIN_VALUE;
  private Instant lastActive = Instant.now();
  private long holding = Long.MIN_VALUE;
  private Instant holdingSince = Instant.EPOCH;
  boolean changed;
  boolean saved;

  /** Makes a lane. With no feed it only gives the events, which are in order. */
  Lane(long number, Input input, int rank, String name, @Nullable Feed feed, List<Event> events) {
    this.number = number;
    this.input = input;
    this.rank = rank;
    this.name = name;
    this.feed = feed;
    this.sorted = new ArrayList<>(events);
    this.ready = events.size();
    this.supply = feed == null ? Feed.Supply.ENDED : Feed.Supply.IDLE;
  }

  /** Reads on if there is need and room, and tells whether the feed made progress. */
  boolean refill(int window) {
    if (feed == null || supply == Feed.Supply.ENDED || (isReady() && supply == Feed.Supply.MORE)) {
      return false;
    }
    List<Event> fresh = new ArrayList<>();
    boolean stored = feed.origin() == Feed.Origin.STORED;
    boolean progressed = false;
    long recordsBefore = records;
    // Without a ready event there is always one read, or a full window would never move.
    for (int reads = 0;
        reads < MOST_READS && (records < (stored ? 3L : 1L) * window || (reads == 0 && !isReady()));
        reads++) {
      int before = fresh.size();
      supply = feed.read(fresh);
      for (int i = before; i < fresh.size(); i++) {
        records += weight(fresh.get(i));
      }
      progressed |= supply == Feed.Supply.MORE || supply == Feed.Supply.ENDED;
      if (supply != Feed.Supply.MORE) {
        break;
      }
    }
    if (!fresh.isEmpty()) {
      input.arrived(feed.origin(), fresh);
      // Correcting their times may have taken some out.
      records = recordsBefore + fresh.stream().mapToLong(Lane::weight).sum();
      sorted.subList(0, next).clear();
      next = 0;
      sorted.addAll(fresh);
      sorted.sort(BY_TIME);
      changed = true;
    }
    lastActive = progressed ? Instant.now() : lastActive;
    ready = sorted.size();
    if (stored && supply == Feed.Supply.MORE) {
      for (long kept = 0; kept < window && ready > next; ) {
        kept += weight(sorted.get(--ready));
      }
      ready = records >= 3L * window ? Math.max(ready, next + 1) : ready;
    }
    return progressed;
  }

  boolean isReady() {
    return next < ready;
  }

  boolean isEmpty() {
    return next == sorted.size();
  }

  boolean hasEnded() {
    return supply == Feed.Supply.ENDED;
  }

  boolean hasMore() {
    return supply == Feed.Supply.MORE;
  }

  boolean isAwaited(Instant now) {
    return supply == Feed.Supply.AWAITED && now.isBefore(lastActive.plus(LONGEST_AWAITING));
  }

  /** Tells whether a listener's queue may hold more than this lane has had room for. */
  boolean isListening() {
    return feed != null && feed.origin() != Feed.Origin.STORED;
  }

  boolean isBestEffort() {
    return feed != null && feed.origin() == Feed.Origin.BEST_EFFORT;
  }

  long nextSecond() {
    return sorted.get(next).time().getEpochSecond();
  }

  Event take() {
    Event event = sorted.get(next++);
    records -= weight(event);
    reached = event.time().getEpochSecond();
    changed = true;
    if (isEmpty()) {
      sorted.clear();
      next = 0;
      ready = 0;
    }
    return event;
  }

  /**
   * Tells whether an event of another lane should wait, because this one has nothing ready but may
   * yet give earlier ones. A lane that has been waited for in vain must catch up before it is
   * waited for again.
   */
  boolean holdsBack(long second, Instant now, Duration wait) {
    if (isReady() || hasEnded()) {
      return false;
    }
    if (supply == Feed.Supply.MORE && !isBestEffort()) {
      return true;
    }
    Duration patience = supply == Feed.Supply.AWAITED ? LONGEST_AWAITING : wait;
    if (second <= reached || now.isAfter(lastActive.plus(patience))) {
      return false;
    }
    if (reached >= holding) {
      holding = second;
      holdingSince = now;
    }
    return now.isBefore(holdingSince.plus(patience));
  }

  List<Event> waiting() {
    return sorted.subList(next, sorted.size());
  }

  @Override
  public int compareTo(Lane other) {
    int order = BY_TIME.compare(sorted.get(next), other.sorted.get(other.next));
    order = order != 0 ? order : Integer.compare(rank, other.rank);
    order = order != 0 ? order : name.compareTo(other.name);
    return order != 0 ? order : Long.compare(number, other.number);
  }

  private static int weight(Event event) {
    return Math.max(1, event.size());
  }
}
