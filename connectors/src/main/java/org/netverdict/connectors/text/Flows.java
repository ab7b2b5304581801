package org.netverdict.connectors.text;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.format.ReadOptions;

/** Turns the flows of text formats, which come one to a record, into events. */
public final class Flows {
  private Flows() {}

  /** Starts a flow, leaving out what stands in the place of ports where there are none. */
  public static Flow between(
      @Nullable Address source,
      int sourcePort,
      @Nullable Address destination,
      int destinationPort,
      String protocol) {
    Flow flow = new Flow();
    if (source != null) {
      flow.source(source);
    }
    if (destination != null) {
      flow.destination(destination);
    }
    flow.protocol = Literals.protocol(protocol);
    if (Literals.hasPorts(Flow.transport(flow.protocol))) {
      flow.sourcePort = sourcePort;
      flow.destinationPort = destinationPort;
    }
    return flow;
  }

  /** Returns the flow as an event at the time it was logged, which cannot be before its end. */
  public static FlowBatch event(
      Flow flow, Instant start, Instant end, Instant logged, String exporter) {
    flow.startMillis = start.toEpochMilli();
    flow.endMillis = Math.max(flow.startMillis, end.toEpochMilli());
    return FlowBatch.ofConversation(
        Instant.ofEpochMilli(Math.max(flow.endMillis, logged.toEpochMilli())), exporter, flow);
  }

  /** Returns the sampling rate that the user gave for an exporter, else the record's own. */
  public static int samplingRate(ReadOptions options, String exporter, int own) {
    Map<String, Integer> rates = options.samplingRates();
    return rates.getOrDefault(exporter, rates.getOrDefault("all", Math.max(own, 1)));
  }
}
