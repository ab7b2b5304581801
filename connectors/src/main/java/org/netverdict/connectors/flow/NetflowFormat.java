package org.netverdict.connectors.flow;

import java.util.Optional;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;

/**
 * NetFlow v5 and v9, IPFIX and sFlow v5: from a socket, in a capture, or as datagrams back to back.
 */
public final class NetflowFormat implements Format {
  @Override
  public String name() {
    return "netflow";
  }

  @Override
  public int recognise(byte[] head, ReadOptions options) {
    if (Capture.starts(head, 0, head.length)) {
      return CapturedExports.holdsExport(head) ? 100 : 0;
    }
    return Framing.looksLikeHeader(head, 0, head.length) ? 90 : 0;
  }

  @Override
  public Optional<Decoder> decoder(Source source) {
    return Optional.of(new ExportDecoder(source));
  }
}
