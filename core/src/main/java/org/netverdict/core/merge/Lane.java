package org.netverdict.core.merge;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.Event;

/**
 * The events of one feed that have been read but not yet judged, sorted by time. A backlog is
 * sorted within a window, which absorbs the small disorder of real logs and keeps one line with a
 * wild date from moving time for the lines after it.
 */
public final class Lane implements Comparable<Lane> {
  private static final Comparator<Event> BY_TIME = Comparator.comparing(Event::time);
  private static final int MOST_READS = 64;
  private static final int ORDERED_WINDOW_RECORDS = 512;
  private static final Duration LONGEST_AWAITING = Duration.ofSeconds(20);

  /** A few events that are this far ahead of those read after them may be stamped wrongly. */
  private static final long STRAY_LEAD_SECONDS = 600;

  private static final int MOST_STRAYS = 16;

  /** Sees a lane's events come and go. */
  public interface Watcher {
    Watcher NONE = new Watcher() {};

    /** Takes events that the feed has just given. It may correct or remove some. */
    default void arrived(List<Event> events) {}

    default void taken(Event event) {}
  }

  private final long number;
  private final int rank;
  private final String name;
  private final @Nullable Feed feed;
  private final Watcher watcher;
  private final List<Event> sorted;
  private int next;
  private int ready;
  private long records;
  private boolean disordered;
  private Feed.Supply supply;
  private long reached = Long.MIN_VALUE;
  private Instant lastRead = Instant.MIN;
  private Instant lastActive;
  private long holding = Long.MIN_VALUE;
  private Instant holdingSince = Instant.EPOCH;
  private boolean changed;

  /** Makes a lane. With no feed it only gives the events, which are in order. */
  Lane(
      long number,
      int rank,
      String name,
      @Nullable Feed feed,
      List<Event> events,
      Watcher watcher,
      Instant now) {
    this.number = number;
    this.rank = rank;
    this.name = name;
    this.feed = feed;
    this.watcher = watcher;
    this.sorted = new ArrayList<>(events);
    this.ready = events.size();
    this.supply = feed == null ? Feed.Supply.ENDED : Feed.Supply.IDLE;
    this.lastActive = now;
  }

  public String name() {
    return name;
  }

  public List<Event> waiting() {
    return sorted.subList(next, sorted.size());
  }

  /** Tells whether {@link #waiting} has changed since the last call. */
  public boolean takeChange() {
    boolean was = changed;
    changed = false;
    return was;
  }

  public boolean isDone() {
    return hasEnded() && isEmpty();
  }

  public boolean isBestEffort() {
    return feed != null && feed.origin() == Feed.Origin.BEST_EFFORT;
  }

  @Override
  public int compareTo(Lane other) {
    int order = nextTime().compareTo(other.nextTime());
    order = order != 0 ? order : Integer.compare(rank, other.rank);
    order = order != 0 ? order : name.compareTo(other.name);
    return order != 0 ? order : Long.compare(number, other.number);
  }

  /**
   * Reads on if there is need and room, and tells whether the feed made progress.
   *
   * @param front the second that the merge has reached
   */
  boolean refill(int widest, long front, Instant now) {
    if (feed == null || hasEnded() || (isReady() && hasMore())) {
      return false;
    }
    boolean stored = !isListening();
    // While a feed proves to be in order, a narrow window keeps its events in the CPU's cache.
    boolean narrow = stored && reached != Long.MIN_VALUE && !disordered;
    int window = narrow ? Math.min(widest, ORDERED_WINDOW_RECORDS) : widest;
    boolean progressed = read(feed, (stored ? 3L : 1L) * window);
    if (narrow && disordered && hasMore()) {
      window = widest;
      read(feed, 3L * window);
    }
    lastActive = progressed ? now : lastActive;
    ready = sorted.size();
    if (stored && hasMore()) {
      for (long kept = 0; kept < window && ready > next; ) {
        kept += weight(sorted.get(--ready));
      }
      ready = records >= 3L * window ? Math.max(ready, next + 1) : ready;
    } else if (!hasEnded() && now.isBefore(lastActive.plus(LONGEST_AWAITING))) {
      withholdStrays(Math.max(front, lastRead.getEpochSecond()) + STRAY_LEAD_SECONDS);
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

  Instant notBefore() {
    return feed == null ? Instant.MIN : feed.notBefore();
  }

  Instant nextTime() {
    return sorted.get(next).time();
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
    watcher.taken(event);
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
    if (hasMore() && !isBestEffort()) {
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

  private boolean read(Feed source, long wanted) {
    List<Event> fresh = new ArrayList<>();
    boolean progressed = false;
    long held = records;
    // Without a ready event there is always one read, or a full window would never move.
    for (int reads = 0;
        reads < MOST_READS && (held < wanted || (reads == 0 && !isReady()));
        reads++) {
      int before = fresh.size();
      supply = source.read(fresh);
      for (int i = before; i < fresh.size(); i++) {
        held += weight(fresh.get(i));
      }
      progressed |= hasMore() || hasEnded();
      if (!hasMore()) {
        break;
      }
    }
    if (!fresh.isEmpty()) {
      watcher.arrived(fresh);
      add(fresh);
    }
    return progressed;
  }

  private void add(List<Event> fresh) {
    sorted.subList(0, next).clear();
    ready -= next;
    next = 0;
    Instant latest = sorted.isEmpty() ? Instant.MIN : sorted.getLast().time();
    boolean ordered = true;
    for (Event event : fresh) {
      records += weight(event);
      lastRead = event.time();
      ordered &= !lastRead.isBefore(latest);
      latest = lastRead;
    }
    sorted.addAll(fresh);
    if (!ordered) {
      disordered = true;
      sorted.sort(BY_TIME);
    }
    changed = true;
  }

  private void withholdStrays(long limit) {
    int plausible = ready;
    while (plausible > next
        && ready - plausible <= MOST_STRAYS
        && sorted.get(plausible - 1).time().getEpochSecond() > limit) {
      plausible--;
    }
    ready = ready - plausible <= MOST_STRAYS ? plausible : ready;
  }

  private static int weight(Event event) {
    return Math.max(1, event.size());
  }
}
