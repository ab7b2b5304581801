package org.netverdict.connectors.unified2;

import java.nio.ByteBuffer;
import java.util.Optional;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;

/** The binary log of Snort 2 and 3, and of old Suricata. */
public final class Unified2Format implements Format {
  @Override
  public String name() {
    return "unified2";
  }

  /** The format has no magic number, so the first record must be one that makes sense. */
  @Override
  public int recognise(byte[] head, ReadOptions options) {
    ByteBuffer bytes = ByteBuffer.wrap(head);
    for (int at = 0;
        at + EventRecord.SHORTEST <= head.length && Unified2Decoder.isHeader(bytes, at); ) {
      if (EventRecord.startsAt(bytes, at)) {
        return 92;
      }
      at += EventRecord.HEADER + bytes.getInt(at + 4);
    }
    return 0;
  }

  @Override
  public Optional<Decoder> decoder(Source source) {
    return Optional.of(new Unified2Decoder(source));
  }
}
