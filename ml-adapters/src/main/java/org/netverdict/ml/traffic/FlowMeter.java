package org.netverdict.ml.traffic;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.state.State;

/**
 * Folds flows into conversations, and measures the callers that have changed. What has grown by an
 * eighth is measured in the same step, and a smaller change within half a minute.
 */
final class FlowMeter {
  private static final long REVIEW_SECONDS = 30;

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
  private final OrientedFlow record = new OrientedFlow();
  private final List<Caller> queued = new ArrayList<>();
  private final TreeMap<Long, List<Caller>> byDue = new TreeMap<>();
  private @Nullable Floors floors;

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
    Flow flow = record.flow;
    for (int i = 0; i < batch.size(); i++) {
      Caller caller =
          record.read(batch, i, exportedMillis, callers)
              ? callers.obtain(flow.sourceHigh, flow.sourceLow, second)
              : null;
      if (caller != null) {
        fold(caller, least, late);
      }
    }
    if (callers.keepBounds()) {
      queued.removeIf(caller -> caller.dropped);
      byDue.values().forEach(due -> due.removeIf(caller -> caller.dropped));
    }
  }

  private void fold(Caller caller, Floors least, long late) {
    Flow flow = record.flow;
    ConversationTable table = caller.table;
    int row = callers.row(caller, record);
    int gained = caller.fold(row, record);
    boolean toHome = table.has(row, ConversationTable.TO_HOME);
    if (flow.reversePackets > 0 && table.has(row, ConversationTable.CALLED)) {
      replies.seen[Replies.way(caller.home, toHome)] = true;
    }
    if (toHome && gained != 0 && isAccepted(table, row)) {
      noteService(late);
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
    if (!table.has(row, ConversationTable.PENDING) && (listed || least.areReachedBy(table, row))) {
      caller.pend(row);
    }
    queue(caller, late);
  }

  private static boolean isAccepted(ConversationTable table, int row) {
    return table.protocol(row) == Flow.TCP
        && table.has(row, ConversationTable.OPENED)
        && table.has(row, ConversationTable.ANSWERED)
        && !Ports.isEphemeral(table.port(row));
  }

  private void noteService(long late) {
    Flow flow = record.flow;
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

  private void review(Caller caller, boolean whole, Step step, Consumer<Fact> findings) {
    Floors least = floors(step);
    caller.queued = false;
    boolean left = conversations.measure(caller, whole, step, findings);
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
