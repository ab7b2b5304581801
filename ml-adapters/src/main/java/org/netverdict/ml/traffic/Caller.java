package org.netverdict.ml.traffic;

import java.time.Instant;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Flow;

/** An address that opens connections or, at home, accepts them, with all that is kept of it. */
final class Caller {
  static final long NEVER = Long.MAX_VALUE;
  private static final int MOST_ROWS = 16_384;
  private static final int MOST_UNCALLED = 4_096;
  private static final int OWN_BYTES = 260;
  private static final long LARGE_BYTES = 1 << 20;
  private static final int[] NO_ROWS = {};

  /** A conversation that has been idle for this long starts anew. A weekly job does not. */
  private static final long IDLE_MILLIS = 8 * HostHistory.DAY_MILLIS;

  final long high;
  final long low;
  final ConversationTable table = new ConversationTable();
  boolean home;
  long firstMillis = Long.MAX_VALUE;

  /** The end of the flow that came last, which need not be the latest. */
  long recentMillis;

  /** The export second of that flow if it came late, else {@link #NEVER}. */
  long lateSecond = NEVER;

  /** The time of its latest finding. */
  long foundSecond;

  /** Whether anything that it opened has ever been answered. */
  boolean answered;

  int failedRows;
  int mailRows;
  int newFailures;
  int newRows;
  boolean changed;
  boolean hasChangedRows;

  /** Whether the open step is to look at it, and the second in which a later one is to. */
  boolean queued;

  long due = NEVER;

  /** The day on which it last probed home hosts, and how many others had done so before. */
  long scanDay = NEVER;

  int scannersBefore;

  transient boolean unsaved;
  transient boolean dropped;
  transient int weighed;
  transient int outsidePeers;

  private int uncalledRows;
  private int[] pending = NO_ROWS;
  private int pendingCount;
  private @Nullable HostHistory history;
  private int sendingDay;
  private long sentThatDay;

  Caller(long high, long low, boolean home) {
    this.high = high;
    this.low = low;
    this.home = home;
  }

  /** For restoring a saved one. */
  Caller() {
    this(0, 0, false);
  }

  Address address() {
    return new Address(high, low);
  }

  int weight() {
    return OWN_BYTES + table.weight() + (history == null ? 0 : history.weight());
  }

  /** Returns the time for a finding. It adds to the one before, so it is no earlier than that. */
  Instant stamp(Step step) {
    long second = Math.min(lateSecond, step.second());
    boolean follows = second < foundSecond && foundSecond - second <= Step.HORIZON_SECONDS;
    return Instant.ofEpochSecond(follows ? Math.min(foundSecond, step.second()) : second);
  }

  /** Makes room for a row, and returns how many were dropped for it. */
  int makeRoom(boolean called) {
    int before = table.size();
    if (!called && uncalledRows >= MOST_UNCALLED) {
      // Replies that nobody asked for, as in a reflection flood, displace only each other.
      retain(row -> table.has(row, ConversationTable.CALLED));
    } else if (before >= MOST_ROWS) {
      shrinkTo(MOST_ROWS / 2);
    }
    return before - table.size();
  }

  int addRow(Flow flow, boolean toHome) {
    int row =
        table.add(
            flow.destinationHigh,
            flow.destinationLow,
            ConversationTable.service(flow.protocol, flow.destinationPort),
            toHome ? ConversationTable.TO_HOME : 0,
            flow.startMillis);
    newRows++;
    uncalledRows++;
    mailRows += isMail(row) ? 1 : 0;
    return row;
  }

  /** Adds a record to its row, and returns the marks that the row has gained. */
  int fold(int row, OrientedFlow record) {
    Flow flow = record.flow;
    int before = table.marks(row);
    if (flow.startMillis > table.last(row) + IDLE_MILLIS
        || flow.endMillis < table.first(row) - IDLE_MILLIS) {
      table.restart(row, flow.startMillis);
    }
    table.fold(row, record);
    int after = table.marks(row);
    if (after != before) {
      count(before, -1);
      count(after, 1);
      answered |= record.answered && record.called;
    }
    if (record.attempt && ConversationTable.isFailed(after)) {
      boolean awaits = !record.flagged && (before & ConversationTable.ATTEMPTED) == 0;
      table.mark(row, ConversationTable.NEWLY_FAILED | (awaits ? ConversationTable.AWAITING : 0));
      newFailures++;
    }
    if (home && (after & ConversationTable.TO_HOME) == 0) {
      int day = (int) (flow.endMillis / HostHistory.DAY_MILLIS);
      if (day != sendingDay && sentThatDay > 0) {
        history();
      }
      sendingDay = day;
      sentThatDay += record.bytesOut;
    }
    touch(flow);
    return after & ~before;
  }

  void touch(Flow flow) {
    firstMillis = Math.min(firstMillis, flow.startMillis);
    recentMillis = flow.endMillis;
    changed = true;
  }

  /** Returns the history, brought up to date. */
  HostHistory history() {
    if (history == null) {
      history = new HostHistory();
    }
    if (sentThatDay > 0) {
      history.sent(sendingDay, sentThatDay);
      sentThatDay = 0;
    }
    return history;
  }

  boolean isMail(int row) {
    return Ports.isMail(table.port(row))
        && table.protocol(row) == Flow.TCP
        && !table.has(row, ConversationTable.TO_HOME);
  }

  /** Notes that the rules are to see a row: in this step, or at the next timed review. */
  void pend(int row, boolean atOnce) {
    if (!atOnce) {
      table.mark(row, ConversationTable.CHANGED);
      hasChangedRows = true;
    } else if (!table.has(row, ConversationTable.PENDING)) {
      table.mark(row, ConversationTable.PENDING);
      list(row);
    }
  }

  /** Removes and returns the rows for this step. */
  int[] takePending() {
    int[] rows = pendingCount == 0 ? NO_ROWS : Arrays.copyOf(pending, pendingCount);
    pendingCount = 0;
    return rows;
  }

  private void list(int row) {
    if (pendingCount == pending.length) {
      pending = Arrays.copyOf(pending, Math.max(4, 2 * pendingCount));
    }
    pending[pendingCount++] = row;
  }

  /** Keeps the rows that say most, and of equal ones the latest. */
  void shrinkTo(int rows) {
    if (table.size() > rows) {
      long[] ranks = IntStream.range(0, table.size()).mapToLong(this::rank).sorted().toArray();
      long least = ranks[ranks.length - rows];
      retain(row -> rank(row) >= least);
    }
  }

  private long rank(int row) {
    int worth;
    if (!table.has(row, ConversationTable.CALLED)) {
      worth = 0;
    } else if (table.connections(row) != null
        || table.bytesOut(row) >= LARGE_BYTES
        || table.has(row, ConversationTable.LISTED)) {
      worth = 3;
    } else {
      worth = table.has(row, ConversationTable.ANSWERED) ? 2 : 1;
    }
    // Each step of worth counts as a day, so that what has long been idle goes in the end.
    return (table.last(row) / 1000 + worth * 86_400L) << 16 | row;
  }

  private void retain(IntPredicate kept) {
    table.retain(kept);
    failedRows = mailRows = uncalledRows = pendingCount = 0;
    for (int row = 0; row < table.size(); row++) {
      count(table.marks(row), 1);
      mailRows += isMail(row) ? 1 : 0;
      if (table.has(row, ConversationTable.PENDING)) {
        list(row);
      }
    }
  }

  private void count(int marks, int sign) {
    failedRows += ConversationTable.isFailed(marks) ? sign : 0;
    uncalledRows += (marks & ConversationTable.CALLED) == 0 ? sign : 0;
  }
}
