package org.netverdict.ml.ddos;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;

/**
 * A few of many flows, chosen in proportion to their packets by priority sampling (Duffield, Lund
 * and Thorup). Any share of the traffic can be estimated from it. The choice depends on the flows
 * alone, not on their order, and samples merge without loss.
 */
final class FlowSample {
  private static final int WIDTH = 6;
  private static final int SOURCE_HIGH = 0;
  private static final int SOURCE_LOW = 1;
  private static final int TARGET_LOW = 2;
  private static final int HEADER = 3;
  private static final int WEIGHT = 4;
  private static final int SHAPE = 5;
  private static final int MARKS = 0x1fff;

  private long[] cells = {};
  private int size;

  /** The highest priority of a flow that was left out. */
  private float threshold;

  /** Of the home hosts' flows that were left out, for naming each that sends much. */
  private @Nullable HeavyHitters leftOutFromHome;

  /**
   * Offers a flow's part in a window.
   *
   * @param chance a hash that is the same for the same flow
   * @param room how many flows the sample is to keep
   */
  void offer(
      MeasuredFlow measured, int marks, float packets, int from, int to, long chance, int room) {
    Flow flow = measured.flow;
    float priority = priority(packets, chance);
    if (priority <= threshold) {
      leaveOut(marks, flow.sourceHigh, flow.sourceLow, packets);
      return;
    }
    int at = append();
    cells[at + SOURCE_HIGH] = flow.sourceHigh;
    cells[at + SOURCE_LOW] = flow.sourceLow;
    cells[at + TARGET_LOW] = flow.destinationLow;
    cells[at + HEADER] =
        (flow.sourcePort + 1L) << 47
            | (flow.destinationPort + 1L) << 30
            | (flow.protocol & 0xffL) << 22
            | (measured.detail() + 1L & 0x1ff) << 13
            | marks;
    cells[at + WEIGHT] = weights(packets, priority);
    cells[at + SHAPE] =
        Math.min(0xffff, Math.round(measured.packetBytes())) << 32 | from << 16 | to;
    if (size >= 2 * room) {
      thin(room);
    }
  }

  void merge(FlowSample other, int room) {
    for (int from = 0; from < other.size * WIDTH; from += WIDTH) {
      int at = append();
      System.arraycopy(other.cells, from, cells, at, WIDTH);
    }
    threshold = Math.max(threshold, other.threshold);
    if (other.leftOutFromHome != null) {
      leftOutFromHome().merge(other.leftOutFromHome);
    }
    thin(room);
  }

  /** Keeps no more than so many flows. */
  void thin(int room) {
    if (size > room) {
      float[] priorities = new float[size];
      for (int i = 0; i < size; i++) {
        priorities[i] = priorityAt(i * WIDTH);
      }
      Arrays.sort(priorities);
      // Copies of one flow have one priority, and must not all go at once.
      threshold =
          Math.max(
              threshold,
              Math.min(priorities[size - room - 1], Math.nextDown(priorities[size - 1])));
    }
    int kept = 0;
    for (int at = 0; at < size * WIDTH; at += WIDTH) {
      if (priorityAt(at) > threshold && kept < room) {
        System.arraycopy(cells, at, cells, kept++ * WIDTH, WIDTH);
      } else {
        leaveOut(
            (int) cells[at + HEADER],
            cells[at + SOURCE_HIGH],
            cells[at + SOURCE_LOW],
            packetsAt(at));
      }
    }
    size = kept;
  }

  /** Thins it and frees the room, for a window that is kept but is of little interest. */
  void shrink(int room) {
    thin(room);
    leftOutFromHome = null;
    cells = Arrays.copyOf(cells, size * WIDTH);
  }

  /** Adds the marks that a function gives for each flow. */
  void mark(ToIntFunction<SampledFlow> marks) {
    for (int i = 0; i < size; i++) {
      cells[i * WIDTH + HEADER] |= marks.applyAsInt(flow(i * WIDTH));
    }
  }

  /** Removes the flows that have a mark, and returns them as a sample of their own. */
  FlowSample split(int mark) {
    FlowSample marked = new FlowSample();
    marked.threshold = threshold;
    int kept = 0;
    for (int from = 0; from < size * WIDTH; from += WIDTH) {
      if ((cells[from + HEADER] & mark) != 0) {
        int at = marked.append();
        System.arraycopy(cells, from, marked.cells, at, WIDTH);
      } else {
        System.arraycopy(cells, from, cells, kept++ * WIDTH, WIDTH);
      }
    }
    size = kept;
    return marked;
  }

  boolean isEmpty() {
    return size == 0;
  }

  /** Tells whether no flow has been left out. */
  boolean isComplete() {
    return threshold == 0;
  }

  /** Returns the flows, in an order that does not depend on that of their arrival. */
  List<SampledFlow> flows() {
    return IntStream.range(0, size)
        .mapToObj(i -> i * WIDTH)
        .sorted(Comparator.comparingLong(at -> cells[at + WEIGHT]))
        .map(this::flow)
        .toList();
  }

  double weight() {
    double sum = 0;
    for (int at = 0; at < size * WIDTH; at += WIDTH) {
      sum += Math.max(packetsAt(at), threshold);
    }
    return sum;
  }

  /** Returns at least how many packets of each heavy home host were left out. */
  Map<Address, Double> leftOutByHomeHost() {
    return leftOutFromHome == null ? Map.of() : leftOutFromHome.weights();
  }

  private SampledFlow flow(int at) {
    long header = cells[at + HEADER];
    long shape = cells[at + SHAPE];
    return new SampledFlow(
        new Address(cells[at + SOURCE_HIGH], cells[at + SOURCE_LOW]),
        cells[at + TARGET_LOW],
        (int) (header >> 22 & 0xff),
        (int) (header >>> 47) - 1,
        (int) (header >> 30 & 0x1ffff) - 1,
        (int) (header >> 13 & 0x1ff) - 1,
        (int) header & MARKS,
        packetsAt(at),
        Math.max(packetsAt(at), threshold),
        (int) shape >>> 16,
        (int) shape & 0xffff,
        (int) (shape >>> 32));
  }

  private void leaveOut(int marks, long sourceHigh, long sourceLow, float packets) {
    if ((marks & (SampledFlow.FROM_HOME | SampledFlow.ANSWERED)) == SampledFlow.FROM_HOME) {
      leftOutFromHome().add(sourceHigh, sourceLow, packets);
    }
  }

  private HeavyHitters leftOutFromHome() {
    if (leftOutFromHome == null) {
      leftOutFromHome = new HeavyHitters();
    }
    return leftOutFromHome;
  }

  private int append() {
    int at = size++ * WIDTH;
    if (at == cells.length) {
      cells = Arrays.copyOf(cells, Math.max(4 * WIDTH, 2 * at));
    }
    return at;
  }

  private static float priority(float packets, long chance) {
    return packets * (1 << 24) / ((chance >>> 40) + 1);
  }

  private static long weights(float packets, float priority) {
    return (long) Float.floatToRawIntBits(priority) << 32 | Float.floatToRawIntBits(packets);
  }

  private float packetsAt(int at) {
    return Float.intBitsToFloat((int) cells[at + WEIGHT]);
  }

  private float priorityAt(int at) {
    return Float.intBitsToFloat((int) (cells[at + WEIGHT] >>> 32));
  }
}
