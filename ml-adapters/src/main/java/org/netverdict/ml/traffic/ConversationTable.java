package org.netverdict.ml.traffic;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;

/**
 * One source's conversations, as rows of eight longs. A conversation gets objects of its own only
 * when it has a second connection or outlasts five minutes.
 */
final class ConversationTable {
  /** The source's own packets were seen, and not only replies. */
  static final int CALLED = 1;

  static final int ANSWERED = 1 << 1;

  /** A record was small enough to be a failure. */
  static final int ATTEMPTED = 1 << 2;

  /** A record may have been the start of a connection. */
  static final int OPENED = 1 << 3;

  static final int FLAGGED = 1 << 4;
  static final int SAMPLED = 1 << 5;
  static final int TO_HOME = 1 << 6;

  /** Its answer would be another record, which may still be on its way. */
  static final int AWAITING = 1 << 7;

  /** It has grown much since the rules last saw it. */
  static final int PENDING = 1 << 8;

  /** It has failed anew since failures were last grouped. */
  static final int NEWLY_FAILED = 1 << 9;

  static final int DETAILED = 1 << 10;
  static final int LISTED = 1 << 11;

  /** It has changed a little since the rules last saw it. */
  static final int CHANGED = 1 << 12;

  private static final int STRIDE = 8;
  private static final int LOW = 1;
  private static final int KEY = 2;
  private static final int FIRST = 3;
  private static final int LAST = 4;
  private static final int OUT = 5;
  private static final int IN = 6;
  private static final int PACKETS = 7;
  private static final int MARK_SHIFT = 26;
  private static final int PORT_SHIFT = 47;
  private static final int SERVICE_MASK = (1 << MARK_SHIFT) - 1;
  private static final int UNINDEXED = 4;
  private static final int ROW_BYTES = 76;
  private static final int DETAIL_BYTES = 400;
  private static final long MOST_COUNTED = 1L << 60;

  /** Records from one port with no longer a pause are one connection. */
  private static final long PAUSE_MILLIS = 20_000;

  /** How long TCP goes on sending one SYN. */
  private static final long RETRY_MILLIS = 130_000;

  private static final int[] NO_INDEX = {};

  /** What a longer conversation needs beyond its row. */
  static final class Detail {
    @Nullable Connections connections;
    @Nullable HourlyBytes hour;
    int shownConnections;
    long shownBytes;
  }

  private long[] cells = new long[STRIDE];
  private @Nullable Detail[] details = new Detail[0];
  private int size;
  private int detailed;
  private transient int[] index = NO_INDEX;

  /** Packs a protocol and a port, either of which may be -1. */
  static int service(int protocol, int port) {
    return (port + 1) << 9 | (protocol + 1);
  }

  static boolean isFailed(int marks) {
    return (marks & (ATTEMPTED | ANSWERED)) == ATTEMPTED;
  }

  int size() {
    return size;
  }

  /** Returns about how much memory it takes. */
  int weight() {
    return cells.length / STRIDE * ROW_BYTES + detailed * DETAIL_BYTES;
  }

  /** Returns the row, or -1. */
  int find(long high, long low, int service) {
    if (size <= UNINDEXED) {
      for (int row = 0; row < size; row++) {
        if (is(row, high, low, service)) {
          return row;
        }
      }
      return -1;
    }
    if (index.length == 0) {
      reindex();
    }
    int hash = hash(high, low, service);
    int mask = index.length - 1;
    for (int slot = hash & mask; index[slot] != 0; slot = (slot + 1) & mask) {
      int row = (index[slot] & 0xffff) - 1;
      if ((index[slot] ^ hash) >>> 16 == 0 && is(row, high, low, service)) {
        return row;
      }
    }
    return -1;
  }

  /** Reads the table's own fields and those of its arrays. The result means nothing. */
  int fetchHeads() {
    return index.length + cells.length;
  }

  /** Returns the row that the index names first for a flow, or else the last. It reads no row. */
  int likeliestRow(Flow flow) {
    if (index.length == 0) {
      return size - 1;
    }
    int service = service(flow.protocol, flow.destinationPort);
    int hash = hash(flow.destinationHigh, flow.destinationLow, service);
    int slot = index[hash & (index.length - 1)];
    slot = (slot ^ hash) >>> 16 == 0 ? slot : index[(hash + 1) & (index.length - 1)];
    return (slot ^ hash) >>> 16 == 0 ? (slot & 0xffff) - 1 : size - 1;
  }

  /** Reads both ends of a row, if there is one. The result means nothing. */
  long fetchRow(int row) {
    return row < 0 ? 0 : high(row) + packets(row);
  }

  /** Does the same for the row's connections. */
  long fetchDetail(int row) {
    Connections connections = row < 0 ? null : connections(row);
    return connections == null ? 0 : connections.fetch();
  }

  /** Adds an empty row. A table holds fewer than 65,535. */
  int add(long high, long low, int service, int marks, long millis) {
    int at = size * STRIDE;
    if (at == cells.length) {
      cells = Arrays.copyOf(cells, (size + size / 2 + 1) * STRIDE);
    }
    cells[at] = high;
    cells[at + LOW] = low;
    cells[at + KEY] = service | (long) marks << MARK_SHIFT;
    cells[at + FIRST] = cells[at + LAST] = millis;
    size++;
    if (2 * size > index.length) {
      index = NO_INDEX;
    } else {
      link(size - 1);
    }
    return size - 1;
  }

  /** Forgets all that a row has counted. */
  void restart(int row, long millis) {
    int at = row * STRIDE;
    if (has(row, DETAILED)) {
      details[row] = null;
      detailed--;
    }
    cells[at + KEY] = service(row) | (long) (marks(row) & (TO_HOME | PENDING)) << MARK_SHIFT;
    cells[at + FIRST] = cells[at + LAST] = millis;
    cells[at + OUT] = cells[at + IN] = cells[at + PACKETS] = 0;
  }

  void fold(int row, OrientedFlow record) {
    int at = row * STRIDE;
    Flow flow = record.flow;
    if (record.called) {
      countConnection(row, record);
    }
    long first = Math.min(cells[at + FIRST], flow.startMillis);
    long last = Math.max(cells[at + LAST], flow.endMillis);
    if (last - first > HourlyBytes.SLOT_MILLIS) {
      Detail detail = detailToEdit(row);
      if (detail.hour == null) {
        detail.hour = new HourlyBytes();
        detail.hour.add(first(row), last(row), bytesOut(row), bytesIn(row));
      }
      detail.hour.add(flow.startMillis, flow.endMillis, record.bytesOut, record.bytesIn);
    }
    cells[at + FIRST] = first;
    cells[at + LAST] = last;
    cells[at + OUT] = Math.min(MOST_COUNTED, cells[at + OUT] + record.bytesOut);
    cells[at + IN] = Math.min(MOST_COUNTED, cells[at + IN] + record.bytesIn);
    cells[at + PACKETS] = Math.min(MOST_COUNTED, cells[at + PACKETS] + record.packets);
    mark(
        row,
        (record.called ? CALLED : 0)
            | (record.answered ? ANSWERED : 0)
            | (record.attempt ? ATTEMPTED : 0)
            | (record.opens ? OPENED : 0)
            | (record.flagged ? FLAGGED : 0)
            | (record.isSampled() ? SAMPLED : 0));
  }

  private void countConnection(int row, OrientedFlow record) {
    Flow flow = record.flow;
    int port = flow.sourcePort;
    long start = flow.startMillis;
    if (!has(row, OPENED)) {
      sourcePort(row, port);
      return;
    }
    boolean whole = record.flagged && record.answered && flow.reversePackets > 0;
    boolean continues =
        !record.opens
            || (port == sourcePort(row) && !whole && Math.abs(start - last(row)) <= PAUSE_MILLIS);
    Connections connections = connections(row);
    if (connections == null) {
      if (continues) {
        return;
      }
      connections = new Connections();
      connections.add(sourcePort(row), first(row), last(row), isFailed(marks(row)));
      detailToEdit(row).connections = connections;
    }
    long within;
    if (continues || (flow.protocol == Flow.TCP && !record.flagged)) {
      within = Long.MAX_VALUE;
    } else {
      within = record.flagged && record.attempt ? RETRY_MILLIS : whole ? 1_000 : PAUSE_MILLIS;
    }
    if (!connections.extend(port, start, flow.endMillis, record.answered, within) && !continues) {
      connections.add(port, start, flow.endMillis, record.attempt);
    }
    if (record.opens) {
      sourcePort(row, port);
    }
  }

  /** Drops the other rows. Those that stay get new numbers. */
  void retain(IntPredicate kept) {
    int[] rows = IntStream.range(0, size).filter(kept).toArray();
    long[] packed = new long[Math.max(1, rows.length + rows.length / 4) * STRIDE];
    @Nullable Detail[] moved = new Detail[detailed == 0 ? 0 : rows.length];
    detailed = 0;
    for (int i = 0; i < rows.length; i++) {
      System.arraycopy(cells, rows[i] * STRIDE, packed, i * STRIDE, STRIDE);
      if (has(rows[i], DETAILED)) {
        moved[i] = details[rows[i]];
        detailed++;
      }
    }
    cells = packed;
    details = moved;
    size = rows.length;
    index = NO_INDEX;
  }

  long high(int row) {
    return cells[row * STRIDE];
  }

  long low(int row) {
    return cells[row * STRIDE + LOW];
  }

  Address destination(int row) {
    return new Address(high(row), low(row));
  }

  int service(int row) {
    return (int) cells[row * STRIDE + KEY] & SERVICE_MASK;
  }

  int port(int row) {
    return (service(row) >> 9) - 1;
  }

  int protocol(int row) {
    return (service(row) & 0x1ff) - 1;
  }

  /** Returns the source port of the latest connection. */
  int sourcePort(int row) {
    return (int) (cells[row * STRIDE + KEY] >>> PORT_SHIFT) - 1;
  }

  private void sourcePort(int row, int port) {
    int at = row * STRIDE + KEY;
    cells[at] = (cells[at] & ((1L << PORT_SHIFT) - 1)) | (port + 1L) << PORT_SHIFT;
  }

  long first(int row) {
    return cells[row * STRIDE + FIRST];
  }

  long last(int row) {
    return cells[row * STRIDE + LAST];
  }

  long bytesOut(int row) {
    return cells[row * STRIDE + OUT];
  }

  long bytesIn(int row) {
    return cells[row * STRIDE + IN];
  }

  long bytes(int row) {
    return bytesOut(row) + bytesIn(row);
  }

  long packets(int row) {
    return cells[row * STRIDE + PACKETS];
  }

  int marks(int row) {
    return (int) (cells[row * STRIDE + KEY] >>> MARK_SHIFT) & 0xffff;
  }

  boolean has(int row, int mark) {
    return (marks(row) & mark) != 0;
  }

  void mark(int row, int marks) {
    cells[row * STRIDE + KEY] |= (long) marks << MARK_SHIFT;
  }

  void unmark(int row, int marks) {
    cells[row * STRIDE + KEY] &= ~((long) marks << MARK_SHIFT);
  }

  @Nullable Detail detail(int row) {
    return has(row, DETAILED) ? details[row] : null;
  }

  /** Returns null while there has been only one. */
  @Nullable Connections connections(int row) {
    Detail detail = detail(row);
    return detail == null ? null : detail.connections;
  }

  int connectionCount(int row) {
    Connections connections = connections(row);
    return connections == null ? 1 : connections.count;
  }

  /** Without TCP flags, one answer vouches for all: a reply does not say which call it is to. */
  int failureCount(int row) {
    Connections connections = connections(row);
    if (connections != null && has(row, FLAGGED)) {
      return connections.failures;
    }
    return isFailed(marks(row)) && has(row, OPENED) ? connectionCount(row) : 0;
  }

  /** Tells whether its connections have grown by a quarter, or its bytes doubled, since shown. */
  boolean hasGrown(int row) {
    Detail detail = detail(row);
    return detail == null
        || connectionCount(row) > detail.shownConnections + detail.shownConnections / 4
        || bytes(row) / 2 > detail.shownBytes;
  }

  /** Notes that the rules have seen it as it is. */
  void shown(int row) {
    unmark(row, PENDING | CHANGED);
    Detail detail = detail(row);
    if (detail != null) {
      detail.shownConnections = connectionCount(row);
      detail.shownBytes = bytes(row);
    }
  }

  long bytesLastHour(int row, boolean out) {
    Detail detail = detail(row);
    if (detail != null && detail.hour != null) {
      return detail.hour.sum(out, last(row));
    }
    return out ? bytesOut(row) : bytesIn(row);
  }

  private Detail detailToEdit(int row) {
    Detail detail = detail(row);
    if (detail == null) {
      if (row >= details.length) {
        details = Arrays.copyOf(details, cells.length / STRIDE);
      }
      detail = new Detail();
      details[row] = detail;
      detailed++;
      mark(row, DETAILED);
    }
    return detail;
  }

  private boolean is(int row, long high, long low, int service) {
    return low(row) == low && service(row) == service && high(row) == high;
  }

  private void reindex() {
    index = new int[4 * Integer.highestOneBit(size)];
    for (int row = 0; row < size; row++) {
      link(row);
    }
  }

  /** A slot holds half the hash too, so that a miss reads no row. */
  private void link(int row) {
    int hash = hash(high(row), low(row), service(row));
    int slot = hash & (index.length - 1);
    while (index[slot] != 0) {
      slot = (slot + 1) & (index.length - 1);
    }
    index[slot] = (hash & 0xffff0000) | (row + 1);
  }

  private static int hash(long high, long low, int service) {
    return (int) Hashes.of(high + service, low);
  }
}
