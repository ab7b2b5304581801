package org.netverdict.ml.ddos;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.netverdict.core.event.Flow;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * A few examples of the flows that each busy or home host usually gets, against which a flood's
 * filter is tried. A host has two places to choose from, and goes without if both are in use.
 */
final class UsualFlows {
  /**
   * One example.
   *
   * @param settled whether it was answered or part of a connection
   * @param second when it ended, to ten seconds
   */
  record Example(
      int protocol, int sourcePort, int destinationPort, int bytes, boolean settled, long second) {}

  private static final int PLACES = 1 << 16;
  private static final int KEPT = 24;
  private static final int STALE_SECONDS = 3600;
  private static final int TICK_SECONDS = 10;
  private static final int TICKS = 1 << 12;

  // What precedes a host's examples.
  private static final int OWNER = 0;
  private static final int SECOND = 1;
  private static final int HEADER = 2;

  private final Store<Integer, long[]> places;

  UsualFlows(State state) {
    places =
        state.store(
            new StoreSpec<>("usual-flows", 1, Integer.class, long[].class), PLACES, (_, _) -> true);
  }

  void add(MeasuredFlow measured, long second) {
    Flow flow = measured.flow;
    long owner = FloodTarget.hash(flow.destinationHigh, flow.destinationLow);
    int place = placeOf(owner, second);
    if (place < 0) {
      return;
    }
    long[] before = examplesAt(place, owner);
    int kept = Math.min(KEPT - 1, before.length);
    long[] next = new long[HEADER + kept + 1];
    next[OWNER] = owner;
    next[SECOND] = second;
    System.arraycopy(before, before.length - kept, next, HEADER, kept);
    next[HEADER + kept] =
        (flow.sourcePort + 1L) << 47
            | (flow.destinationPort + 1L) << 30
            | (flow.protocol & 0xffL) << 22
            | Math.min(511, Math.round(measured.packetBytes() / 4)) << 13
            | (measured.kind == null || measured.kind == FloodKind.ANSWERED ? TICKS : 0)
            | Math.floorMod(measured.endMillis / 1000 / TICK_SECONDS, TICKS);
    places.put(place, next);
  }

  /** Returns a host's examples, packed for {@link #unpack}. */
  long[] of(FloodTarget host, long second) {
    long owner = FloodTarget.hash(host.high(), host.low());
    return examplesAt(placeOf(owner, second), owner);
  }

  /** Reads examples, each as of the last time before this second that its short stamp can mean. */
  static List<Example> unpack(long[] packed, long second) {
    long now = second / TICK_SECONDS + 1;
    return LongStream.of(packed)
        .mapToObj(bits ->
            new Example(
                (int) (bits >> 22 & 0xff),
                (int) (bits >>> 47) - 1,
                (int) (bits >> 30 & 0x1ffff) - 1,
                4 * (int) (bits >> 13 & 511),
                (bits & TICKS) != 0,
                TICK_SECONDS * (now - (now - bits & TICKS - 1))))
        .toList();
  }

  private long[] examplesAt(int place, long owner) {
    long[] found = places.get(place);
    return found == null || found[OWNER] != owner
        ? new long[0]
        : Arrays.copyOfRange(found, HEADER, found.length);
  }

  /** Returns the owner's place, else a free one, else -1. */
  private int placeOf(long owner, long second) {
    int free = -1;
    for (int shift = 0; shift <= 32; shift += 32) {
      int place = (int) (owner >>> shift) & (PLACES - 1);
      long[] found = places.get(place);
      if (found != null && found[OWNER] == owner) {
        return place;
      }
      if (found == null || Math.abs(second - found[SECOND]) > STALE_SECONDS) {
        free = place;
      }
    }
    return free;
  }
}
