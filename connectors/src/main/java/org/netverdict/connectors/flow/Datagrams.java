package org.netverdict.connectors.flow;

import java.util.Arrays;
import java.util.function.Consumer;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.format.Source;

/** Decodes one export datagram of any version. What was sound before any damage in it is kept. */
final class Datagrams {
  private final Source source;
  private final NetflowV5 v5;
  private final TemplatedExport templated;
  private final Sflow sflow;

  Datagrams(Source source) {
    this.source = source;
    Exporters exporters = new Exporters(source);
    this.v5 = new NetflowV5(exporters);
    this.templated = new TemplatedExport(exporters);
    this.sflow = new Sflow(exporters, source);
  }

  void decode(Datagram datagram, Consumer<Event> events) {
    Consumer<FlowBatch> filled =
        batch -> {
          if (batch.size() > 0) {
            events.accept(batch);
          }
        };
    try {
      datagram.require(Framing.SHORTEST, "a header");
      int version = BigEndian.u16(datagram.data(), datagram.start());
      switch (version) {
        case 0 -> sflow.decode(datagram, filled);
        case 5 -> v5.decode(datagram, filled);
        case 9, 10 -> templated.decode(datagram, filled);
        default ->
            throw new Damage("version " + version + " is not NetFlow v5 or v9, IPFIX or sFlow v5");
      }
    } catch (Damage e) {
      String from = datagram.sender() == null ? "" : " (from " + datagram.sender() + ")";
      source.rejectAt(
          datagram.offset(),
          e.reason() + from,
          Arrays.copyOfRange(datagram.data(), datagram.start(), datagram.end()));
    }
  }
}
