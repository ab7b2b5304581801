package org.netverdict.ml.scan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.PortRange;
import org.netverdict.core.event.PortRange.Response;

/**
 * What came back from one terminal, counted.
 *
 * @param answered whether the terminal itself answered, and not a router for it
 * @param probes the probes that a reachable terminal without a firewall always answers
 * @param silent how many of those got nothing
 */
public record ProbeCounts(
    boolean answered, int probes, int silent, int rejected, int silentUdp, int closedUdp) {
  // Nmap keeps no sender for folded ports, so these never prove that a host is there.
  private static final Set<String> FROM_ROUTERS =
      Set.of(
          "host-unreach",
          "net-unreach",
          "dest-unreach",
          "no-route",
          "reject-route",
          "beyond-scope",
          "time-exceeded");
  private static final int LONGEST_LIST = 30;

  static ProbeCounts of(HostScan scan) {
    HostScan.Timing timing = scan.timing();
    if (timing.sent() >= 0) {
      return new ProbeCounts(
          timing.answered() > 0, timing.sent(), timing.sent() - timing.answered(), 0, 0, 0);
    }
    boolean answered =
        scan.status() == HostScan.Status.UP
            || (scan.status() == HostScan.Status.TIMED_OUT && !Double.isNaN(timing.meanMs()))
            || scan.ports().stream()
                .anyMatch(range ->
                    !isSilent(range)
                        && !range.fromPath()
                        && !FROM_ROUTERS.contains(range.reason()));
    int probes = 0;
    int silent = 0;
    int rejected = 0;
    int silentUdp = 0;
    int closedUdp = 0;
    for (PortRange range : scan.complete() ? scan.ports() : List.<PortRange>of()) {
      if (isUdp(range)) {
        silentUdp += range.response() == Response.SILENT ? range.count() : 0;
        closedUdp += range.response() == Response.CLOSED ? range.count() : 0;
      } else {
        probes += range.count();
      }
      if (range.state().equals("filtered")) {
        silent += isSilent(range) ? range.count() : 0;
        rejected +=
            !isSilent(range) && (answered || !FROM_ROUTERS.contains(range.reason()))
                ? range.count()
                : 0;
      }
    }
    return new ProbeCounts(answered, probes, silent, rejected, silentUdp, closedUdp);
  }

  /** Silence in UDP, FIN, NULL and Xmas scans is "open|filtered" instead, and proves nothing. */
  static boolean isDropped(PortRange range) {
    return isSilent(range) && range.state().equals("filtered");
  }

  /** The ports that gave no ordinary answer, by Nmap's reason, as in "tcp/20-25,80 udp/53". */
  static Map<String, String> portsByCause(HostScan scan) {
    Map<String, List<PortRange>> byCause = new TreeMap<>();
    for (PortRange range : scan.ports()) {
      if (isSilent(range) || isRejected(range)) {
        String cause = range.state().equals("filtered") ? range.reason() : "open-or-filtered";
        byCause.computeIfAbsent(cause, _ -> new ArrayList<>()).add(range);
      }
    }
    if (byCause.isEmpty()) {
      return Map.of();
    }
    Map<String, String> lists = new TreeMap<>();
    byCause.forEach((cause, ranges) -> lists.put(cause.replace('-', '_'), list(ranges)));
    return Collections.unmodifiableMap(lists);
  }

  private static String list(List<PortRange> ranges) {
    StringBuilder text = new StringBuilder();
    String protocol = null;
    for (PortRange range : ranges.subList(0, Math.min(LONGEST_LIST, ranges.size()))) {
      text.append(range.protocol().equals(protocol) ? "," : " " + range.protocol() + "/");
      protocol = range.protocol();
      if (range.first() < 0) {
        text.append(range.count()).append(" unnumbered");
      } else if (range.count() == 1) {
        text.append(range.first());
      } else {
        text.append(range.first()).append('-').append(range.first() + range.count() - 1);
      }
    }
    return text.append(ranges.size() > LONGEST_LIST ? ",..." : "").substring(1);
  }

  private static boolean isRejected(PortRange range) {
    return !isSilent(range) && range.state().equals("filtered");
  }

  private static boolean isSilent(PortRange range) {
    return range.reason().equals("no-response");
  }

  private static boolean isUdp(PortRange range) {
    return range.protocol().equals("udp");
  }
}
