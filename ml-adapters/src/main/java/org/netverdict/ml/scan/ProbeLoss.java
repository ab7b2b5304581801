package org.netverdict.ml.scan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.netverdict.core.event.PortRange;

/**
 * Estimates which unanswered probes of a cell were lost on the way. A firewall silences the same
 * ports everywhere, runs of ports, well-known ports or nearly all; loss strikes here and there.
 */
final class ProbeLoss {
  private static final Set<Integer> OFTEN_BLOCKED =
      Set.of(
          21, 22, 23, 25, 53, 80, 110, 111, 135, 137, 138, 139, 143, 443, 445, 1433, 3306, 3389,
          5432, 5900, 8080);
  private static final int SHORTEST_RUN = 3;

  private ProbeLoss() {}

  /** The share of probes lost, for each terminal of a cell. A table has no ports. */
  static double[] shares(List<ProbeCounts> answers, IntFunction<List<PortRange>> ports) {
    List<List<Integer>> isolated = new ArrayList<>();
    Map<Integer, Integer> silentOn = new HashMap<>();
    for (int i = 0; i < answers.size(); i++) {
      isolated.add(mayBeLossy(answers.get(i)) ? isolatedSilentPorts(ports.apply(i)) : List.of());
      isolated.get(i).forEach(port -> silentOn.merge(port, 1, Integer::sum));
    }
    List<ProbeCounts> answering = answers.stream().filter(ProbeCounts::answered).toList();
    int half = Math.max(1, answering.size() / 2);
    // A table names no ports, so only one and the same count on most terminals betrays a firewall.
    int[] counts =
        answering.stream().mapToInt(ProbeCounts::silent).filter(count -> count > 0).toArray();
    boolean uniform = counts.length > half && IntStream.of(counts).distinct().count() == 1;

    double[] shares = new double[answers.size()];
    for (int i = 0; i < shares.length; i++) {
      ProbeCounts own = answers.get(i);
      if (!own.answered()) {
        shares[i] = 1;
      } else if (mayBeLossy(own)) {
        long lost =
            ports.apply(i).isEmpty()
                ? (uniform ? 0 : own.silent())
                : isolated.get(i).stream()
                    .filter(port -> silentOn.getOrDefault(port, 0) <= half)
                    .count();
        shares[i] = (double) lost / own.probes();
      }
    }
    return shares;
  }

  private static boolean mayBeLossy(ProbeCounts answers) {
    return answers.answered() && answers.silent() > 0 && answers.silent() * 2 < answers.probes();
  }

  private static List<Integer> isolatedSilentPorts(List<PortRange> all) {
    List<PortRange> ranges =
        all.stream()
            .filter(range -> range.protocol().equals("tcp"))
            .sorted(Comparator.comparingInt(PortRange::first))
            .toList();
    List<Integer> ports = new ArrayList<>();
    for (int start = 0; start < ranges.size(); ) {
      int end = start;
      int length = 0;
      while (end < ranges.size() && ProbeCounts.isDropped(ranges.get(end))) {
        length += ranges.get(end++).count();
      }
      if (length > 0 && length < SHORTEST_RUN) {
        ranges.subList(start, end).stream()
            .flatMapToInt(PortRange::numbers)
            .filter(port -> !OFTEN_BLOCKED.contains(port))
            .forEach(ports::add);
      }
      start = end + 1;
    }
    return ports;
  }
}
