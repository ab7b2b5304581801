package org.netverdict.connectors.flow;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.format.Source;

/**
 * Version 5 of sFlow. A flow sample is one packet, as long as its frame, at the time of arrival.
 */
final class Sflow {
  private static final int FLOW_SAMPLE = 1;
  private static final int EXPANDED_FLOW_SAMPLE = 3;
  private static final int RAW_HEADER = 1;
  private static final int ETHERNET_DATA = 2;
  private static final int IPV4_DATA = 3;
  private static final int IPV6_DATA = 4;

  private final Exporters exporters;
  private final Source source;
  private final Flow flow = new Flow();
  private final Frame frame = new Frame();

  Sflow(Exporters exporters, Source source) {
    this.exporters = exporters;
    this.source = source;
  }

  void decode(Datagram datagram, Consumer<FlowBatch> batches) {
    ByteBuffer in =
        ByteBuffer.wrap(datagram.data(), datagram.start(), datagram.end() - datagram.start());
    int version = in.getInt();
    if (version != 5) {
      throw new Damage(
          "sFlow version " + version + " is not supported; set the agent to version 5");
    }
    boolean v4 = in.getInt() == 1;
    datagram.require(v4 ? 28 : 40, "an sFlow header");
    Exporters.Name agent = exporters.nameOf(address(in, v4));
    if (datagram.sender() == null && !source.live()) {
      source
          .reading()
          .assume(
              "raw sFlow has no times, so the file's date is used; a pcap keeps the times of"
                  + " arrival");
    }
    int samples = skip(in, 12).getInt();
    FlowBatch batch =
        new FlowBatch(datagram.received(), agent.text(), Math.max(0, Math.min(samples, 16)));
    try {
      for (; samples != 0; samples--) {
        int type = in.getInt();
        ByteBuffer sample = take(in, in.getInt());
        if (type == FLOW_SAMPLE || type == EXPANDED_FLOW_SAMPLE) {
          flow.clear();
          flow.startMillis = flow.endMillis = datagram.received().toEpochMilli();
          flowSample(sample, type == EXPANDED_FLOW_SAMPLE, agent);
          batch.add(flow);
        } else {
          source.reading().skip("sFlow counter sample", 1);
        }
      }
    } catch (BufferUnderflowException e) {
      throw new Damage("an sFlow sample runs past the end of its datagram");
    } finally {
      batches.accept(batch);
    }
  }

  private void flowSample(ByteBuffer sample, boolean expanded, Exporters.Name agent) {
    flow.samplingRate =
        agent.rateOr(Integer.toUnsignedLong(skip(sample, expanded ? 12 : 8).getInt()));
    flow.packets = 1;
    boolean dissected = false;
    for (int records = skip(sample, expanded ? 24 : 16).getInt(); records != 0; records--) {
      int type = sample.getInt();
      ByteBuffer record = take(sample, sample.getInt());
      if (type == RAW_HEADER) {
        dissected = rawHeader(record);
      } else if (type >= ETHERNET_DATA && type <= IPV6_DATA) {
        // Several records may state a length. The raw header's counts, else the first.
        long length = Integer.toUnsignedLong(record.getInt());
        flow.bytes = flow.bytes < 0 ? length : flow.bytes;
        if (type != ETHERNET_DATA && !dissected) {
          ipData(record, type == IPV4_DATA);
        }
      }
    }
  }

  private boolean rawHeader(ByteBuffer record) {
    int protocol = record.getInt();
    flow.bytes = Integer.toUnsignedLong(record.getInt());
    int length = skip(record, 4).getInt();
    int start = record.arrayOffset() + record.position();
    skip(record, length);
    int linkType =
        protocol == 1 ? Frame.ETHERNET : protocol == 11 || protocol == 12 ? Frame.RAW_IP : -1;
    return frame.dissect(linkType, record.array(), start, start + length, flow);
  }

  private void ipData(ByteBuffer record, boolean v4) {
    flow.protocol = record.getInt() & 0xff;
    flow.source(address(record, v4));
    flow.destination(address(record, v4));
    if (Frame.hasPorts(flow.protocol)) {
      flow.sourcePort = record.getInt() & 0xffff;
      flow.destinationPort = record.getInt() & 0xffff;
      flow.tcpFlags = flow.protocol == Flow.TCP ? record.getInt() & 0xff : -1;
    }
  }

  private static Address address(ByteBuffer in, boolean v4) {
    return v4 ? Address.v4(in.getInt()) : new Address(in.getLong(), in.getLong());
  }

  private static ByteBuffer take(ByteBuffer in, int length) {
    int start = in.position();
    return skip(in, length).slice(start, length);
  }

  private static ByteBuffer skip(ByteBuffer in, int length) {
    if (length < 0 || length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    return in.position(in.position() + length);
  }
}
