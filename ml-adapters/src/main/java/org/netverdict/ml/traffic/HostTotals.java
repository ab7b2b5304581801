package org.netverdict.ml.traffic;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.HostTraffic;

/** Sums up a home host's conversations of an hour. */
final class HostTotals {
  private static final long HOUR_MILLIS = 3_600_000;
  private static final int NAMED = 5;

  private final Site site;

  HostTotals(Site site) {
    this.site = site;
  }

  void measure(Caller host, Step step, Consumer<Fact> findings) {
    host.changed = false;
    host.newRows = 0;
    ConversationTable table = host.table;
    long until = host.recentMillis;
    long since = until - HOUR_MILLIS;
    int[] rows =
        IntStream.range(0, table.size())
            .filter(row -> table.last(row) > since && table.first(row) <= until + HOUR_MILLIS / 12)
            .filter(row -> table.has(row, ConversationTable.CALLED))
            .toArray();
    int[] mail = Arrays.stream(rows).filter(host::isMail).toArray();
    int mailServers = peers(table, mail, _ -> true);
    HostHistory history = host.history();
    int day = (int) (until / HostHistory.DAY_MILLIS);
    HostTraffic traffic =
        new HostTraffic(
            host.stamp(step),
            host.address(),
            site.roleOf(host.address()),
            peers(table, rows, _ -> true),
            distinct(Arrays.stream(rows).mapToLong(table::port).filter(port -> port >= 0)),
            rows.length,
            (int) Arrays.stream(rows).map(table::marks).filter(ConversationTable::isFailed).count(),
            mailServers,
            mailServers - peers(table, mail, row -> !ConversationTable.isFailed(table.marks(row))),
            peers(table, mail, row -> Ports.isSubmission(table.port(row))),
            history.sentOn(day),
            history.usualBefore(day),
            history.servicesSince(Long.MIN_VALUE),
            history.servicesSince(Math.max(since, host.firstMillis + HostHistory.DAY_MILLIS)),
            Arrays.stream(mail).mapToObj(table::destination).distinct().limit(NAMED).toList());
    if (step.rules().wants(traffic)) {
      findings.accept(traffic);
    }
  }

  private static int peers(ConversationTable table, int[] rows, IntPredicate chosen) {
    return distinct(
        Arrays.stream(rows)
            .filter(chosen)
            .mapToLong(row -> Hashes.of(table.high(row), table.low(row))));
  }

  private static int distinct(LongStream values) {
    long[] sorted = values.sorted().toArray();
    return (int)
        IntStream.range(0, sorted.length).filter(i -> i == 0 || sorted[i] != sorted[i - 1]).count();
  }
}
