package org.netverdict.connectors.tcp;

import java.time.Instant;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.netverdict.connectors.table.Column;
import org.netverdict.connectors.table.Row;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Field;
import org.netverdict.connectors.text.JsonDocument;
import org.netverdict.connectors.text.JsonLineDecoder;
import org.netverdict.connectors.text.Line;
import org.netverdict.connectors.text.Times;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.TcpMetric;
import org.netverdict.core.format.Source;

/** Reads one TCP sample from each JSON object. */
final class TcpLinesDecoder extends JsonLineDecoder {
  private static final Set<String> COLLECTOR_VERSION = Set.of("1", "1.0");
  private static final Column DROPS = Column.of("rx_drops_total");

  private final JsonDocument document = new JsonDocument();
  private final Field version = document.field("tcp_collector");
  private final Field details = document.field("ss");
  private final IdentityHashMap<Column, List<Field>> fields = new IdentityHashMap<>();
  private final Times times;
  private final Sockets sockets;

  TcpLinesDecoder(Source source) {
    super(source);
    times = new Times(source);
    times.allSeen();
    sockets = new Sockets(source);
    watch(Column.TIME, "@timestamp");
    watch(TcpFields.CLIENT, "client.ip", "client.domain");
    watch(TcpFields.SERVER, "server.ip", "server.domain");
    watch(TcpFields.DIRECTION, "netverdict.tcp.direction");
    watch(Column.LABEL, "netverdict.label");
    watch(DROPS);
    TcpFields.MEASURES.forEach(
        measure -> watch(measure.column(), "netverdict.tcp." + measure.column().name()));
  }

  @Override
  protected void record(Line line, Consumer<Event> events) {
    document.read(line);
    if (version.isPresent() && !COLLECTOR_VERSION.contains(version.text())) {
      throw BadRecord.not(
          "a collector version that this release reads; use its own tcp-collector", version.text());
    }
    if (text(Column.TIME).isEmpty()) {
      throw new BadRecord("the sample has no \"time\"");
    }
    Instant time = times.parse(text(Column.TIME), line.received());
    Map<TcpMetric, Double> metrics = TcpFields.metrics(TcpFields.MEASURES, this::number);
    if (details.isPresent()) {
      SocketInfo info = SocketInfo.parse(details.text());
      events.accept(
          sockets.sample(
              time, text(TcpFields.CLIENT), text(TcpFields.SERVER), info, number(DROPS), metrics));
    } else if (metrics.isEmpty()) {
      throw new BadRecord("the sample has no measurement, such as \"throughput_mbps\"");
    } else {
      events.accept(TcpFields.sample(time, this::text, metrics));
    }
  }

  private void watch(Column column, String... nested) {
    String stated = source.options().columns().get(column.name());
    Stream<String> names =
        stated != null
            ? Stream.of(stated)
            : Stream.concat(TcpLinesFormat.names(column), Stream.of(nested));
    fields.put(column, names.map(document::field).toList());
  }

  private String text(Column column) {
    for (Field field : fields.getOrDefault(column, List.of())) {
      if (field.isPresent()) {
        return field.text();
      }
    }
    return "";
  }

  private double number(Column column) {
    String text = text(column);
    try {
      return Row.isEmpty(text) ? Double.NaN : Double.parseDouble(text);
    } catch (NumberFormatException e) {
      throw BadRecord.not("a number, as " + column.name() + " must be", text);
    }
  }
}
