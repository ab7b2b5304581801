package org.netverdict.core.event;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Flow records that one exporter sent at one time, packed in one array so that a flow costs no
 * object. Only the reader that made it adds to it.
 */
public final class FlowBatch implements Event {
  /** The exporter's name for flows that netverdict itself has counted in a packet capture. */
  public static final String CAPTURE = "capture";

  private static final int STRIDE = 12;
  private static final int RARE_STRIDE = 3;

  private final Instant exported;
  private final String exporter;
  private long[] cells;

  /** Cells for each record, once any record needs it. */
  private long @Nullable [] rareFields;

  private int size;
  private boolean twoWay;

  /** Starts a batch. The exporter's name tells observation points apart; the room grows at need. */
  public FlowBatch(Instant exported, String exporter, int room) {
    this.exported = exported;
    this.exporter = exporter;
    this.cells = new long[room * STRIDE];
  }

  /**
   * Holds one record of a format whose own totals cover both directions, as Argus's and EVE's do.
   */
  public static FlowBatch ofConversation(Instant exported, String exporter, Flow flow) {
    FlowBatch batch = new FlowBatch(exported, exporter, 1);
    batch.add(flow);
    batch.twoWay = true;
    return batch;
  }

  /** For restoring a saved batch. */
  FlowBatch() {
    this(Instant.EPOCH, "", 0);
  }

  public void add(Flow flow) {
    int at = size++ * STRIDE;
    if (at == cells.length) {
      cells = Arrays.copyOf(cells, Math.max(STRIDE, at * 2));
    }
    cells[at] = flow.sourceHigh;
    cells[at + 1] = flow.sourceLow;
    cells[at + 2] = flow.destinationHigh;
    cells[at + 3] = flow.destinationLow;
    cells[at + 4] = (long) flow.sourcePort << 32 | Integer.toUnsignedLong(flow.destinationPort);
    cells[at + 5] =
        (long) flow.samplingRate << 32
            | (flow.protocol & 0xffffL) << 16
            | (flow.tcpFlags & 0xffffL);
    cells[at + 6] = flow.startMillis;
    cells[at + 7] = flow.endMillis;
    cells[at + 8] = flow.packets;
    cells[at + 9] = flow.bytes;
    cells[at + 10] = flow.reversePackets;
    cells[at + 11] = flow.reverseBytes;
    long rare = flow.rareFields();
    if ((rare | flow.repeatedPackets | flow.repeatedBytes) != 0) {
      int room = cells.length / STRIDE * RARE_STRIDE;
      if (rareFields == null || rareFields.length < room) {
        rareFields = rareFields == null ? new long[room] : Arrays.copyOf(rareFields, room);
      }
      int first = (size - 1) * RARE_STRIDE;
      rareFields[first] = rare;
      rareFields[first + 1] = flow.repeatedPackets;
      rareFields[first + 2] = flow.repeatedBytes;
    }
  }

  /** Copies a record into the holder and returns the holder. */
  public Flow read(int record, Flow flow) {
    int at = record * STRIDE;
    flow.sourceHigh = cells[at];
    flow.sourceLow = cells[at + 1];
    flow.destinationHigh = cells[at + 2];
    flow.destinationLow = cells[at + 3];
    flow.sourcePort = (int) (cells[at + 4] >> 32);
    flow.destinationPort = (int) cells[at + 4];
    flow.samplingRate = (int) (cells[at + 5] >> 32);
    flow.protocol = (short) (cells[at + 5] >> 16);
    flow.tcpFlags = (short) cells[at + 5];
    flow.startMillis = cells[at + 6];
    flow.endMillis = cells[at + 7];
    flow.packets = cells[at + 8];
    flow.bytes = cells[at + 9];
    flow.reversePackets = cells[at + 10];
    flow.reverseBytes = cells[at + 11];
    int first = record * RARE_STRIDE;
    if (rareFields == null || first >= rareFields.length) {
      flow.rareFields(0);
      flow.repeatedPackets = flow.repeatedBytes = 0;
    } else {
      flow.rareFields(rareFields[first]);
      flow.repeatedPackets = rareFields[first + 1];
      flow.repeatedBytes = rareFields[first + 2];
    }
    return flow;
  }

  public String exporter() {
    return exporter;
  }

  @Override
  public Instant time() {
    return exported;
  }

  @Override
  public Event shifted(Duration by) {
    FlowBatch moved = new FlowBatch(exported.plus(by), exporter, size);
    Flow flow = new Flow();
    for (int record = 0; record < size; record++) {
      read(record, flow);
      flow.startMillis += by.toMillis();
      flow.endMillis += by.toMillis();
      moved.add(flow);
    }
    return moved;
  }

  @Override
  public String kind() {
    return "flow";
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public void describe(int record, Fields fields) {
    Flow flow = read(record, new Flow());
    if (twoWay) {
      flow.packets += flow.packets < 0 ? 0 : Math.max(flow.reversePackets, 0);
      flow.bytes += flow.bytes < 0 ? 0 : Math.max(flow.reverseBytes, 0);
    }
    flow.describe(fields);
    fields.put("netverdict.flow.exporter", exporter);
  }
}
