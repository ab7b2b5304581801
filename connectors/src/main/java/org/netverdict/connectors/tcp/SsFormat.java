package org.netverdict.connectors.tcp;

import java.util.Optional;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;

/** The output of {@code ss -tin}, with a time before each listing or at the start of each line. */
public final class SsFormat implements Format {
  @Override
  public String name() {
    return "ss";
  }

  @Override
  public int recognise(byte[] head, ReadOptions options) {
    String text = Bytes.text(head, 0, head.length);
    if (text.contains("\"tcp_collector\"")) {
      return 0;
    }
    if (text.contains(" cwnd:") && text.contains(" mss:")) {
      return 90;
    }
    return text.contains("Recv-Q") && text.contains("Peer Address:Port") ? 85 : 0;
  }

  @Override
  public Optional<Decoder> decoder(Source source) {
    return Optional.of(new SsDecoder(source));
  }
}
