package org.netverdict.ml.traffic;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.state.State;

/**
 * Folds flows into conversations, and measures the callers that have changed. What has grown by a
 * quarter is measured in the same step, and a smaller change within half a minute.
 */
final class FlowMeter {
  private static final long REVIEW_SECONDS = 30;
  private static final int GROUP = 32;

  /** Whether a reply has been seen, by whether the source and the destination are at home. */
  static final class Replies {
    final boolean[] seen = new boolean[4];

    static int way(boolean fromHome, boolean toHome) {
      return (fromHome ? 2 : 0) + (toHome ? 1 : 0);
    }
  }

  private final Callers callers;
  private final Replies replies;
  private final Conversations conversations;
  private final FanOuts fanOuts;
  private final HostTotals hostTotals;
  private final OutsideScanners scanners;
  private final OrientedFlow[] group =
      Stream.generate(OrientedFlow::new).limit(GROUP).toArray(OrientedFlow[]::new);
  private final @Nullable Caller[] owners = new Caller[GROUP];
  private final int[] rows = new int[GROUP];
  private final List<Caller> queued = new ArrayList<>();
  private final TreeMap<Long, List<Caller>> byDue = new TreeMap<>();
  private @Nullable Floors floors;
  private int grouped;

  /** Takes what is read only to fetch it, so that the compiler cannot leave the reads out. */
  long fetched;

  FlowMeter(Site site, State state) {
    callers = new Callers(site, state);
    replies = state.single("replies", 1, Replies.class, Replies::new);
    scanners = state.single("scanners", 1, OutsideScanners.class, OutsideScanners::new);
    conversations = new Conversations(site, new Popularity(callers));
    fanOuts = new FanOuts(site, replies, scanners);
    hostTotals = new HostTotals(site);
    callers.all().filter(caller -> caller.queued).forEach(queued::add);
    callers.all().filter(caller -> caller.due != Caller.NEVER).forEach(this::schedule);
  }

  void fold(FlowBatch batch, Step step) {
    Floors least = floors(step);
    long now = step.second();
    long exportedMillis = batch.time().toEpochMilli();
    long second = batch.time().getEpochSecond();
    long late = second < now ? second : Caller.NEVER;
    for (int i = 0; i < batch.size(); i++) {
      OrientedFlow record = group[grouped];
      if (record.read(batch, i)) {
        if (record.isAmbiguous()) {
          int at = grouped;
          foldGroup(least, second, late);
          group[at] = group[0];
          group[0] = record;
        }
        record.orient(exportedMillis, callers);
        if (++grouped == GROUP) {
          foldGroup(least, second, late);
        }
      }
    }
    foldGroup(least, second, late);
    if (callers.keepBounds()) {
      queued.removeIf(caller -> caller.dropped);
      byDue.values().forEach(due -> due.removeIf(caller -> caller.dropped));
    }
  }

  /**
   * A record needs several reads from memory, each waiting for the last. Made for all records of a
   * group in turn, those waits overlap, which halves the cost of a flow.
   */
  private void foldGroup(Floors least, long second, long late) {
    for (int i = 0; i < grouped; i++) {
      owners[i] = callers.likeliest(group[i].flow.sourceHigh, group[i].flow.sourceLow);
    }
    for (int i = 0; i < grouped; i++) {
      Caller owner = owners[i];
      fetched += owner == null ? 0 : owner.low + owner.due + owner.table.fetchHeads();
    }
    for (int i = 0; i < grouped; i++) {
      Caller owner = owners[i];
      rows[i] = owner == null ? -1 : owner.table.likeliestRow(group[i].flow);
    }
    for (int i = 0; i < grouped; i++) {
      Caller owner = owners[i];
      fetched += owner == null ? 0 : owner.table.fetchRow(rows[i]);
    }
    for (int i = 0; i < grouped; i++) {
      Caller owner = owners[i];
      fetched += owner == null ? 0 : owner.table.fetchDetail(rows[i]);
    }
    for (int i = 0; i < grouped; i++) {
      Caller caller = callers.obtain(group[i].flow.sourceHigh, group[i].flow.sourceLow, second);
      if (caller != null) {
        fold(caller, group[i], least, late);
      }
    }
    grouped = 0;
  }

  private void fold(Caller caller, OrientedFlow record, Floors least, long late) {
    Flow flow = record.flow;
    ConversationTable table = caller.table;
    int row = callers.row(caller, record);
    int gained = caller.fold(row, record);
    boolean toHome = table.has(row, ConversationTable.TO_HOME);
    if (table.bytesIn(row) > 0 && table.has(row, ConversationTable.CALLED) && !flow.undivided) {
      replies.seen[Replies.way(caller.home, toHome)] = true;
    }
    if (toHome && gained != 0 && isAccepted(table, row)) {
      noteService(flow, late);
    }
    boolean listed =
        caller.home != toHome
            && !least.threats.isEmpty()
            && (caller.home
                    ? least.threats.listing(flow.destinationHigh, flow.destinationLow)
                    : least.threats.listing(flow.sourceHigh, flow.sourceLow))
                != null;
    if (listed) {
      table.mark(row, ConversationTable.LISTED);
    }
    if (listed || least.areReachedBy(table, row)) {
      caller.pend(row, table.hasGrown(row));
    }
    queue(caller, late);
  }

  private static boolean isAccepted(ConversationTable table, int row) {
    return table.protocol(row) == Flow.TCP
        && (table.has(row, ConversationTable.OPENED) || Ports.isService(table.port(row)))
        && table.has(row, ConversationTable.ANSWERED)
        && !Ports.isEphemeral(table.port(row));
  }

  private void noteService(Flow flow, long late) {
    Caller server = callers.obtain(flow.destinationHigh, flow.destinationLow, 0);
    if (server != null && server.history().offered(flow.destinationPort, flow.startMillis)) {
      server.answered = true;
      server.newRows++;
      server.touch(flow);
      queue(server, late);
    }
  }

  private void queue(Caller caller, long late) {
    caller.lateSecond = late;
    if (!caller.queued) {
      caller.queued = true;
      queued.add(caller);
    }
    callers.edited(caller);
  }

  void measure(Step step, Consumer<Fact> findings) {
    scanners.closeDay(step, findings);
    while (!byDue.isEmpty() && (step.isLast() || byDue.firstKey() <= step.second())) {
      for (Caller caller : byDue.pollFirstEntry().getValue()) {
        caller.due = Caller.NEVER;
        review(caller, true, step, findings);
      }
    }
    for (Caller caller : queued) {
      if (caller.queued) {
        review(caller, step.isLast(), step, findings);
      }
    }
    queued.clear();
    if (step.isLast()) {
      scanners.close(step, findings);
    }
  }

  private void review(Caller caller, boolean whole, Step step, Consumer<Fact> found) {
    Consumer<Fact> findings =
        found.andThen(finding -> caller.foundSecond = finding.time().getEpochSecond());
    Floors least = floors(step);
    caller.queued = false;
    conversations.measure(caller, whole, step, findings);
    boolean left = caller.hasChangedRows;
    if (caller.newFailures > 0 && caller.failedRows >= least.failedTargets) {
      if (whole || 8L * caller.newFailures >= caller.failedRows) {
        fanOuts.measure(caller, whole, least, step, findings);
      }
      left |= caller.newFailures > 0;
    }
    if (caller.home && caller.changed && least.areReachedBy(caller)) {
      if (whole || 4L * caller.newRows >= caller.table.size()) {
        hostTotals.measure(caller, step, findings);
      }
      left |= caller.changed;
    }
    if (left && caller.due == Caller.NEVER) {
      caller.due = step.second() + REVIEW_SECONDS;
      schedule(caller);
    }
    callers.edited(caller);
  }

  private void schedule(Caller caller) {
    byDue.computeIfAbsent(caller.due, _ -> new ArrayList<>()).add(caller);
  }

  long nextDue() {
    return Math.min(scanners.nextDue(), byDue.isEmpty() ? Long.MAX_VALUE : byDue.firstKey());
  }

  @SuppressWarnings("ReferenceEquality")
  private Floors floors(Step step) {
    if (floors == null || floors.rules != step.rules()) {
      floors = new Floors(step.rules());
    }
    return floors;
  }
}
