package org.netverdict.cluster;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.state.Codec;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * The parcels that have reached one stage, merged into one order. An event is given out once no
 * sender that is worth waiting for can still send an earlier one. All of it is kept in the state.
 */
final class ParcelBuffer {
  /** By the broker's clock, how long a silent collector holds back the others' events. */
  private static final long WAIT_MILLIS = 10_000;

  /** How long it keeps its last second open, since the rest may follow a restart. */
  private static final long OPEN_MILLIS = 60_000;

  /** A longer gap between two messages is the broker's own outage, for which nobody is given up. */
  private static final long LONGEST_GAP_MILLIS = 2500;

  private static final int MOST_SENDERS = 10_000;

  /** Where the inbox stands. */
  static final class Marks {
    long stamp;
    long clock;
    long nextKey;
    long cleared = Places.NONE;
    boolean stragglers;
  }

  /** A sender's last parcel, and how many events of its first waiting one have been given out. */
  static final class Sender {
    ParcelHeader label = new ParcelHeader(0, -1, Places.NONE, ParcelHeader.Readiness.LOOSE);
    long heard;
    int given;
  }

  private record Waiting(long key, int bytes, ParcelReader reader) {}

  private final Codec codec;
  private final int expected;
  private final long mostBytes;
  private final Marks marks;
  private final Store<Long, Sender> senders;
  private final Store<Long, byte[]> parcels;
  private final Map<Long, Deque<Waiting>> queues = new TreeMap<>();

  /** Those that may still hold something back, of the many that have ever sent. */
  private final Map<Long, Sender> recent = new HashMap<>();

  private long reached = Places.NONE;
  private long bytes;

  /**
   * Takes up what the state holds.
   *
   * @param expected if above 0, there are just so many senders, and all are always awaited
   * @param mostBytes with more than this waiting, the oldest second waits no longer
   */
  ParcelBuffer(State state, Codec codec, int expected, long mostBytes) {
    this.mostBytes = mostBytes;
    this.codec = codec;
    this.expected = expected;
    marks = state.single("marks", 1, Marks.class, Marks::new);
    senders =
        state.store(
            new StoreSpec<>("senders", 1, Long.class, Sender.class),
            MOST_SENDERS,
            (id, sender) -> false);
    parcels =
        state.store(
            new StoreSpec<>("parcels", 1, Long.class, byte[].class),
            Integer.MAX_VALUE,
            (key, parcel) -> true);
    senders.forEach(this::note);
    Map<Long, byte[]> saved = new TreeMap<>();
    parcels.forEach(saved::put);
    saved.forEach(this::restore);
  }

  /** Moves the clock by which silent senders are given up. */
  void stamp(long millis) {
    marks.clock += Math.max(0, Math.min(millis - marks.stamp, LONGEST_GAP_MILLIS));
    marks.stamp = millis;
    if (expected == 0) {
      recent.values().removeIf(sender -> marks.clock - sender.heard > OPEN_MILLIS);
    }
  }

  /** Takes a parcel, unless it has come before. */
  void add(byte[] message) throws IOException {
    ParcelReader reader = new ParcelReader(message, codec);
    ParcelHeader label = reader.label();
    Sender sender = senders.edit(label.sender(), id -> new Sender());
    if (label.number() > sender.label.number()) {
      sender.label = label;
      sender.heard = marks.clock;
      marks.stragglers |=
          expected == 0 && Places.second(label.reached()) < Places.second(marks.cleared);
      note(label.sender(), sender);
      if (reader.hasNext()) {
        parcels.put(marks.nextKey, message);
        queue(new Waiting(marks.nextKey++, message.length, reader));
      }
    }
  }

  /** Returns the place up to which events can be given out. It never goes back. */
  long cleared() {
    long cleared = recent.size() < expected ? Places.NONE : reached;
    for (Sender sender : recent.values()) {
      if (isAwaited(sender)) {
        cleared = Math.min(cleared, sender.label.reached());
      }
    }
    marks.cleared = Math.max(marks.cleared, cleared);
    if (bytes > mostBytes) {
      // The laggard's events will be late, which is better than running out of memory.
      long second = Places.second(requireNonNull(first(Long.MAX_VALUE)).reader().nextPlace());
      marks.cleared =
          Math.max(marks.cleared, Math.min(reached, Places.of(Instant.ofEpochSecond(second + 1))));
    }
    return marks.cleared;
  }

  /** Tells whether all senders have paused, and every event has come. */
  boolean isPaused() {
    return cleared() == reached
        && recent.values().stream()
            .allMatch(sender -> sender.label.readiness() == ParcelHeader.Readiness.PAUSED);
  }

  /** Tells whether a parcel has come for a second long closed, since the last {@link #caughtUp}. */
  boolean hasStragglers() {
    return marks.stragglers;
  }

  void caughtUp() {
    marks.stragglers = false;
  }

  long bytes() {
    return bytes;
  }

  /** Tells whether an event is waiting that is not past the place. */
  boolean has(long limit) {
    return first(limit) != null;
  }

  /**
   * Removes and returns the first event, if it is not past the place. A failure costs its parcel.
   */
  ParcelReader.@Nullable Item take(long limit) throws IOException {
    Waiting first = first(limit);
    if (first == null) {
      return null;
    }
    try {
      return first.reader().next();
    } finally {
      countGiven(first);
    }
  }

  private @Nullable Waiting first(long limit) {
    Waiting first = null;
    for (Deque<Waiting> queue : queues.values()) {
      Waiting head = queue.element();
      if (first == null || head.reader().nextPlace() < first.reader().nextPlace()) {
        first = head;
      }
    }
    return first != null && first.reader().nextPlace() <= limit ? first : null;
  }

  private void countGiven(Waiting parcel) {
    long id = parcel.reader().label().sender();
    Sender sender = senders.edit(id, _ -> new Sender());
    sender.given++;
    if (!parcel.reader().hasNext()) {
      sender.given = 0;
      bytes -= parcel.bytes();
      parcels.remove(parcel.key());
      Deque<Waiting> queue = requireNonNull(queues.get(id));
      queue.remove();
      if (queue.isEmpty()) {
        queues.remove(id);
      }
    }
  }

  private boolean isAwaited(Sender sender) {
    return expected > 0
        || (sender.label.readiness() == ParcelHeader.Readiness.AWAITED
            && marks.clock - sender.heard <= WAIT_MILLIS);
  }

  private void note(long id, Sender sender) {
    recent.put(id, sender);
    reached = Math.max(reached, sender.label.reached());
  }

  private void queue(Waiting parcel) {
    bytes += parcel.bytes();
    queues.computeIfAbsent(parcel.reader().label().sender(), id -> new ArrayDeque<>()).add(parcel);
  }

  private void restore(long key, byte[] message) {
    try {
      ParcelReader reader = new ParcelReader(message, codec);
      long id = reader.label().sender();
      int given = queues.containsKey(id) ? 0 : senders.edit(id, _ -> new Sender()).given;
      for (int i = 0; i < given; i++) {
        reader.next();
      }
      queue(new Waiting(key, message.length, reader));
    } catch (IOException e) {
      throw UserError.cannot("read a waiting parcel in the cluster's state", e);
    }
  }
}
