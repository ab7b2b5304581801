package org.netverdict.ml.traffic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Flow;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.FanOut;

/**
 * Groups a source's failed conversations by destination and by port, and finds their worst hour.
 */
final class FanOuts {
  private static final long HOUR_MILLIS = 3_600_000;
  private static final int ROW_BITS = 16;
  private static final int NAMED = 5;

  /** A target that got more was being flooded or called again and again, not probed. */
  private static final int MOST_PACKETS = 24;

  /** Of each kind, the rules see only a source's widest groups. */
  private static final int MOST_SHOWN = 3;

  private final Site site;
  private final FlowMeter.Replies replies;
  private final OutsideScanners scanners;

  FanOuts(Site site, FlowMeter.Replies replies, OutsideScanners scanners) {
    this.site = site;
    this.replies = replies;
    this.scanners = scanners;
  }

  /**
   * Gives the groups that have a new failure.
   *
   * @param timed whether time has passed, so that answers awaited now are overdue at the next call
   */
  void measure(Caller caller, boolean timed, Floors floors, Step step, Consumer<Fact> findings) {
    ConversationTable table = caller.table;
    int[] settled =
        IntStream.range(0, table.size())
            .filter(row -> step.isLast() || !isAwaiting(table, row))
            .filter(row -> isProbe(table, row) || table.has(row, ConversationTable.ANSWERED))
            .toArray();
    for (boolean acrossPorts : List.of(true, false)) {
      List<FanOut> found = new ArrayList<>();
      for (int[] group : groups(table, settled, acrossPorts, floors.failedTargets)) {
        FanOut fanOut = describe(caller, group, settled, acrossPorts, step);
        if (fanOut != null && step.rules().wants(fanOut)) {
          found.add(fanOut);
        }
      }
      found.stream()
          .sorted(
              Comparator.comparingInt(FanOut::failedTargets)
                  .reversed()
                  .thenComparing(fanOut -> fanOut.related().getFirst())
                  .thenComparingInt(FanOut::port))
          .limit(MOST_SHOWN)
          .forEach(fanOut -> {
            if (!caller.home && fanOut.inward()) {
              scanners.add(caller, fanOut, step);
            }
            findings.accept(fanOut);
          });
    }
    caller.newFailures = 0;
    for (int row = 0; row < table.size(); row++) {
      if (isAwaiting(table, row) && !step.isLast()) {
        caller.newFailures = 1;
        table.unmark(row, timed ? ConversationTable.AWAITING : 0);
      } else {
        table.unmark(row, ConversationTable.NEWLY_FAILED | ConversationTable.AWAITING);
      }
    }
  }

  private static boolean isAwaiting(ConversationTable table, int row) {
    return table.has(row, ConversationTable.AWAITING) && isProbe(table, row);
  }

  private static boolean isProbe(ConversationTable table, int row) {
    return ConversationTable.isFailed(table.marks(row))
        && (table.packets(row) <= MOST_PACKETS || table.has(row, ConversationTable.SAMPLED));
  }

  /** Returns the rows of each destination or port that has enough probes. */
  private static List<int[]> groups(
      ConversationTable table, int[] rows, boolean acrossPorts, double least) {
    // Packets left over from finished connections go to many hosts, but not to many ports of one.
    long[] keyed =
        Arrays.stream(rows)
            .filter(row ->
                acrossPorts || !isProbe(table, row) || table.has(row, ConversationTable.OPENED))
            .mapToLong(row -> key(table, row, acrossPorts) << ROW_BITS | row)
            .sorted()
            .toArray();
    List<int[]> groups = new ArrayList<>();
    int from = 0;
    int probes = 0;
    for (int i = 0; i < keyed.length; i++) {
      probes += isProbe(table, (char) keyed[i]) ? 1 : 0;
      if (i + 1 == keyed.length || keyed[i + 1] >> ROW_BITS != keyed[i] >> ROW_BITS) {
        if (probes >= least) {
          groups.add(Arrays.stream(keyed, from, i + 1).mapToInt(key -> (char) key).toArray());
        }
        from = i + 1;
        probes = 0;
      }
    }
    return groups;
  }

  private static long key(ConversationTable table, int row, boolean acrossPorts) {
    return acrossPorts
        ? Hashes.of(table.high(row) + table.protocol(row), table.low(row))
        : 2L * table.service(row) + (table.has(row, ConversationTable.TO_HOME) ? 1 : 0);
  }

  private @Nullable FanOut describe(
      Caller caller, int[] group, int[] all, boolean acrossPorts, Step step) {
    ConversationTable table = caller.table;
    int[] probes = worstHour(table, group);
    if (probes.length == 0) {
      return null;
    }
    int one = probes[0];
    long since = Arrays.stream(probes).mapToLong(table::first).min().orElseThrow();
    long until = table.last(probes[probes.length - 1]);
    // What answered is counted over the whole hour, however brief the failures were.
    IntPredicate meanwhile =
        row -> table.last(row) >= until - HOUR_MILLIS && table.first(row) <= until;
    boolean inward = table.has(one, ConversationTable.TO_HOME);
    long failedInAll =
        Arrays.stream(all)
            .filter(meanwhile)
            .filter(
                row -> isProbe(table, row) && table.has(row, ConversationTable.TO_HOME) == inward)
            .count();
    return new FanOut(
        caller.stamp(step),
        caller.address(),
        caller.home,
        site.roleOf(caller.address()),
        acrossPorts,
        acrossPorts ? -1 : table.port(one),
        Flow.transport(table.protocol(one)),
        inward,
        probes.length,
        (int) Arrays.stream(group).filter(meanwhile).filter(row -> !isProbe(table, row)).count(),
        (until - since) / 1e3,
        (double) probes.length / failedInAll,
        (int) Arrays.stream(probes).map(table::port).filter(Ports::isWellKnown).count(),
        (int) Arrays.stream(probes).map(table::sourcePort).distinct().count(),
        replies.seen[FlowMeter.Replies.way(caller.home, inward)],
        caller.home || !inward ? 0 : scanners.before(caller, step),
        Arrays.stream(probes).mapToObj(table::destination).distinct().limit(NAMED).toList());
  }

  /** Returns, in time order, the probes of the hour that has most of them and a new one. */
  private static int[] worstHour(ConversationTable table, int[] group) {
    int[] rows =
        Arrays.stream(group)
            .filter(row -> isProbe(table, row))
            .mapToLong(row -> table.last(row) << ROW_BITS | row)
            .sorted()
            .mapToInt(key -> (char) key)
            .toArray();
    int bestFrom = 0;
    int bestTo = 0;
    int from = 0;
    int latestNew = -1;
    for (int i = 0; i < rows.length; i++) {
      while (table.last(rows[i]) - table.last(rows[from]) > HOUR_MILLIS) {
        from++;
      }
      latestNew = table.has(rows[i], ConversationTable.NEWLY_FAILED) ? i : latestNew;
      if (latestNew >= from && i + 1 - from > bestTo - bestFrom) {
        bestFrom = from;
        bestTo = i + 1;
      }
    }
    return Arrays.copyOfRange(rows, bestFrom, bestTo);
  }
}
