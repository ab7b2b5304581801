package org.netverdict.routes.merge;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.netverdict.core.event.Event;
import org.netverdict.core.merge.Feed;
import org.netverdict.core.state.State;

/** Compares one input's times with the wall clock. For the service's thread. */
public final class SensorClock {
  private static final Duration TOLERATED_LEAD = Duration.ofSeconds(5);
  private static final Duration WILD_LEAD = Duration.ofDays(1);
  private static final Duration CLOSE = Duration.ofMinutes(1);
  private static final Duration LONGEST_GAP_IN_A_RUN = Duration.ofHours(1);

  /** Saved, so that time goes on, and incidents end, after a restart with no new event. */
  static final class Reading {
    boolean live;
    Duration lag = Duration.ZERO;
  }

  private final Reading reading;
  private final List<Event> wild = new ArrayList<>();
  private double leadSeconds = Double.NaN;

  SensorClock(State state) {
    reading = state.single("clock", 1, Reading.class, Reading::new);
  }

  /**
   * Notes the newest of some events, and moves any from the future back to the present, where they
   * cannot make the events of other inputs late. Those that no time zone explains are taken out.
   */
  void correct(List<Event> events, Feed.Origin origin, Instant now) {
    Instant newest = newest(events);
    long lead = newest.getEpochSecond() - now.getEpochSecond();
    leadSeconds = leadSeconds > lead ? leadSeconds : (double) lead;
    if (lead > WILD_LEAD.toSeconds()) {
      Predicate<Event> isWild = event -> event.time().isAfter(now.plus(WILD_LEAD));
      events.stream().filter(isWild).forEach(wild::add);
      events.removeIf(isWild);
      newest = newest(events);
    }
    if (events.isEmpty()) {
      return;
    }
    reading.live = newest.isAfter(now.minus(CLOSE));
    reading.lag =
        reading.live && newest.isBefore(now) ? Duration.between(newest, now) : Duration.ZERO;
    if (newest.isAfter(now.plus(TOLERATED_LEAD))) {
      // A datagram was made just now. A stored run of events keeps its spacing.
      moveBack(
          events, origin == Feed.Origin.BEST_EFFORT ? Duration.ZERO : LONGEST_GAP_IN_A_RUN, now);
    }
  }

  /**
   * Returns the events that were taken out, moved back to the time that the others have reached.
   */
  List<Event> takeWild(Supplier<Instant> present) {
    List<Event> events = new ArrayList<>(wild);
    wild.clear();
    if (!events.isEmpty()) {
      moveBack(events, LONGEST_GAP_IN_A_RUN, present.get());
    }
    return events;
  }

  private static Instant newest(List<Event> events) {
    Instant newest = Instant.MIN;
    for (Event event : events) {
      newest = event.time().isAfter(newest) ? event.time() : newest;
    }
    return newest;
  }

  /** Returns what the sensor's clock shows now, if its last event was close to the wall clock. */
  Optional<Instant> time(Instant now) {
    return reading.live ? Optional.of(now.minus(reading.lag)) : Optional.empty();
  }

  /** Returns the most that events were ahead of the wall clock since the last call, or NaN. */
  public double takeLeadSeconds() {
    double lead = leadSeconds;
    leadSeconds = Double.NaN;
    return lead;
  }

  private static void moveBack(List<Event> events, Duration longestGap, Instant now) {
    events.sort(Comparator.comparing(Event::time));
    long present = now.getEpochSecond();
    long later = Long.MAX_VALUE;
    Duration shift = Duration.ZERO;
    for (int i = events.size() - 1; i >= 0; i--) {
      long second = events.get(i).time().getEpochSecond();
      if (second - present <= TOLERATED_LEAD.toSeconds()) {
        break;
      }
      if (later - longestGap.toSeconds() > second) {
        shift = Duration.between(events.get(i).time(), now);
      }
      later = second;
      events.set(i, events.get(i).shifted(shift));
    }
  }
}
