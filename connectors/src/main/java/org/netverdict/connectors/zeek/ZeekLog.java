package org.netverdict.connectors.zeek;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.Alerts;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.connectors.text.Field;
import org.netverdict.connectors.text.Flows;
import org.netverdict.connectors.text.JsonDocument;
import org.netverdict.connectors.text.JsonLineDecoder;
import org.netverdict.connectors.text.Line;
import org.netverdict.connectors.text.Remembered;
import org.netverdict.connectors.text.Signatures;
import org.netverdict.connectors.text.Times;
import org.netverdict.core.Words;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.format.Source;

/** Decodes the records of Zeek's logs. A TSV record is read by the latest #fields line. */
final class ZeekLog extends JsonLineDecoder {
  private static final String EXPORTER = "zeek";
  private static final long LONGEST_SECONDS = 10L * 365 * 86_400;

  /** A smaller time counts seconds, even near 1970, where replayed captures often start. */
  private static final double MOST_SECONDS = 4e9;

  static final class Header {
    List<String> names = new ArrayList<>();
  }

  /** The counters of one end. */
  private record End(Field address, Field port, Field packets, Field bytes, Field payload) {}

  private final JsonDocument json = new JsonDocument();
  private final Map<String, Field> wanted = new HashMap<>();
  private final Signatures signatures = new Signatures();
  private final Header header;
  private final Times times;
  private final Field time = field("ts");
  private final End origin = end("orig");
  private final End responder = end("resp");
  private final Field protocol = field("proto");
  private final Field ipProtocol = field("ip_proto");
  private final Field duration = field("duration");
  private final Field state = field("conn_state");
  private final Field history = field("history");
  private final Field note = field("note");
  private final Field noticeSource = field("src");
  private final Field noticeDestination = field("dst");
  private final Field noticePort = field("p");
  private @Nullable Field[] columns;

  ZeekLog(Source source) {
    super(source);
    header = Remembered.of(source, "zeek", Header.class, Header::new);
    times = new Times(source);
    columns = columns();
  }

  private End end(String side) {
    return new End(
        field("id." + side + "_h"),
        field("id." + side + "_p"),
        field(side + "_pkts"),
        field(side + "_ip_bytes"),
        field(side + "_bytes"));
  }

  /** Zeek can be told to write id_orig_h for id.orig_h. */
  private Field field(String name) {
    Field field = json.field(name);
    json.alias(name.replace('.', '_'), name);
    wanted.put(name, field);
    wanted.put(name.replace('.', '_'), field);
    return field;
  }

  private @Nullable Field[] columns() {
    return header.names.stream().map(wanted::get).toArray(Field[]::new);
  }

  @Override
  protected void record(Line line, Consumer<Event> events) {
    if (line.startsWith("#fields")) {
      List<String> words = List.of(line.text().split("\t", -1));
      header.names = new ArrayList<>(words.subList(1, words.size()));
      columns = columns();
    } else if (line.at(0) != '#') {
      wanted.values().forEach(Field::clear);
      if (line.at(0) == '{') {
        json.read(line);
      } else {
        split(line);
      }
      decode(line.received(), events);
    }
  }

  private void split(Line line) {
    if (columns.length == 0) {
      throw new BadRecord(
          "no #fields line with tabs came before this record; keep the header (zeek-cut -c), or log"
              + " JSON");
    }
    int cells = 0;
    for (int at = line.from(); at <= line.to(); cells++) {
      int end = Bytes.find(line.bytes(), at, line.to(), '\t');
      Field field = cells < columns.length ? columns[cells] : null;
      if (field != null) {
        String text = Bytes.text(line.bytes(), at, end).strip();
        field.set(text.equals("-") || text.equals("(empty)") ? "" : text);
      }
      at = end + 1;
    }
    if (cells != columns.length) {
      throw new BadRecord(
          "the record has " + Words.count(cells, "field") + " and the header " + columns.length);
    }
  }

  private void decode(Instant received, Consumer<Event> events) {
    if (state.isPresent() || origin.packets().isPresent()) {
      events.accept(connection(time(received)));
    } else if (!note.isPresent()) {
      time.required();
      source.reading().skip("record of another Zeek log", 1);
    } else if (noticeSource.or(noticeDestination).or(origin.address()).isPresent()) {
      events.accept(notice(time(received)));
    } else {
      source.reading().skip("Zeek notice about no host", 1);
    }
  }

  private FlowBatch connection(Instant start) {
    String transport = protocol.text().equals("unknown_transport") ? "" : protocol.text();
    Flow flow =
        Flows.between(
            origin.address().required().address(),
            origin.port().port(),
            responder.address().required().address(),
            responder.port().port(),
            ipProtocol.isPresent() && ipProtocol.count() < 256 ? ipProtocol.text() : transport);
    if (flow.isIcmp()) {
      // Zeek calls both versions "icmp", and writes the type as the source's port.
      flow.protocol = origin.address().text().indexOf(':') < 0 ? Flow.ICMP : Flow.ICMPV6;
      flow.icmpType = origin.port().port() < 256 ? origin.port().port() : -1;
    }
    flow.packets = origin.packets().count();
    flow.bytes = origin.bytes().or(origin.payload()).count();
    flow.reversePackets = responder.packets().count();
    flow.reverseBytes = responder.bytes().or(responder.payload()).count();
    if (flow.protocol == Flow.TCP) {
      String letters = history.isPresent() ? history.text() : TcpHistory.ofState(state.text());
      flow.tcpFlags = TcpHistory.flags(letters, true);
      flow.reverseTcpFlags = TcpHistory.flags(letters, false);
    }
    flow.samplingRate = Flows.samplingRate(source.options(), EXPORTER, 1);
    double seconds = duration.isPresent() ? number(duration.text()) : 0;
    if (!(seconds >= 0 && seconds <= LONGEST_SECONDS)) {
      throw BadRecord.not("a duration", duration.text());
    }
    Instant end = start.plus(Math.round(seconds * 1e6), ChronoUnit.MICROS);
    return Flows.event(flow, start, end, end, EXPORTER);
  }

  /** A notice's own src, dst and p come first: they name the culprit, whoever connected. */
  private IdsAlert notice(Instant at) {
    Field from = noticeSource.or(origin.address());
    boolean fromResponder = from.isPresent() && from.text().equals(responder.address().text());
    End near = fromResponder ? responder : origin;
    End far = fromResponder ? origin : responder;
    return Alerts.of(
        at,
        signatures.of(0, 0, 0, "Zeek " + note.text(), "", 0),
        from.address(),
        near.port().port(),
        (fromResponder ? far.address() : noticeDestination.or(far.address())).address(),
        far.port().or(noticePort).port(),
        protocol.text().equals("unknown_transport") ? "" : protocol.text(),
        "");
  }

  private Instant time(Instant received) {
    String text = time.required().text();
    double number = text.indexOf(':') < 0 ? number(text) : Double.NaN;
    if (!(number >= 0 && number < MOST_SECONDS)) {
      return times.parse(text, received);
    }
    return Instant.EPOCH.plus(Math.round(number * 1e6), ChronoUnit.MICROS);
  }

  private static double number(String text) {
    try {
      return Double.parseDouble(text);
    } catch (NumberFormatException _) {
      return Double.NaN;
    }
  }
}
