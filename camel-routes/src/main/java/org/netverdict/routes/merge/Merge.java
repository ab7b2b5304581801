package org.netverdict.routes.merge;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.Event;
import org.netverdict.core.state.State;
import org.netverdict.core.state.StateStorage;
import org.netverdict.core.state.StoreSpec;
import org.netverdict.routes.input.Feed;

/**
 * Merges the feeds of all inputs by time, input and position, waiting a bounded time for one that
 * lags. Events that wait here are part of each checkpoint, so that offsets and decoder state, which
 * are past them, can be saved at any moment. For the service's thread.
 */
public final class Merge {
  private static final int WINDOW_RECORDS = 16_384;
  private static final int ALL_WINDOWS_RECORDS = 262_144;
  private static final int BATCH_RECORDS = 16_384;

  /** Gives a shipper the time to reconnect and send its backlog, before time moves past it. */
  private static final Duration NO_TICKS_AFTER_START = Duration.ofSeconds(10);

  private static final Duration RECENT = Duration.ofSeconds(5);

  record Waiting(String input, String feed, List<Event> events) {}

  /** The time of the last event that was taken, and when that was. */
  static final class Reached {
    @Nullable Instant time;
    Instant at = Instant.EPOCH;
  }

  private static final StoreSpec<Long, Waiting> WAITING =
      new StoreSpec<>("merge", 1, Long.class, Waiting.class);

  private final List<Input> inputs;
  private final StateStorage storage;
  private final Duration wait;
  private final Reached reached;
  private final List<Lane> lanes = new ArrayList<>();
  private final Instant started = Instant.now();
  private long nextNumber;
  private boolean held;
  private boolean restored;

  public Merge(List<Input> inputs, StateStorage storage, State state, Duration wait) {
    this.inputs = inputs;
    this.storage = storage;
    this.wait = wait;
    this.reached = state.single("merge-reached", 1, Reached.class, Reached::new);
    storage.read(WAITING, this::restore);
  }

  /** Reads from every feed that has room, and tells whether any made progress. */
  public boolean gather() {
    for (Input input : inputs) {
      input.transport().newFeeds().forEach(feed -> add(input, feed.name(), feed, List.of()));
    }
    int window = Math.min(WINDOW_RECORDS, 1 + ALL_WINDOWS_RECORDS / Math.max(1, lanes.size()));
    boolean progressed = false;
    for (Lane lane : lanes) {
      progressed |= lane.refill(window);
    }
    addWildEvents();
    return progressed;
  }

  /** Reads on from the listeners' queues alone, and tells whether they held any more. */
  public boolean gatherFromListeners() {
    boolean more = false;
    for (Lane lane : lanes) {
      more |= lane.isListening() && (lane.refill(WINDOW_RECORDS) || !lane.isEmpty());
    }
    addWildEvents();
    return more;
  }

  /** Returns the next events that may be judged. */
  public List<Event> take(Instant now) {
    List<Event> batch = new ArrayList<>();
    held = inputs.stream().anyMatch(input -> input.transport().isStarting());
    PriorityQueue<Lane> queue = new PriorityQueue<>();
    List<Lane> dry = new ArrayList<>();
    lanes.forEach(lane -> (lane.isReady() ? queue : dry).add(lane));
    dry.removeIf(Lane::hasEnded);
    long present = now.minus(wait).getEpochSecond();
    long cleared = Long.MIN_VALUE;
    for (int records = 0; !held && !queue.isEmpty() && queue.element().nextSecond() <= present; ) {
      Lane lane = queue.remove();
      long second = lane.nextSecond();
      if (records >= BATCH_RECORDS || (second > cleared && isHeldBack(second, dry, now))) {
        held = true;
        break;
      }
      cleared = second;
      Event event = lane.take();
      batch.add(event);
      records += event.size();
      lane.input.account().judged(event.size());
      if (lane.isReady()) {
        queue.add(lane);
      } else if (!lane.hasEnded()) {
        dry.add(lane);
        cleared = Long.MIN_VALUE;
      }
    }
    if (!batch.isEmpty()) {
      reached.time = batch.get(batch.size() - 1).time();
      reached.at = now;
    }
    held |= dry.stream().anyMatch(lane -> lane.hasMore() || lane.isAwaited(now));
    lanes.removeIf(lane -> lane.hasEnded() && lane.isEmpty() && !lane.saved);
    return batch;
  }

  /** Tells whether the last {@link #take} left nothing but events of the last moments. */
  public boolean isDrained() {
    return !held;
  }

  /** Tells whether a feed can go on at once. */
  public boolean isReading() {
    return lanes.stream().anyMatch(lane -> lane.hasMore() && !lane.isReady());
  }

  /** Tells whether no event was waiting here when the service last stopped. */
  public boolean hasOnlyReplays() {
    return !restored;
  }

  /**
   * Returns the time that idle inputs have reached, if any of them keeps up with the wall clock.
   */
  public Optional<Instant> tick(Instant now) {
    if (held) {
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
    List<Event> sorted = new ArrayList<>(events);
    if (!sorted.isEmpty()) {
      input.arrived(Feed.Origin.STORED, sorted);
      sorted.sort(Comparator.comparing(Event::time));
      add(input, "", null, sorted).changed = true;
    }
  }

  /** Writes the waiting events. Those of UDP are worth the time only when the service stops. */
  public void save(boolean last) {
    for (Lane lane : lanes) {
      if (lane.changed && (last || !lane.isBestEffort())) {
        if (!lane.isEmpty()) {
          String input = lane.input.settings().name();
          storage.write(WAITING, lane.number, new Waiting(input, lane.name, lane.waiting()));
        } else if (lane.saved) {
          storage.delete(WAITING, lane.number);
        }
        lane.saved = !lane.isEmpty();
        lane.changed = false;
      }
    }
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
            : lanes.stream()
                .filter(Lane::isReady)
                .map(lane -> Instant.ofEpochSecond(lane.nextSecond()))
                .min(Comparator.naturalOrder())
                .orElse(now);
    return time.isBefore(now) ? time : now;
  }

  private boolean isHeldBack(long second, List<Lane> dry, Instant now) {
    // An event of the last moments has had its wait already, by the wall clock.
    Duration patience = second >= now.minus(RECENT).getEpochSecond() ? Duration.ZERO : wait;
    return dry.stream().anyMatch(lane -> lane.holdsBack(second, now, patience));
  }

  private Lane add(Input input, String name, @Nullable Feed feed, List<Event> events) {
    Lane lane = new Lane(nextNumber++, input, inputs.indexOf(input), name, feed, events);
    lanes.add(lane);
    return lane;
  }

  /** Takes up saved events. Those of an input that is no longer configured go with the first. */
  private void restore(long number, Waiting waiting) {
    nextNumber = number;
    restored = true;
    if (!inputs.isEmpty()) {
      Input owner =
          inputs.stream()
              .filter(input -> input.settings().name().equals(waiting.input()))
              .findFirst()
              .orElse(inputs.get(0));
      add(owner, waiting.feed(), null, waiting.events()).saved = true;
    }
  }
}
