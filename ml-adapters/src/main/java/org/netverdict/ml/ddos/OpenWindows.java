package org.netverdict.ml.ddos;

import java.util.TreeMap;

/** The windows of a watched target to which flows may yet add. */
final class OpenWindows {
  final TreeMap<Long, FlowWindow> windows = new TreeMap<>();
  long longestFlowSeconds;

  private long merged;

  /** Notes the longest of a step's flows, which tells how long the exporter holds a flow back. */
  void addLongestFlow(long millis, long second) {
    boolean stale = Math.abs(second - merged) > 2 * longestFlowSeconds + 60;
    longestFlowSeconds =
        Math.min(
            (long) PartialWindows.MOST_WINDOWS_OF_A_FLOW * FlowWindow.SECONDS,
            Math.max(stale ? 0 : longestFlowSeconds, millis / 1000));
    merged = second;
  }
}
