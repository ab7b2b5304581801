package org.netverdict.connectors.flowexport;

import java.time.Instant;
import java.util.function.Consumer;
import org.netverdict.connectors.flow.ExporterGaps;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.connectors.text.Field;
import org.netverdict.connectors.text.Flows;
import org.netverdict.connectors.text.JsonDocument;
import org.netverdict.connectors.text.JsonLineDecoder;
import org.netverdict.connectors.text.Line;
import org.netverdict.connectors.text.Literals;
import org.netverdict.connectors.text.Times;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.format.Source;

/** The JSON of nfdump 1.6 and later, as one array or one object a line. */
final class NfdumpJson extends JsonLineDecoder {
  private final JsonDocument json = new JsonDocument();
  private final Field first = any("first", "t_first");
  private final Field last = any("last", "t_last");
  private final Field received = any("received", "t_received");
  private final Field from = any("src4_addr", "src6_addr");
  private final Field to = any("dst4_addr", "dst6_addr");
  private final Field router = any("ip4_router", "ip6_router");
  private final Field fromPort = json.field("src_port");
  private final Field toPort = json.field("dst_port");
  private final Field protocol = json.field("proto");
  private final Field flags = json.field("tcp_flags");
  private final Field packets = json.field("in_packets");
  private final Field bytes = json.field("in_bytes");
  private final Field outPackets = json.field("out_packets");
  private final Field outBytes = json.field("out_bytes");
  private final Times times;
  private final ExporterGaps gaps;

  NfdumpJson(Source source) {
    super(source);
    times = new Times(source);
    gaps = new ExporterGaps(source.reading());
  }

  @Override
  protected void record(Line line, Consumer<Event> events) {
    if (line.startsWith("No matching flows")) {
      return;
    }
    json.read(line);
    Instant start = times.parse(first.required().text(), line.received());
    Instant end = times.parse(last.or(first).text(), line.received());
    Flow flow =
        Flows.between(
            from.address(), fromPort.port(), to.address(), toPort.port(), protocol.text());
    flow.packets = packets.count();
    flow.bytes = bytes.count();
    Instant logged = received.isPresent() ? times.parse(received.text(), line.received()) : end;
    events.accept(
        event(
            flow,
            flags.text(),
            outPackets.count(),
            outBytes.count(),
            router.text(),
            start,
            end,
            logged,
            source,
            gaps));
  }

  /** Completes a flow with what nfdump's CSV and JSON give alike. */
  static FlowBatch event(
      Flow flow,
      String flags,
      long outPackets,
      long outBytes,
      String router,
      Instant start,
      Instant end,
      Instant received,
      Source source,
      ExporterGaps gaps) {
    if (flow.protocol == Flow.TCP && !flags.isEmpty()) {
      flow.tcpFlags =
          flags.startsWith("0x")
              ? Literals.hexFlags(flags.substring(2))
              : Bytes.isDigit(flags.charAt(0))
                  ? (int) (Literals.count(flags, "the TCP flags") & 0xff)
                  : Literals.tcpFlags(flags);
    }
    // Some exporters repeat the forward counters as "out".
    if (outPackets > 0 && (outPackets != flow.packets || outBytes != flow.bytes)) {
      flow.reversePackets = outPackets;
      flow.reverseBytes = outBytes;
    }
    gaps.check(flow, router);
    // nfcapd has applied any rate that it knew, so only the user's is left to apply.
    flow.samplingRate = Flows.samplingRate(source.options(), router, 1);
    return Flows.event(flow, start, end, received, router.isEmpty() ? "nfdump" : router);
  }

  private Field any(String name, String otherName) {
    json.alias(otherName, name);
    return json.field(name);
  }
}
