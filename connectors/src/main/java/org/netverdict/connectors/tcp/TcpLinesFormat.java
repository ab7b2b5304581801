package org.netverdict.connectors.tcp;

import java.util.Optional;
import java.util.stream.Stream;
import org.netverdict.connectors.table.Column;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;

/** JSON lines from the collector, from {@code parse}, or with the columns of the TCP table. */
public final class TcpLinesFormat implements Format {
  @Override
  public String name() {
    return "tcp-json";
  }

  @Override
  public int recognise(byte[] head, ReadOptions options) {
    String text = Bytes.text(head, 0, head.length);
    if (text.contains("\"tcp_collector\"")) {
      return 95;
    }
    boolean json =
        text.contains("{") && !text.contains("\"connected\"") && !text.contains("\"analysis\"");
    return json
        ? TcpFields.fit(column -> names(column).anyMatch(name -> text.contains('"' + name + '"')))
        : 0;
  }

  @Override
  public Optional<Decoder> decoder(Source source) {
    return Optional.of(new TcpLinesDecoder(source));
  }

  static Stream<String> names(Column column) {
    return Stream.concat(Stream.of(column.name()), column.synonyms().stream());
  }
}
