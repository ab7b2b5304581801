package org.netverdict.ml.traffic;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What a home host has sent out of the site each day, and the TCP services that it offers. */
final class HostHistory {
  static final long DAY_MILLIS = 86_400_000;
  private static final int DAYS = 16;
  private static final int BASELINE_DAYS = 14;
  private static final int FEW_DAYS = 4;
  private static final int MOST_SERVICES = 64;

  /** Each slot names its day, so that one wrong date costs at most one slot. */
  private final int[] days = new int[DAYS];

  private final long[] bytes = new long[DAYS];

  /** When each port first accepted a connection. */
  private final TreeMap<Integer, Long> services = new TreeMap<>();

  void sent(int day, long count) {
    int slot = Math.floorMod(day, DAYS);
    bytes[slot] = days[slot] == day ? bytes[slot] + count : count;
    days[slot] = day;
  }

  long sentOn(int day) {
    int slot = Math.floorMod(day, DAYS);
    return days[slot] == day ? bytes[slot] : 0;
  }

  /**
   * Leaves out the busiest day once there are a few, so that one upload does not excuse the next.
   */
  long usualBefore(int day) {
    long[] known =
        IntStream.range(day - BASELINE_DAYS, day)
            .mapToLong(this::sentOn)
            .filter(count -> count > 0)
            .sorted()
            .toArray();
    return known.length == 0 ? 0 : known[known.length - (known.length < FEW_DAYS ? 1 : 2)];
  }

  /** Notes an accepted connection, and tells whether the port is new. The lowest ports are kept. */
  boolean offered(int port, long millis) {
    Long before = services.get(port);
    if (before == null || millis < before) {
      services.put(port, millis);
    }
    if (services.size() > MOST_SERVICES) {
      services.pollLastEntry();
    }
    return before == null && services.containsKey(port);
  }

  List<Integer> servicesSince(long millis) {
    return services.entrySet().stream()
        .filter(service -> service.getValue() >= millis)
        .map(Map.Entry::getKey)
        .toList();
  }

  int weight() {
    return 320 + 80 * services.size();
  }
}
