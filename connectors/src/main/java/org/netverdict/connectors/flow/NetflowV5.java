package org.netverdict.connectors.flow;

import static org.netverdict.connectors.flow.BigEndian.i32;
import static org.netverdict.connectors.flow.BigEndian.u16;
import static org.netverdict.connectors.flow.BigEndian.u32;
import static org.netverdict.connectors.flow.BigEndian.u8;

import java.time.Instant;
import java.util.function.Consumer;
import org.netverdict.core.Address;
import org.netverdict.core.Words;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;

/** NetFlow version 5, whose records have one fixed layout. */
final class NetflowV5 {
  private static final int HEADER = 24;
  private static final int RECORD = 48;

  private final Exporters exporters;
  private final ExporterGaps gaps;
  private final Flow flow = new Flow();

  NetflowV5(Exporters exporters) {
    this.exporters = exporters;
    this.gaps = new ExporterGaps(exporters.reading());
  }

  void decode(Datagram datagram, Consumer<FlowBatch> batches) {
    datagram.require(HEADER, "a NetFlow v5 header");
    byte[] data = datagram.data();
    int start = datagram.start();
    int stated = u16(data, start + 2);
    int count = Math.min(stated, (datagram.end() - start - HEADER) / RECORD);
    int uptime = i32(data, start + 4);
    Instant exported =
        Instant.ofEpochSecond(u32(data, start + 8), u32(data, start + 12) % 1_000_000_000);
    long exportMillis = exported.toEpochMilli();
    Exporters.Name exporter = exporters.nameOf(datagram.sender());
    flow.samplingRate = exporter.rateOr(u16(data, start + 22) & 0x3fff);
    FlowBatch batch = new FlowBatch(exported, exporter.text(), count);
    for (int at = start + HEADER; batch.size() < count; at += RECORD) {
      flow.sourceLow = Address.v4Low(i32(data, at));
      flow.destinationLow = Address.v4Low(i32(data, at + 4));
      flow.packets = u32(data, at + 16);
      flow.bytes = u32(data, at + 20);
      // Differences of 32 bits with a sign are right across the uptime's wrap.
      flow.endMillis = exportMillis - (uptime - i32(data, at + 28));
      flow.startMillis = Math.min(flow.endMillis, exportMillis - (uptime - i32(data, at + 24)));
      flow.protocol = u8(data, at + 38);
      boolean ports = Frame.hasPorts(flow.protocol);
      flow.sourcePort = ports ? u16(data, at + 32) : -1;
      flow.destinationPort = ports ? u16(data, at + 34) : -1;
      flow.tcpFlags = flow.protocol == Flow.TCP ? u8(data, at + 37) : -1;
      flow.icmpType = flow.isIcmp() ? u8(data, at + 34) : -1;
      gaps.check(flow, exporter.text());
      batch.add(flow);
    }
    batches.accept(batch);
    if (count < stated) {
      throw new Damage(
          "the datagram is cut short: it holds " + count + " of " + Words.count(stated, "record"));
    }
  }
}
