package org.netverdict.ml.ddos;

import org.netverdict.core.event.Flow;

/** One kind of traffic to one target in one window, as one exporter saw it. Mergeable. */
final class Tally {
  private static final int SOURCES = 0;
  private static final int FLOWS = Distinct.LONGS;
  private static final int ENDPOINTS = 2 * Distinct.LONGS;

  /**
   * Two exporters saw the same packets if, together, they saw less than this many times more flows.
   */
  private static final double SAME_FLOWS = 1.25;

  Kind kind = Kind.CONNECTED;
  int exporter;
  double packets;
  double bytes;
  double samples;
  double records;
  double servicePackets;
  double streamPackets;
  long firstMillis = Long.MAX_VALUE;
  long lastMillis = Long.MIN_VALUE;
  private final long[] sketches = new long[3 * Distinct.LONGS];

  /** Adds the share of a flow that falls between two times. */
  void add(Reading flow, double share, long from, long to) {
    packets += flow.packets * share;
    bytes += flow.bytes * share;
    samples += flow.samples * share;
    servicePackets += flow.service ? flow.packets * share : 0;
    streamPackets += flow.stream ? flow.packets * share : 0;
    records += flow.standsFor;
    firstMillis = Math.min(firstMillis, from);
    lastMillis = Math.max(lastMillis, to);
    Distinct.add(sketches, SOURCES, flow.sourceHash);
    Distinct.add(sketches, FLOWS, flow.flowHash);
    Distinct.add(sketches, ENDPOINTS, flow.endpointHash);
  }

  void merge(Tally other) {
    kind = other.kind;
    packets += other.packets;
    bytes += other.bytes;
    samples += other.samples;
    records += other.records;
    servicePackets += other.servicePackets;
    streamPackets += other.streamPackets;
    firstMillis = Math.min(firstMillis, other.firstMillis);
    lastMillis = Math.max(lastMillis, other.lastMillis);
    Distinct.merge(sketches, other.sketches);
  }

  /** Returns what two exporters saw together: the sum, unless they saw the same flows. */
  Tally union(Tally other) {
    Tally sum = new Tally();
    sum.merge(this);
    sum.merge(other);
    Tally larger = packets >= other.packets ? this : other;
    boolean same =
        Distinct.count(sum.sketches, FLOWS) < SAME_FLOWS * Distinct.count(larger.sketches, FLOWS);
    return same ? larger : sum;
  }

  /** Returns packets per second over the time that the traffic covers, which is at least 1 s. */
  double rate() {
    return packets * 1000 / Math.max(1000, lastMillis - firstMillis);
  }

  double sources() {
    return Math.min(records, Math.max(1, Math.rint(Distinct.count(sketches, SOURCES))));
  }

  /** Returns how many different pairs of address and port the traffic goes to. */
  double endpoints() {
    return Math.min(records, Distinct.count(sketches, ENDPOINTS));
  }

  /** What windows need to know of a flow, worked out once. Reused from flow to flow. */
  static final class Reading {
    private static final int USUAL_PACKET_BYTES = 600;
    private static final long LONGEST_FLOW_MILLIS = 86_400_000;

    Kind kind = Kind.CONNECTED;
    double packets;
    double bytes;
    double samples;
    long startMillis;
    long endMillis;
    long exportedMillis;
    int standsFor;
    boolean service;
    boolean stream;
    long sourceHash;
    long flowHash;
    long endpointHash;

    /** Takes a flow's counts and times. No flow ends after its export, whatever it says. */
    void measure(Flow flow, long exportedMillis) {
      this.exportedMillis = exportedMillis;
      standsFor = 1;
      kind = Kind.of(flow);
      samples =
          flow.packets >= 0 ? flow.packets : Math.ceil((double) flow.bytes / USUAL_PACKET_BYTES);
      packets = samples * flow.samplingRate;
      bytes = (double) Math.max(0, flow.bytes) * flow.samplingRate;
      long duration = Math.min(LONGEST_FLOW_MILLIS, flow.endMillis - flow.startMillis);
      endMillis = Math.min(flow.endMillis, exportedMillis + 1000);
      startMillis = endMillis - Math.max(0, duration);
      if (duration <= 0) {
        // An exporter that counts whole seconds means the whole second.
        endMillis += endMillis % 1000 == 0 ? 1000 : 1;
      }
    }

    /** Adds what only the flows of watched targets need. */
    void identify(Flow flow) {
      boolean datagrams = kind == Kind.UDP || kind == Kind.IP;
      service = datagrams && Kind.isService(flow);
      stream = datagrams && Kind.isStream(flow);
      sourceHash = Target.hash(flow.sourceHigh, flow.sourceLow);
      endpointHash = Target.hash(flow.destinationHigh + flow.destinationPort, flow.destinationLow);
      flowHash = Target.hash(sourceHash + flow.sourcePort, endpointHash);
    }

    double rate() {
      return packets * 1000 / Math.max(1000, endMillis - startMillis);
    }
  }
}
