package org.netverdict.routes.merge;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.Event;
import org.netverdict.core.merge.Feed;
import org.netverdict.core.merge.Lane;
import org.netverdict.core.merge.Merge;
import org.netverdict.core.state.State;
import org.netverdict.core.state.StateStorage;
import org.netverdict.core.state.StoreSpec;

/**
 * The {@link Merge} of the service's inputs. Events that wait in it are part of each checkpoint, so
 * that offsets and decoder state, which are past them, can be saved at any moment. For the
 * service's thread.
 */
public final class LiveMerge {
  private static final int BATCH_RECORDS = 16_384;

  /** Gives a shipper the time to reconnect and send its backlog, before time moves past it. */
  private static final Duration NO_TICKS_AFTER_START = Duration.ofSeconds(10);

  record Waiting(String input, String feed, List<Event> events) {}

  /** The time of the last event that was taken, and when that was. */
  static final class Reached {
    @Nullable Instant time;
    Instant at = Instant.EPOCH;
  }

  /** A lane, and its entry in the storage. */
  private static final class Kept {
    final long key;
    final Input input;
    final Lane lane;
    boolean unwritten;
    boolean saved;

    Kept(long key, Input input, Lane lane) {
      this.key = key;
      this.input = input;
      this.lane = lane;
    }
  }

  private static final StoreSpec<Long, Waiting> WAITING =
      new StoreSpec<>("merge", 1, Long.class, Waiting.class);

  private final List<Input> inputs;
  private final StateStorage storage;
  private final Duration wait;
  private final Merge merge;
  private final Reached reached;
  private final List<Kept> lanes = new ArrayList<>();
  private final Instant started = Instant.now();
  private long nextKey;
  private boolean starting;
  private boolean restored;

  public LiveMerge(List<Input> inputs, StateStorage storage, State state, Duration wait) {
    this.inputs = inputs;
    this.storage = storage;
    this.wait = wait;
    this.merge = new Merge(wait);
    this.reached = state.single("merge-reached", 1, Reached.class, Reached::new);
    storage.read(WAITING, this::restore);
  }

  /** Reads from every feed that has room, and tells whether any made progress. */
  public boolean gather() {
    for (Input input : inputs) {
      for (Feed feed : input.transport().newFeeds()) {
        keep(
            input,
            merge.add(feed, inputs.indexOf(input), input.watcher(feed.origin()), Instant.now()));
      }
    }
    boolean progressed = merge.gather(Instant.now());
    addWildEvents();
    return progressed;
  }

  /** Reads on from the listeners' queues alone, and tells whether they held any more. */
  public boolean gatherFromListeners() {
    boolean more = merge.gatherFromListeners(Instant.now());
    addWildEvents();
    return more;
  }

  /** Returns the next events that may be judged. */
  public List<Event> take(Instant now) {
    List<Event> batch = new ArrayList<>();
    starting = inputs.stream().anyMatch(input -> input.transport().isStarting());
    if (!starting) {
      merge.take(batch, now.minus(wait).getEpochSecond(), BATCH_RECORDS, now);
    }
    if (!batch.isEmpty()) {
      reached.time = batch.getLast().time();
      reached.at = now;
    }
    addWildEvents();
    return batch;
  }

  /** Tells whether the last {@link #take} left nothing but events of the last moments. */
  public boolean isDrained() {
    return !starting && merge.isDrained();
  }

  /** Tells whether a feed can go on at once. */
  public boolean isReading() {
    return merge.isReading();
  }

  /** Tells whether no event was waiting here when the service last stopped. */
  public boolean hasOnlyReplays() {
    return !restored;
  }

  /**
   * Returns the time that idle inputs have reached, if any of them keeps up with the wall clock.
   */
  public Optional<Instant> tick(Instant now) {
    if (!isDrained()) {
      return Optional.empty();
    }
    boolean early = now.isBefore(started.plus(NO_TICKS_AFTER_START));
    return inputs.stream()
        .filter(input -> !early || input.lastEvent().isPresent())
        .flatMap(input -> input.clock().time(now).stream())
        .max(Comparator.naturalOrder())
        .map(time -> Instant.ofEpochSecond(time.minus(wait).getEpochSecond()));
  }

  /** Adds events that no feed gave, such as those of replayed dead letters. */
  public void add(Input input, List<Event> events) {
    if (!events.isEmpty()) {
      List<Event> sorted = new ArrayList<>(events);
      input.watcher(Feed.Origin.STORED).arrived(sorted);
      sorted.sort(Comparator.comparing(Event::time));
      add(input, "", sorted).unwritten = true;
    }
  }

  /** Writes the waiting events. Those of UDP are worth the time only when the service stops. */
  public void save(boolean last) {
    for (Kept kept : lanes) {
      if ((last || !kept.lane.isBestEffort()) && (kept.lane.takeChange() || kept.unwritten)) {
        List<Event> events = kept.lane.waiting();
        if (!events.isEmpty()) {
          storage.write(
              WAITING,
              kept.key,
              new Waiting(kept.input.settings().name(), kept.lane.name(), events));
        } else if (kept.saved) {
          storage.delete(WAITING, kept.key);
        }
        kept.saved = !events.isEmpty();
        kept.unwritten = false;
      }
    }
    lanes.removeIf(kept -> kept.lane.isDone() && !kept.saved);
  }

  private void addWildEvents() {
    inputs.forEach(input -> add(input, input.clock().takeWild(this::present)));
  }

  /**
   * Returns the time of the last event, moved on at the wall clock's pace, or else of the first.
   */
  private Instant present() {
    Instant now = Instant.now();
    Instant time =
        reached.time != null
            ? reached.time.plus(Duration.between(reached.at, now))
            : merge.next().orElse(now);
    return time.isBefore(now) ? time : now;
  }

  private Kept add(Input input, String name, List<Event> events) {
    return keep(
        input, merge.add(events, inputs.indexOf(input), name, input.watcher(Feed.Origin.STORED)));
  }

  private Kept keep(Input input, Lane lane) {
    lanes.add(new Kept(nextKey++, input, lane));
    return lanes.getLast();
  }

  /** Takes up saved events. Those of an input that is no longer configured go with the first. */
  private void restore(long key, Waiting waiting) {
    nextKey = key;
    restored = true;
    if (!inputs.isEmpty()) {
      Input owner =
          inputs.stream()
              .filter(input -> input.settings().name().equals(waiting.input()))
              .findFirst()
              .orElse(inputs.getFirst());
      add(owner, waiting.feed(), waiting.events()).saved = true;
    }
  }
}
