package org.netverdict.training.ddos;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;

/** Exports recorded flows again, as an exporter with another sampling rate and time-out would. */
final class ReplayedExporter {
  private record Tuple(
      long source, long destination, int sourcePort, int port, int protocol, long period) {}

  private final RandomDraws draws;
  private final int sampling;
  private final int timeoutMillis;
  private final Map<Tuple, Flow> open = new HashMap<>();
  private final List<Flow> records = new ArrayList<>();

  ReplayedExporter(RandomDraws draws, int sampling, int timeoutSeconds) {
    this.draws = draws;
    this.sampling = sampling;
    this.timeoutMillis = 1000 * timeoutSeconds;
  }

  /** Takes a flow at other times, and with one address replaced by another. */
  void add(Flow original, long start, long end, @Nullable Address from, @Nullable Address to) {
    long packets = (long) ((double) original.packets / sampling + draws.even(0, 1));
    if (packets == 0 && original.packets > 0) {
      return;
    }
    FlowBatch one = new FlowBatch(Instant.EPOCH, "", 1);
    one.add(original);
    Flow flow = one.read(0, new Flow());
    if (to != null && Objects.equals(from, flow.destination())) {
      flow.destination(to);
    } else if (to != null && Objects.equals(from, flow.source())) {
      flow.source(to);
    }
    flow.startMillis = start;
    flow.endMillis = end;
    if (sampling > 1) {
      sample(flow, packets);
    }
    // A finished connection is exported at once.
    boolean finished = flow.tcpFlags > 0 && (flow.tcpFlags & Flow.FIN) != 0;
    Tuple tuple =
        new Tuple(
            flow.sourceLow,
            flow.destinationLow,
            flow.sourcePort,
            flow.destinationPort,
            flow.protocol,
            end / timeoutMillis);
    Flow known = finished || flow.reversePackets > 0 ? null : open.putIfAbsent(tuple, flow);
    if (known == null) {
      records.add(flow);
    } else {
      known.packets += flow.packets;
      known.bytes += flow.bytes;
      known.tcpFlags |= flow.tcpFlags;
      known.startMillis = Math.min(known.startMillis, start);
      known.endMillis = Math.max(known.endMillis, end);
    }
  }

  /** Returns the records, those of each second in one batch. */
  List<FlowBatch> batches() {
    TreeMap<Long, FlowBatch> bySecond = new TreeMap<>();
    records.forEach(flow ->
        bySecond
            .computeIfAbsent(
                flow.endMillis / 1000,
                second -> new FlowBatch(Instant.ofEpochMilli(1000 * second + 999), "router", 64))
            .add(flow));
    return List.copyOf(bySecond.values());
  }

  private void sample(Flow flow, long packets) {
    flow.bytes = Math.round((double) flow.bytes / Math.max(1, flow.packets)) * packets;
    if (flow.packets > 2 && flow.tcpFlags > 0 && (flow.tcpFlags & Flow.PSH) != 0) {
      flow.tcpFlags = Flow.ACK;
    }
    flow.packets = packets;
    flow.reversePackets = flow.reverseBytes = -1;
    flow.samplingRate = sampling;
  }
}
