package org.netverdict.connectors.tcp;

import java.util.Optional;
import java.util.function.Consumer;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.connectors.text.JsonLineDecoder;
import org.netverdict.connectors.text.Line;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.ObjectMapper;

/** The reports of {@code iperf3 --json}, one or several to a file, from either end. */
public final class IperfFormat implements Format {
  @Override
  public String name() {
    return "iperf3";
  }

  @Override
  public int recognise(byte[] head, ReadOptions options) {
    String text = Bytes.text(head, 0, head.length);
    return text.contains("\"start\"") && text.contains("\"connected\"") ? 95 : 0;
  }

  @Override
  public Optional<Decoder> decoder(Source source) {
    return Optional.of(new Reports(source));
  }

  private static final class Reports extends JsonLineDecoder {
    private final ObjectMapper json = new ObjectMapper();

    Reports(Source source) {
      super(source);
    }

    @Override
    protected void record(Line line, Consumer<Event> events) {
      if (line.startsWith("iperf3: ")
          || line.startsWith("warning: ")
          || line.startsWith("WARNING: ")) {
        source.reading().skip("console line", 1);
        return;
      }
      IperfReport report;
      try {
        report = new IperfReport(json.readTree(line.bytes(), line.from(), line.to() - line.from()));
      } catch (JacksonException e) {
        throw new BadRecord(
            "not a whole iperf3 report; let the test finish, and use --json, not --json-stream");
      }
      if (report.isUdp()) {
        source.reading().skip("UDP test", 1);
      } else {
        report.samples().forEach(events);
      }
    }
  }
}
