package org.netverdict.connectors.vpc;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;
import java.util.function.Consumer;
import org.netverdict.connectors.flow.ExporterGaps;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Field;
import org.netverdict.connectors.text.Flows;
import org.netverdict.connectors.text.Line;
import org.netverdict.connectors.text.LineDecoder;
import org.netverdict.connectors.text.Remembered;
import org.netverdict.core.Words;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.format.Source;

/** Decodes VPC flow log records. Each is one direction of a connection at one interface. */
final class VpcLog extends LineDecoder {
  private static final List<String> DEFAULT_FIELDS =
      words(
          "version account-id interface-id srcaddr dstaddr srcport dstport protocol packets bytes"
              + " start end action log-status");
  private static final String EXPORTER = "vpc";
  private static final long MOST_SECONDS = 4_000_000_000L;

  /** No packet of a handshake is larger, even over IPv6. */
  private static final int HANDSHAKE_BYTES = 84;

  static final class Header {
    List<String> names = new ArrayList<>(DEFAULT_FIELDS);
  }

  private final Header header;
  private final ExporterGaps gaps;
  private List<String> values = List.of();

  VpcLog(Source source) {
    super(source);
    header = Remembered.of(source, "vpc", Header.class, Header::new);
    gaps = new ExporterGaps(source.reading());
  }

  /** Also parts the time that CloudWatch puts first, and takes ${name} as the console shows it. */
  static List<String> words(String line) {
    List<String> words = new ArrayList<>();
    for (StringTokenizer cut = new StringTokenizer(line, " \t\u00a0,\"${}");
        cut.hasMoreTokens(); ) {
      words.add(cut.nextToken());
    }
    return words;
  }

  static boolean isHeader(List<String> words) {
    List<String> names = names(words);
    return (names.contains("srcaddr") || names.contains("pkt-srcaddr"))
        && (names.contains("start") || names.contains("end"));
  }

  private static List<String> names(List<String> words) {
    return words.stream().map(word -> word.toLowerCase(Locale.ROOT).replace('_', '-')).toList();
  }

  @Override
  protected void line(Line line, Consumer<Event> events) {
    List<String> words = words(line.text());
    if (line.text().toLowerCase(Locale.ROOT).contains("srcaddr") && isHeader(words)) {
      header.names = new ArrayList<>(names(words));
      return;
    }
    if (words.equals(List.of("timestamp", "message"))) {
      return;
    }
    int extra = words.size() - header.names.size();
    if (extra != 0 && !(extra == 1 && words.getFirst().length() > 12)) {
      throw new BadRecord(
          "the record has "
              + Words.count(words.size(), "field")
              + ", not "
              + header.names.size()
              + "; a custom format needs a first line that names its fields");
    }
    values = words.subList(extra, words.size());
    String status = field("log-status").text();
    if (status.equals("NODATA")) {
      source.reading().skip("VPC interval without traffic", 1);
    } else if (status.equals("SKIPDATA")) {
      source.reading().skip("VPC interval whose records AWS dropped", 1);
    } else {
      events.accept(flow());
    }
  }

  /** The pkt- addresses are the packet's own, where the others are a gateway's or a node's. */
  private FlowBatch flow() {
    Flow flow =
        Flows.between(
            field("pkt-srcaddr").or(field("srcaddr")).required().address(),
            field("srcport").port(),
            field("pkt-dstaddr").or(field("dstaddr")).required().address(),
            field("dstport").port(),
            field("protocol").text());
    flow.packets = field("packets").count();
    flow.bytes = field("bytes").count();
    flow.egress = field("flow-direction").text().equals("egress");
    if (flow.protocol == Flow.TCP && field("tcp-flags").isPresent()) {
      flow.tcpFlags = completed((int) field("tcp-flags").count() & 0xff, flow);
    }
    String exporter = field("interface-id").isPresent() ? field("interface-id").text() : EXPORTER;
    flow.samplingRate = Flows.samplingRate(source.options(), exporter, 1);
    gaps.check(flow, EXPORTER);
    Instant end = time(field("end").or(field("start")));
    return Flows.event(flow, time(field("start").or(field("end"))), end, end, exporter);
  }

  /** AWS logs ACK only with a SYN-ACK, and PSH never, so what they would be is put back. */
  private static int completed(int flags, Flow flow) {
    if (flow.packets > 0 && flow.bytes > flow.packets * HANDSHAKE_BYTES) {
      return flags | Flow.ACK | Flow.PSH;
    }
    boolean closed = (flags & (Flow.SYN | Flow.FIN)) == (Flow.SYN | Flow.FIN);
    return flags == 0 || closed || (flags == Flow.FIN && flow.packets > 1)
        ? flags | Flow.ACK
        : flags;
  }

  /** Transit gateways log milliseconds. */
  private static Instant time(Field field) {
    long number = field.required().count();
    if (number >= MOST_SECONDS * 1000) {
      throw BadRecord.not("a time in seconds since 1970", field.text());
    }
    return number < MOST_SECONDS ? Instant.ofEpochSecond(number) : Instant.ofEpochMilli(number);
  }

  private Field field(String name) {
    Field field = new Field(name);
    int at = header.names.indexOf(name);
    if (at >= 0 && !values.get(at).equals("-")) {
      field.set(values.get(at));
    }
    return field;
  }
}
