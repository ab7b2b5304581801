package org.netverdict.connectors.flow;

import java.io.InputStream;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.DecodingReader;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;

/** A capture of ordinary traffic, counted as one flow per connection and second. */
public final class PacketsFormat implements Format {
  @Override
  public String name() {
    return "packets";
  }

  @Override
  public int recognise(byte[] head, ReadOptions options) {
    return Capture.starts(head, 0, head.length) ? 80 : 0;
  }

  @Override
  public Optional<Decoder> decoder(Source source) {
    return Optional.empty();
  }

  @Override
  public EventReader reader(InputStream in, Source source) {
    return new DecodingReader(in, new Meter(source), source);
  }

  private static final class Meter extends CaptureDecoder {
    private static final int MOST_OPEN_FLOWS = 65_536;

    private record Connection(
        long sourceHigh,
        long sourceLow,
        long destinationHigh,
        long destinationLow,
        int sourcePort,
        int destinationPort,
        int protocol,
        int icmpType) {}

    private final Map<Connection, Flow> open = new LinkedHashMap<>();
    private long second = Long.MIN_VALUE;

    Meter(Source source) {
      super(source);
    }

    @Override
    void accept(Capture.Packet packet, Flow headers, Consumer<Event> events) {
      if (packet.time().getEpochSecond() != second || open.size() == MOST_OPEN_FLOWS) {
        finish(events);
        second = packet.time().getEpochSecond();
      }
      long millis = packet.time().toEpochMilli();
      Flow flow =
          open.computeIfAbsent(
              new Connection(
                  headers.sourceHigh,
                  headers.sourceLow,
                  headers.destinationHigh,
                  headers.destinationLow,
                  headers.sourcePort,
                  headers.destinationPort,
                  headers.protocol,
                  headers.icmpType),
              connection -> opened(connection, millis));
      flow.packets++;
      // With segmentation offload, the IP header of a captured packet may state no length.
      flow.bytes += frame.ipLength > 0 ? frame.ipLength : packet.wireLength();
      flow.startMillis = Math.min(flow.startMillis, millis);
      flow.endMillis = Math.max(flow.endMillis, millis);
      if (headers.tcpFlags >= 0) {
        flow.tcpFlags = Math.max(flow.tcpFlags, 0) | headers.tcpFlags;
      }
    }

    private static Flow opened(Connection connection, long millis) {
      Flow flow = new Flow();
      flow.sourceHigh = connection.sourceHigh();
      flow.sourceLow = connection.sourceLow();
      flow.destinationHigh = connection.destinationHigh();
      flow.destinationLow = connection.destinationLow();
      flow.sourcePort = connection.sourcePort();
      flow.destinationPort = connection.destinationPort();
      flow.protocol = connection.protocol();
      flow.icmpType = connection.icmpType();
      flow.packets = flow.bytes = 0;
      flow.startMillis = flow.endMillis = millis;
      return flow;
    }

    @Override
    public void finish(Consumer<Event> events) {
      if (!open.isEmpty()) {
        long last = open.values().stream().mapToLong(flow -> flow.endMillis).max().orElseThrow();
        FlowBatch batch = new FlowBatch(Instant.ofEpochMilli(last), FlowBatch.CAPTURE, open.size());
        open.values().forEach(batch::add);
        open.clear();
        events.accept(batch);
      }
    }
  }
}
