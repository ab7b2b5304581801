package org.netverdict.routes.service;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Turns growing counts into rates over the last ten seconds or so. */
final class Rates {
  private static final long SPAN_MILLIS = 10_000;
  private static final long STEP_MILLIS = 1000;

  private record Sample(long millis, long count) {}

  private final Map<String, Deque<Sample>> samples = new HashMap<>();

  double perSecond(String name, long count, long millis) {
    Deque<Sample> recent = samples.computeIfAbsent(name, _ -> new ArrayDeque<>());
    if (recent.isEmpty() || Math.abs(millis - recent.getLast().millis()) >= STEP_MILLIS) {
      recent.addLast(new Sample(millis, count));
    }
    while (Math.abs(millis - recent.getFirst().millis()) > SPAN_MILLIS) {
      recent.removeFirst();
    }
    Sample oldest = recent.getFirst();
    return (count - oldest.count()) * 1000.0 / Math.max(STEP_MILLIS, millis - oldest.millis());
  }
}
