package org.netverdict.ml.ddos;

import java.util.stream.Stream;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;

/** Made-up flows to 10.0.0.5, and the counts that a window makes of them. */
final class TestFlows {
  static final Address VICTIM = Address.parse("10.0.0.5");

  private TestFlows() {}

  static MeasuredFlow udp(int source, int sourcePort, int port, int packets, int bytes) {
    MeasuredFlow measured = new MeasuredFlow();
    Flow flow = measured.flow;
    flow.source(Address.v4(0x2d00_0000 + source));
    flow.destination(VICTIM);
    flow.protocol = Flow.UDP;
    flow.sourcePort = sourcePort;
    flow.destinationPort = port;
    flow.packets = packets;
    flow.bytes = (long) packets * bytes;
    return at(measured, 0, 1000);
  }

  static MeasuredFlow at(MeasuredFlow measured, int from, int to) {
    measured.flow.startMillis = from;
    measured.flow.endMillis = to;
    measured.measure(to, true);
    return measured;
  }

  static FlowCounts counts(Stream<MeasuredFlow> flows) {
    FlowCounts counts = new FlowCounts();
    FlowCounts.Hashes hashes = new FlowCounts.Hashes();
    flows.forEach(flow -> {
      hashes.take(flow);
      counts.add(flow, hashes, 0, flow.packets, (int) flow.startMillis, (int) flow.endMillis);
    });
    counts.sample.thin(counts.room());
    return counts;
  }

  static FlowGroup group(FloodKind kind, Stream<MeasuredFlow> flows) {
    FlowCounts counts = counts(flows);
    return new FlowGroup(kind, counts, counts.sample.flows());
  }
}
