package org.netverdict.training.ddos;

import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;

/** Steady made-up traffic of one shape, as the flow records that an exporter would make of it. */
final class TrafficPattern {
  /** Where its sources and its target are. */
  enum Route {
    INBOUND,
    INSIDE,
    OUTBOUND
  }

  private static final int HOME = 0x0a00_0000;
  private static final int ABROAD = 0x2d00_0000;
  private static final int MOST_RECORDS = 500;

  final int protocol;

  /** The TCP flags or the ICMP type. */
  int detail = -1;

  double rate;
  int sources = 1;
  int firstSource;
  Route route = Route.INBOUND;
  int targets = 1;

  /** How many connections there are. With 0, each packet is a new one, within reason. */
  int tuples;

  /** Whether each packet is a new connection however many there are, as in a scan. */
  boolean neverRepeats;

  /** Each gives the port of a connection, by its number. */
  IntUnaryOperator sourcePort = _ -> -1;

  IntUnaryOperator port = _ -> -1;
  int bytes = 60;

  /** Whether the packets of one connection differ in size. */
  boolean varied;

  /** The share of the packets that are later fragments. */
  double fragments;

  /** How many packets go back for each. */
  double answers;

  /** Whether the target has a TCP connection to each source. */
  boolean contacted;

  private final Flow flow = new Flow();
  private int next;

  TrafficPattern(int protocol) {
    this.protocol = protocol;
  }

  static IntUnaryOperator fixed(int port) {
    return _ -> port;
  }

  static IntUnaryOperator between(int least, int most) {
    return tuple -> least + new SplittableRandom(31L * tuple + least).nextInt(most - least + 1);
  }

  static IntUnaryOperator anyPort() {
    return between(1024, 65_535);
  }

  static IntUnaryOperator clientPort() {
    return between(32_768, 60_999);
  }

  Address target(int tuple) {
    return Address.v4((route == Route.OUTBOUND ? ABROAD - 256 : HOME) + 1 + tuple % targets);
  }

  /** Adds the records of some milliseconds, at a share of the rate. */
  void emit(long from, int millis, double share, int sampling, FlowBatch batch) {
    double packets = rate * share * millis / 1000 / sampling;
    boolean single = sampling > 1 || neverRepeats;
    int records =
        (int)
            Math.max(
                1,
                single
                    ? packets
                    : Math.min(
                        packets, tuples == 0 ? MOST_RECORDS : Math.min(tuples, MOST_RECORDS)));
    long each = Math.max(1, Math.round(packets / records));
    for (int i = 0; i < records; i++) {
      int tuple = tuples == 0 ? next++ : next++ % tuples;
      boolean lasting = each > 1 && tuples > 0;
      flow.clear();
      flow.startMillis = lasting ? from : from + (long) i * millis / records;
      flow.endMillis = lasting ? from + millis - 1 - i % 20 : flow.startMillis + 1;
      flow.samplingRate = sampling;
      flow.source(
          Address.v4(
              (route == Route.INBOUND ? ABROAD : HOME + 0x1_0000)
                  + firstSource
                  + (tuple + (targets == 1 ? 0 : tuple / targets)) % sources));
      flow.destination(target(tuple));
      flow.protocol = protocol;
      flow.tcpFlags = protocol == Flow.TCP ? detail : -1;
      flow.icmpType = protocol == Flow.ICMP ? detail : -1;
      flow.sourcePort = sourcePort.applyAsInt(tuple);
      flow.destinationPort = port.applyAsInt(tuple);
      flow.packets = each;
      flow.bytes = each * bytes + (varied && each > 1 ? 1 : 0);
      emit(batch);
    }
  }

  private void emit(FlowBatch batch) {
    long later = Math.round(flow.packets * fragments);
    if (later > 0 && later < flow.packets) {
      int from = flow.sourcePort;
      int to = flow.destinationPort;
      flow.sourcePort = flow.destinationPort = 0;
      long first = flow.packets - later;
      add(later, batch);
      flow.sourcePort = from;
      flow.destinationPort = to;
      add(first, batch);
    } else {
      batch.add(flow);
    }
    long back = Math.max(1, Math.round((flow.packets + later) * answers));
    flow.reverse();
    flow.reversePackets = flow.reverseBytes = -1;
    if (answers > 0) {
      flow.packets = back;
      flow.bytes = 70 * back;
      batch.add(flow);
    } else if (contacted) {
      flow.protocol = Flow.TCP;
      flow.tcpFlags = Flow.ACK | Flow.PSH;
      flow.packets = 40;
      flow.bytes = 8001;
      batch.add(flow);
    }
  }

  private void add(long packets, FlowBatch batch) {
    flow.packets = packets;
    flow.bytes = packets * bytes;
    batch.add(flow);
  }
}
